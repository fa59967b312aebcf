#include "yaml/patch.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "yaml/patch_path.h"
#include "yaml/splice.h"

enum { MOST_EXPANSIONS = 256 }; /* of aliases, for one edit */

/* Checking */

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
    const char *below = yaml_path_after(leaves->path, name);
    if (node->kind != NODE_TEXT && (!*name || (below && *below)))
        return;
    /* A block that ends the text gains a line break when anything is added after it. */
    int length = (int)strlen(node->text) - text_ends_with(node->text, "\n");
    char *line = alloc_format("%s=%d%.*s", name, node->kind, length, node->text);

    /* The edited path is respelled, since the document may have it in another letter case. */
    if (yaml_path_after(name, leaves->path))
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

/* Whether the text means what `before` does, except that the path has `value` or else is gone. */
static bool did_just_that(const char *text, const struct node *before, const char *path,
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
        taken = taken || yaml_path_after(entry->key, first);
    free(first);
    return taken;
}

/* Adds `value` under the keys in `steps`, working outwards from the last of them. */
static char *add_nested(const struct yaml_text *document, const struct part *parent,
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

static char *edit(const struct yaml_text *document, const char *path, const struct node *value);

/* Writes out the alias or the merged entry that the path leads through, and edits that copy. */
static char *edit_copy(const struct yaml_text *document, struct yaml_place place, const char *path,
                       const struct node *value)
{
    const struct node *copy = place.borrowed;
    char *copied =
        place.part->kind == PART_ALIAS
            ? splice_replace(document->text, &document->outline, place.part, copy)
            : splice_add(document->text, &document->outline, place.part, copy->key, copy);
    struct yaml_text next;
    struct error ignored = {0};
    bool ok = yaml_text_open(&next, copied, &ignored) && !yaml_path_find(&next, path).borrowed;
    char *text = ok ? edit(&next, path, value) : NULL;
    yaml_text_close(&next);
    free(copied);
    return text;
}

/* The text with `value` at the path, or with nothing there for NULL. It is not yet checked. */
static char *edit(const struct yaml_text *document, const char *path, const struct node *value)
{
    struct yaml_place place = yaml_path_find(document, path);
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

/* Returns the text after an edit that did just what was asked, or NULL. */
static char *edit_checked(const struct yaml_text *document, const struct node *before,
                          const char *path, const struct node *value)
{
    char *edited = edit(document, path, value);
    if (edited && did_just_that(edited, before, path, value))
        return edited;
    free(edited);
    return NULL;
}

/*
 * Sets the value at the path, or removes it for NULL. For as long as the edit would change another
 * value too, the aliases that repeat the place are written out, one at a time.
 */
static bool apply(char **text, const char *path, const struct node *value, struct error *error)
{
    struct yaml_text original, current = {0};
    bool ok = yaml_text_open(&original, *text, error);
    char *expanded = ok && *path ? alloc_text(*text) : NULL, *edited = NULL;
    for (int tries = 0; expanded && !edited && tries <= MOST_EXPANSIONS; tries++) {
        struct error ignored = {0};
        char *next = NULL;
        if (yaml_text_open(&current, expanded, &ignored)) {
            edited = edit_checked(&current, original.tree.root, path, value);
            if (!edited)
                next = yaml_text_expand_alias(&current, yaml_path_find(&current, path).part);
        }
        yaml_text_close(&current);
        free(expanded);
        expanded = next;
    }
    free(expanded);
    yaml_text_close(&original);
    if (!edited)
        return ok && error_add(error, NO_LOCATION,
                               "%s cannot be %s in place without changing another value", path,
                               value ? "set" : "removed");
    free(*text);
    *text = edited;
    return true;
}

bool yaml_patch_remove(char **text, const char *path, struct error *error)
{
    return apply(text, path, NULL, error);
}

/* Returns a node with only the kind and the count of what is at the path, or an empty node. */
static struct node shape_at(const char *text, const char *path)
{
    struct yaml_text document;
    struct error ignored = {0};
    struct node shape = {NODE_EMPTY, .text = ""};
    if (yaml_text_open(&document, text, &ignored)) {
        struct yaml_place place = yaml_path_find(&document, path);
        if (!*place.rest)
            shape = (struct node){place.node->kind, .text = "", .count = place.node->count};
    }
    yaml_text_close(&document);
    return shape;
}

int yaml_patch_count_items(const char *text, const char *path)
{
    struct node shape = shape_at(text, path);
    return shape.kind == NODE_LIST ? shape.count : 0;
}

/* Updating a value, part by part */

static bool same_value(const struct node *a, const struct node *b)
{
    if (a->kind != b->kind || a->count != b->count || strcmp(a->text, b->text) != 0)
        return false;
    for (const struct node *x = a->first, *y = b->first; x && y; x = x->next, y = y->next)
        if ((a->kind == NODE_MAPPING && strcmp(x->key, y->key) != 0) || !same_value(x, y))
            return false;
    return true;
}

static const struct node *item_at(const struct node *list, int index)
{
    const struct node *item = list->first;
    for (; item && index > 0; index--)
        item = item->next;
    return item;
}

/* Whether the text can be read, and each item of its list means what it did in `old`. */
static bool keeps_items(const char *text, const char *path, const struct node *old,
                        const struct yaml_child *children, int count)
{
    struct error ignored = {0};
    struct yaml_text after;
    bool ok = yaml_text_open(&after, text, &ignored);
    if (ok && old->kind == NODE_LIST) {
        const struct node *item = yaml_path_find(&after, path).node->first;
        for (int i = 0; ok && i < count; i++, item = item ? item->next : NULL)
            ok = item && (children[i].from < 0 || same_value(item, item_at(old, children[i].from)));
    }
    yaml_text_close(&after);
    return ok;
}

/* An alias must follow its anchor, so aliases are written out until the new order can be read. */
bool yaml_patch_arrange(char **text, const char *path, const struct yaml_child *children, int count)
{
    char *expanded = alloc_text(*text), *arranged = NULL;
    for (int tries = 0; expanded && !arranged && tries <= MOST_EXPANSIONS; tries++) {
        struct error ignored = {0};
        struct yaml_text before;
        char *next = NULL;
        bool ok = yaml_text_open(&before, expanded, &ignored);
        struct yaml_place place = ok ? yaml_path_find(&before, path) : (struct yaml_place){0};
        if (ok && !place.borrowed && !place.node->aliased && place.part->children.count) {
            arranged = splice_arrange(expanded, &before.outline, place.part, children, count);
            if (!keeps_items(arranged, path, place.node, children, count)) {
                free(arranged);
                arranged = NULL;
                next = yaml_text_expand_alias(&before, place.part);
            }
        }
        yaml_text_close(&before);
        free(expanded);
        expanded = next;
    }
    free(expanded);
    if (arranged) {
        free(*text);
        *text = arranged;
    }
    return arranged != NULL;
}

enum { UNPAIRED = -1 };

/*
 * Returns, for each old item and then for each that has to be added, the index of the new item that
 * it becomes, or UNPAIRED. Equal items are paired first, and then the rest in their order.
 */
static int *pair_items(const struct node *old, const struct node *new)
{
    int count = MAX(old->count, new->count);
    int *becomes = alloc_array((size_t)count, sizeof *becomes);
    bool *taken = alloc_zeroed((size_t)count, sizeof *taken);
    for (int i = 0; i < count; i++)
        becomes[i] = UNPAIRED;
    enum { EQUAL_IN_PLACE, EQUAL, ANY };
    for (int round = EQUAL_IN_PLACE; round <= ANY; round++) {
        for (int i = 0; i < count; i++) {
            for (int j = 0; becomes[i] == UNPAIRED && j < new->count; j++) {
                if (taken[j] || (round == EQUAL_IN_PLACE && i != j))
                    continue;
                taken[j] = round == ANY ||
                           (i < old->count && same_value(item_at(old, i), item_at(new, j)));
                becomes[i] = taken[j] ? j : UNPAIRED;
            }
        }
    }
    free(taken);
    return becomes;
}

/* Items are changed, added and removed where they stand, and then sorted into the new order. */
static bool update_list(char **text, const char *path, const struct node *old,
                        const struct node *new, struct error *error)
{
    int *becomes = pair_items(old, new), kept = 0;
    struct yaml_child *order = alloc_zeroed((size_t) new->count + 1, sizeof *order);
    bool ok = true, sorted = true;
    for (int i = 0; ok && i < MAX(old->count, new->count); i++) {
        char *item = alloc_format("%s.%d", path, kept + 1);
        ok = yaml_patch_update(text, item, item_at(old, i),
                               becomes[i] == UNPAIRED ? NULL : item_at(new, becomes[i]), error);
        free(item);
        if (becomes[i] != UNPAIRED) {
            sorted &= becomes[i] == kept;
            order[becomes[i]].from = kept++;
        }
    }
    ok = ok &&
         (sorted || yaml_patch_arrange(text, path, order, kept) || apply(text, path, new, error));
    free(order);
    free(becomes);
    return ok;
}

static const struct node *entry_named(const struct node *mapping, const char *key)
{
    const struct node *entry = mapping->first;
    while (entry && strcmp(entry->key, key) != 0)
        entry = entry->next;
    return entry;
}

static bool update_entry(char **text, const char *path, const struct node *old,
                         const struct node *new, struct error *error)
{
    char *inner = alloc_format("%s.%s", path, (new ? new : old)->key);
    bool ok = yaml_patch_update(text, inner, old, new, error);
    free(inner);
    return ok;
}

/* Entries are added before any is removed, so that the mapping is never empty on the way. */
static bool update_mapping(char **text, const char *path, const struct node *old,
                           const struct node *new, struct error *error)
{
    bool ok = true;
    for (const struct node *entry = new->first; entry &&ok; entry = entry->next)
        ok = update_entry(text, path, entry_named(old, entry->key), entry, error);
    for (const struct node *entry = old->first; ok && entry; entry = entry->next)
        ok = entry_named(new, entry->key) || update_entry(text, path, entry, NULL, error);
    return ok;
}

bool yaml_patch_update(char **text, const char *path, const struct node *old,
                       const struct node *new, struct error *error)
{
    if (!old || !new)
        return apply(text, path, new, error);
    if (same_value(old, new))
        return true;
    struct node written = shape_at(*text, path);
    bool alike = written.kind == old->kind && written.count == old->count && new->kind == old->kind;
    if (alike && new->kind == NODE_LIST)
        return update_list(text, path, old, new, error);
    if (alike && new->kind == NODE_MAPPING)
        return update_mapping(text, path, old, new, error);
    return apply(text, path, new, error);
}
