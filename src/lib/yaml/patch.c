#include "yaml/patch.h"

#include <ctype.h>

bool yaml_same(const struct node *a, const struct node *b)
{
    if (!a || !b)
        return a == b;
    if (a->kind != b->kind || a->count != b->count || strcmp(a->text, b->text) != 0 ||
        node_is_literal(a) != node_is_literal(b))
        return false;
    SCOPED_MEMORY node_index index = node_index_make(b->kind == NODE_MAPPING ? b : NULL);
    const struct node *item = b->first;
    NODE_EACH(a, child) {
        if (!yaml_same(child, index.count ? node_index_find(index, child->key) : item))
            return false;
        item = item->next;
    }
    return true;
}

/* Following a path */

const char *yaml_path_after(const char *path, const char *name)
{
    size_t length = strnlen(path, strlen(name));
    SCOPED_MEMORY char *start = alloc_format("%.*s", (int)length, path);
    if (!length || !text_same_name(start, name) || (path[length] && path[length] != '.'))
        return NULL;
    if (strncmp(path + length, "..", 2) == 0 && isdigit((unsigned char)path[length + 2]))
        return NULL; /* A range, such as 4..6, is one step. */
    return path + length + (path[length] == '.');
}

/* yaml_path_after() for a child that has `index` others before it, or that is to have. */
static const char *after_child(const char *path, const struct node *parent, const char *key,
                               int index)
{
    SCOPED_MEMORY char *number = alloc_format("%d", index + 1);
    return yaml_path_after(path, parent->kind == NODE_LIST ? number : key);
}

/* How far a path could be followed. */
struct place {
    const struct node *node;
    const char *rest; /* the steps that lead nowhere yet; "" if `node` is the path's value */
};

/*
 * Several entries may begin the same path, as `life` and `life.fill` do, so all are tried. The
 * result is the path's value, or else the deepest node that it could be added to.
 */
static struct place follow(const struct node *node, const char *path)
{
    struct place best = {node, path};
    int index = 0;
    for (const struct node *child = node->first; child; child = child->next) {
        const char *rest = after_child(path, node, child->key, index++);
        struct place place =
            rest && (!*rest || child->kind != NODE_TEXT) ? follow(child, rest) : best;
        if (place.rest > best.rest)
            best = place;
    }
    return best;
}

const struct node *yaml_path_find(const struct node *root, const char *path)
{
    struct place place = follow(root, path);
    return *place.rest ? NULL : place.node;
}

const struct node *yaml_path_find_part(const struct node *root, const char *path)
{
    const struct node *part = NULL;
    int index = 0;
    for (const struct node *child = root->first; child && !part; child = child->next) {
        const char *rest = after_child(path, root, child->key, index++);
        if (rest && *rest)
            part = yaml_path_find_part(child, rest);
        else if (!rest && root->kind == NODE_MAPPING && yaml_path_after(child->key, path))
            part = child;
    }
    return part;
}

/* Changing a value */

/* Whether the steps must, or by the mapping's habit should, be written as one dotted key. */
static bool wants_dotted_key(const struct node *mapping, const char *steps)
{
    SCOPED_MEMORY char *first = alloc_format("%.*s", (int)node_first_key(steps), steps);
    NODE_EACH(mapping, entry)
        if (yaml_path_after(entry->key, first))
            return true;
    return false;
}

/* Returns the tree with a value added where a path has stopped short, or NULL. */
static const struct node *add(const struct node *root, struct place place, struct node value)
{
    const struct node *parent = place.node;
    value.key = place.rest;
    value.key_location = NO_LOCATION;
    SCOPED_NODE const struct node *nested = node_nest(&value, place.rest, NODE_ON_LINES);
    if (parent->kind == NODE_EMPTY)
        return node_replace(root, parent, nested);
    if (parent->kind == NODE_MAPPING && wants_dotted_key(parent, place.rest))
        return node_insert(root, parent, parent->count, &value);
    bool fits = parent->kind == NODE_MAPPING ||
                (parent->kind == NODE_LIST && after_child(place.rest, parent, "", parent->count));
    return fits ? node_insert(root, parent, parent->count, nested->first) : NULL;
}

bool yaml_path_set(const struct node **root, const char *path, const struct node *value)
{
    struct place place = follow(*root, path);
    if (*place.rest && !value)
        return true;
    const struct node *changed =
        *place.rest ? add(*root, place, *value) : node_replace(*root, place.node, value);
    if (changed) {
        node_release(*root);
        *root = changed;
    }
    return changed != NULL;
}

/* Updating a value, part by part */

static struct node updated(struct yaml_tree *memory, const struct node *written,
                           const struct node *old, const struct node *new);

/* An item of the old list, as it is written and as it is compared. */
struct old_item {
    const struct node *written, *old;
    uint64_t hash;
    bool taken;
};

/* Each new item continues an equal old one if it can, and the rest are paired in their order. */
static void update_list(struct yaml_tree *memory, const struct node *written,
                        const struct node *old, const struct node *new, struct node *result)
{
    enum { EQUAL_IN_PLACE, EQUAL, ANY };
    SCOPED_MEMORY LIST_OF(struct old_item) items = {0};
    for (written = written->first, old = old->first; old; written = written->next, old = old->next)
        LIST_ADD(items, (struct old_item){written, old, .hash = node_hash(old)});
    SCOPED_MEMORY struct old_item *pairs = alloc_zeroed((size_t) new->count, sizeof *pairs);
    for (int round = EQUAL_IN_PLACE; round <= ANY; round++) {
        size_t index = 0;
        for (const struct node *item = new->first; item; item = item->next, index++) {
            uint64_t hash = node_hash(item);
            size_t end = round == EQUAL_IN_PLACE ? MIN(index + 1, items.count) : items.count;
            for (size_t i = round == EQUAL_IN_PLACE ? index : 0; !pairs[index].old && i < end;
                 i++) {
                if (!items.items[i].taken && (round == ANY || items.items[i].hash == hash)) {
                    items.items[i].taken = true;
                    pairs[index] = items.items[i];
                }
            }
        }
    }
    NODE_EACH(new, item) {
        struct old_item pair = pairs[result->count];
        yaml_tree_add(memory, result, updated(memory, pair.written, pair.old, item));
    }
}

/* Entries keep the order in which they are written, and new ones follow. */
static void update_mapping(struct yaml_tree *memory, const struct node *written,
                           const struct node *old, const struct node *new, struct node *result)
{
    SCOPED_MEMORY node_index before = node_index_make(old), after = node_index_make(new);
    SCOPED_MEMORY node_index known = node_index_make(written);
    NODE_EACH(written, entry) {
        const struct node *now = node_index_find(after, entry->key);
        if (now)
            yaml_tree_add(memory, result,
                          updated(memory, entry, node_index_find(before, entry->key), now));
    }
    NODE_EACH(new, entry)
        if (!node_index_find(known, entry->key))
            yaml_tree_add(memory, result, updated(memory, NULL, NULL, entry));
}

/* Returns what is to stand in the place of `written`, which is NULL if that is a new place. */
static struct node updated(struct yaml_tree *memory, const struct node *written,
                           const struct node *old, const struct node *new)
{
    if (written && yaml_same(old, new))
        return *written;
    struct node result = *new;
    enum node_kind kind = new->kind;
    if (written && old && kind >= NODE_LIST && old->kind == kind && written->kind == kind &&
        written->count == old->count) {
        result = node_without_children(written);
        (kind == NODE_LIST ? update_list : update_mapping)(memory, written, old, new, &result);
    }
    result.key = written ? written->key : new->key;
    result.key_location = written ? written->key_location : NO_LOCATION;
    return result;
}

bool yaml_path_update(const struct node **root, const char *path, const struct node *old,
                      const struct node *new)
{
    if (!new || yaml_same(old, new))
        return new || yaml_path_set(root, path, NULL);
    SCOPED(yaml_tree_free) struct yaml_tree memory = {0};
    struct node value = updated(&memory, yaml_path_find(*root, path), old, new);
    return yaml_path_set(root, path, &value);
}
