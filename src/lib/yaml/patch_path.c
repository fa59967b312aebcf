#include "yaml/patch_path.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "yaml/splice.h"

bool yaml_text_open(struct yaml_text *document, const char *text, struct error *error)
{
    *document = (struct yaml_text){.text = text};
    if (!yaml_tree_parse(&document->tree, text, strlen(text), "the YAML", error))
        return false;
    document->outline = outline_make(text);
    return true;
}

void yaml_text_close(struct yaml_text *document)
{
    yaml_tree_free(&document->tree);
    outline_free(&document->outline);
}

const char *yaml_path_after(const char *path, const char *name)
{
    size_t length = strnlen(path, strlen(name));
    char *start = alloc_format("%.*s", (int)length, path);
    bool same = length && text_same_name(start, name) && (!path[length] || path[length] == '.');
    free(start);
    if (same && strncmp(path + length, "..", 2) == 0 && isdigit((unsigned char)path[length + 2]))
        return NULL; /* A range, such as 4..6, is one step. */
    return same ? path + length + (path[length] == '.') : NULL;
}

/* yaml_path_after() for the child of a collection that comes `index`th, from 0. */
static const char *after_child(const char *path, const struct node *parent,
                               const struct node *child, int index)
{
    char number[16];
    snprintf(number, sizeof number, "%d", index + 1);
    return yaml_path_after(path, parent->kind == NODE_LIST ? number : child->key);
}

static const struct part *find_part(const struct part *parent, const struct node *child, int index)
{
    if (parent->kind == PART_LIST)
        return parent->children.items[index];
    for (size_t i = 0; i < parent->children.count; i++)
        if (text_same_name(parent->children.items[i]->key, child->key))
            return parent->children.items[i];
    return NULL;
}

static struct yaml_place enter(struct yaml_place from, const struct node *child, int index,
                               const char *rest)
{
    struct yaml_place place = {child, rest, from.part, from.borrowed};
    if (from.borrowed)
        return place;
    const struct part *part = find_part(from.part, child, index);
    if (part)
        place.part = part;
    if (!part || (part->kind == PART_ALIAS && *rest))
        place.borrowed = child;
    return place;
}

/*
 * Several entries may begin the same path, as `life` and `life.fill` do, so all are tried. The
 * result is the path's value, or else the deepest node that it could be added to.
 */
static struct yaml_place follow(struct yaml_place from)
{
    struct yaml_place best = from;
    int index = 0;
    for (const struct node *child = from.node->first; child && *best.rest; child = child->next) {
        const char *rest = after_child(from.rest, from.node, child, index);
        if (rest && (!*rest || child->kind != NODE_TEXT)) {
            struct yaml_place place = follow(enter(from, child, index, rest));
            if (place.rest > best.rest)
                best = place;
        }
        index++;
    }
    return best;
}

struct yaml_place yaml_path_find(const struct yaml_text *document, const char *path)
{
    return follow((struct yaml_place){document->tree.root, path, document->outline.root, NULL});
}

static bool is_within(const struct part *inner, const struct part *outer)
{
    while (inner && inner != outer)
        inner = inner->parent;
    return inner != NULL;
}

/* Returns the first alias, in or under `part`, that repeats `anchored`; or NULL. */
static const struct part *find_alias(const char *text, const struct part *part,
                                     const struct part *anchored)
{
    const char *anchor = text + anchored->value.start + 1; /* past the & */
    size_t length = strcspn(anchor, " \t\r\n,]}");
    if (part->kind == PART_ALIAS && part->value.start > anchored->value.start &&
        part->value.end - part->value.start == length + 1 &&
        strncmp(text + part->value.start + 1, anchor, length) == 0)
        return part;
    const struct part *alias = NULL;
    for (size_t i = 0; !alias && i < part->children.count; i++)
        alias = find_alias(text, part->children.items[i], anchored);
    return alias;
}

/* Searches `node`, which is written at `part`, for anchors around or inside `changed`. */
static char *expand_alias(const struct yaml_text *document, const struct node *node,
                          const struct part *part, const struct part *changed)
{
    if (!part || part->kind == PART_ALIAS ||
        !(is_within(changed, part) || is_within(part, changed)))
        return NULL;
    const struct part *alias = document->text[part->value.start] == '&'
                                   ? find_alias(document->text, document->outline.root, part)
                                   : NULL;
    if (alias)
        return splice_replace(document->text, &document->outline, alias, node);
    char *text = NULL;
    int index = 0;
    for (const struct node *child = node->first; child && !text; child = child->next)
        text = expand_alias(document, child, find_part(part, child, index++), changed);
    return text;
}

char *yaml_text_expand_alias(const struct yaml_text *document, const struct part *part)
{
    return expand_alias(document, document->tree.root, document->outline.root, part);
}
