#include "yaml/patch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "yaml/splice.h"

/* A text as it is read (the tree) and as it is written (the outline). */
struct document {
    const char *text;
    struct yaml_tree tree;
    struct outline outline;
};

static bool document_open(struct document *document, const char *text, struct error *error)
{
    *document = (struct document){.text = text};
    if (!yaml_tree_parse(&document->tree, text, strlen(text), "the YAML", error))
        return false;
    document->outline = outline_make(text);
    return true;
}

static void document_close(struct document *document)
{
    yaml_tree_free(&document->tree);
    outline_free(&document->outline);
}

/* Following a path */

/* If `path` begins with the steps in `name`, returns the rest of it; otherwise NULL. */
static const char *after_name(const char *path, const char *name)
{
    size_t length = strnlen(path, strlen(name));
    char *start = alloc_format("%.*s", (int)length, path);
    bool same = length && text_same_name(start, name) && (!path[length] || path[length] == '.');
    free(start);
    return same ? path + length + (path[length] == '.') : NULL;
}

/* after_name() for the child of a collection that comes `index`th, from 0. */
static const char *after_child(const char *path, const struct node *parent,
                               const struct node *child, int index)
{
    char number[16];
    snprintf(number, sizeof number, "%d", index + 1);
    return after_name(path, parent->kind == NODE_LIST ? number : child->key);
}

/* How far a path could be followed. */
struct place {
    const struct node *node;
    const char *rest;        /* the steps that lead nowhere yet; "" if `node` is the path's value */
    const struct part *part; /* where `node` is written, unless it is borrowed */

    /*
     * A node is borrowed if it lies within an alias or a merged entry. This is the outermost of
     * those, and then `part` is the alias, or the mapping that the entry is merged into.
     */
    const struct node *borrowed;
};

static const struct part *find_part(const struct part *parent, const struct node *child, int index)
{
    if (parent->kind == PART_LIST)
        return parent->children.items[index];
    for (size_t i = 0; i < parent->children.count; i++)
        if (text_same_name(parent->children.items[i]->key, child->key))
            return parent->children.items[i];
    return NULL;
}

static struct place enter(struct place from, const struct node *child, int index, const char *rest)
{
    struct place place = {child, rest, from.part, from.borrowed};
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
static struct place follow(struct place from)
{
    struct place best = from;
    int index = 0;
    for (const struct node *child = from.node->first; child && *best.rest; child = child->next) {
        const char *rest = after_child(from.rest, from.node, child, index);
        if (rest && (!*rest || child->kind != NODE_TEXT)) {
            struct place place = follow(enter(from, child, index, rest));
            if (place.rest > best.rest)
                best = place;
        }
        index++;
    }
    return best;
}

static struct place find(const struct document *document, const char *path)
{
    return follow((struct place){document->tree.root, path, document->outline.root, NULL});
}

/* Checking an edit */

/* A document's meaning, as a line "path=value" for each leaf. */
struct leaves {
    LIST_OF(char *) lines;
    const char *path;  /* the path that is being edited */
    bool without_path; /* Its value is left out, as if it had been removed. */
    bool keeps_number; /* Later items of its list keep their numbers all the same. */
};

static void add_leaf(struct leaves *leaves, const struct node *node, const char *name)
{
    /* The empty parents of the edited value come and go with it. */
    const char *below = *name ? after_name(leaves->path, name) : leaves->path;
    if (node->kind != NODE_TEXT && below && *below)
        return;
    /* A block that ends the text gains a line break when anything is added after it. */
    int length = (int)strlen(node->text) - text_ends_with(node->text, "\n");
    char *line = alloc_format("%s=%d%.*s", name, node->kind, length, node->text);

    /* The edited path is respelled, since the document may have it in another letter case. */
    if (after_name(name, leaves->path))
        memcpy(line, leaves->path, strlen(leaves->path)); /* NOLINT(bugprone-not-null-*) */
    LIST_ADD(leaves->lines, line);
}

static void add_leaves(struct leaves *leaves, const struct node *node, const char *name)
{
    if (!node->first)
        add_leaf(leaves, node, name);
    int number = 1;
    for (const struct node *child = node->first; child; child = child->next, number++) {
        const char *dot = *name ? "." : "";
        char *inner = node->kind == NODE_LIST ? alloc_format("%s%s%d", name, dot, number)
                                              : alloc_format("%s%s%s", name, dot, child->key);
        if (!leaves->without_path || !text_same_name(inner, leaves->path)) {
            add_leaves(leaves, child, inner);
        } else if (node->kind == NODE_LIST && !leaves->keeps_number) {
            number--;
            leaves->without_path = false;
        }
        free(inner);
    }
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void leaves_free(struct leaves *leaves)
{
    for (size_t i = 0; i < leaves->lines.count; i++)
        free(leaves->lines.items[i]);
    free(leaves->lines.items);
}

static bool same_leaves(struct leaves *a, struct leaves *b)
{
    size_t count = a->lines.count;
    if (count != b->lines.count || count == 0)
        return count == b->lines.count;
    qsort(a->lines.items, count, sizeof *a->lines.items, compare_lines);
    qsort(b->lines.items, count, sizeof *b->lines.items, compare_lines);
    for (size_t i = 0; i < count; i++)
        if (strcmp(a->lines.items[i], b->lines.items[i]) != 0)
            return false;
    return true;
}

/* Whether `text` means what `before` did, but with `value` at the path, or nothing for NULL. */
static bool is_as_intended(const char *text, const struct node *before, const char *path,
                           const struct node *value)
{
    struct yaml_tree after;
    struct error ignored = {0};
    if (!yaml_tree_parse(&after, text, strlen(text), "", &ignored))
        return false;
    struct leaves wanted = {.path = path, .without_path = true, .keeps_number = value != NULL};
    struct leaves found = {.path = path};
    add_leaves(&wanted, before, "");
    wanted.without_path = false;
    if (value)
        add_leaves(&wanted, value, path);
    add_leaves(&found, after.root, "");

    bool same = same_leaves(&wanted, &found);
    leaves_free(&wanted);
    leaves_free(&found);
    yaml_tree_free(&after);
    return same;
}

/* Editing */

/* The length of the first step of a path. A step has at least one character, which may be a dot. */
static size_t step_length(const char *path)
{
    return 1 + strcspn(path + 1, ".");
}

/* Whether the steps must, or by the mapping's habit should, be written as one dotted key. */
static bool wants_dotted_key(const struct node *mapping, const char *steps)
{
    char *first = alloc_format("%.*s", (int)step_length(steps), steps);
    bool taken = false;
    for (const struct node *entry = mapping->first; entry; entry = entry->next)
        taken = taken || after_name(entry->key, first);
    free(first);
    return taken;
}

/* Adds `value` under the keys in `steps`, working outwards from the last of them. */
static char *add_nested(const struct document *document, const struct part *parent,
                        const char *steps, const struct node *value)
{
    const char *last = steps;
    while (last[step_length(last)] && last[step_length(last) + 1])
        last += step_length(last) + 1;
    if (last == steps) {
        bool item = parent && parent->kind == PART_LIST;
        return splice_add(document->text, &document->outline, parent, item ? NULL : steps, value);
    }
    struct node entry = *value, mapping = {NODE_MAPPING, .text = "", .first = &entry, .count = 1};
    entry.key = last;
    entry.next = NULL;
    char *outer = alloc_format("%.*s", (int)(last - steps - 1), steps);
    char *text = add_nested(document, parent, outer, &mapping);
    free(outer);
    return text;
}

static char *edit(const struct document *document, const char *path, const struct node *value);

/* Writes out the alias or the merged entry that the path leads through, and edits that copy. */
static char *edit_copy(const struct document *document, struct place place, const char *path,
                       const struct node *value)
{
    const struct node *copy = place.borrowed;
    char *copied =
        place.part->kind == PART_ALIAS
            ? splice_replace(document->text, &document->outline, place.part, copy)
            : splice_add(document->text, &document->outline, place.part, copy->key, copy);
    struct document next;
    struct error ignored = {0};
    bool ok = document_open(&next, copied, &ignored) && !find(&next, path).borrowed;
    char *text = ok ? edit(&next, path, value) : NULL;
    document_close(&next);
    free(copied);
    return text;
}

/* The text with `value` at the path, or with nothing there for NULL. It is not yet checked. */
static char *edit(const struct document *document, const char *path, const struct node *value)
{
    struct place place = find(document, path);
    if (*place.rest && !value)
        return alloc_text(document->text);
    if (place.borrowed)
        return edit_copy(document, place, path, value);
    if (!*place.rest)
        return value ? splice_replace(document->text, &document->outline, place.part, value)
                     : splice_remove(document->text, &document->outline, place.part);
    if (place.node->kind == NODE_MAPPING && wants_dotted_key(place.node, place.rest))
        return splice_add(document->text, &document->outline, place.part, place.rest, value);
    return add_nested(document, place.part, place.rest, value);
}

/* Makes an edit, and swaps in the new text if the edit did just what was asked. */
static bool apply(char **text, const struct document *document, const char *path,
                  const struct node *value, struct error *error)
{
    char *edited = *path ? edit(document, path, value) : NULL;
    if (!edited || !is_as_intended(edited, document->tree.root, path, value)) {
        free(edited);
        return error_add(error, NO_LOCATION,
                         "%s cannot be %s in place without changing another value", path,
                         value ? "set" : "removed");
    }
    free(*text);
    *text = edited;
    return true;
}

static bool parse_value(struct yaml_tree *tree, const char *value, const char *path,
                        struct error *error)
{
    return yaml_tree_parse(tree, value, strlen(value), path, error);
}

bool yaml_patch_set(char **text, const char *path, const char *value, struct error *error)
{
    struct document document;
    struct yaml_tree parsed = {0};
    bool ok = document_open(&document, *text, error) && parse_value(&parsed, value, path, error) &&
              apply(text, &document, path, parsed.root, error);
    yaml_tree_free(&parsed);
    document_close(&document);
    return ok;
}

static bool append(char **text, const struct document *document, const char *path,
                   const struct node *item, struct error *error)
{
    struct place place = find(document, path);
    if (*place.rest || place.node->kind == NODE_EMPTY) {
        struct node list = {NODE_LIST, .text = "", .first = item, .count = 1};
        return apply(text, document, path, &list, error);
    }
    if (place.node->kind != NODE_LIST)
        return error_add(error, NO_LOCATION, "%s is not a list", path);
    char *next = alloc_format("%s.%d", path, place.node->count + 1);
    bool ok = apply(text, document, next, item, error);
    free(next);
    return ok;
}

bool yaml_patch_append(char **text, const char *path, const char *value, struct error *error)
{
    struct document document;
    struct yaml_tree parsed = {0};
    bool ok = document_open(&document, *text, error) && parse_value(&parsed, value, path, error) &&
              append(text, &document, path, parsed.root, error);
    yaml_tree_free(&parsed);
    document_close(&document);
    return ok;
}

bool yaml_patch_remove(char **text, const char *path, struct error *error)
{
    struct document document;
    bool ok = document_open(&document, *text, error) && apply(text, &document, path, NULL, error);
    document_close(&document);
    return ok;
}
