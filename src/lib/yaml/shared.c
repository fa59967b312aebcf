/* The shared trees of yaml/node.h. */
#include "base/shared.h"

#include <ctype.h>

#include "base/rng.h"
#include "base/text.h"
#include "yaml/node.h"

struct shared_tree {
    struct shared shared;
    struct yaml_tree memory;
};

struct shared_node {
    struct node node;
    struct shared_tree *tree;
    uint64_t hash;
};

/* A copy in the making, and the one change that it may have. */
struct copier {
    struct shared_tree *tree;
    const char *name, *copied_name; /* the file name that was last met in a location */
    const struct node *old, *parent, *new;
    int index;
};

/* A node that was copied by assignment still points to the original, so it is not shared. */
static const struct shared_node *as_shared(const struct node *node)
{
    return node && node->shared == node ? (const struct shared_node *)node : NULL;
}

static const char *copy_text(struct copier *copier, const char *text)
{
    return text && *text ? yaml_tree_keep(&copier->tree->memory, alloc_text(text)) : "";
}

static struct location copy_location(struct copier *copier, struct location location)
{
    if (location.name && location.name != copier->name) {
        copier->name = location.name;
        copier->copied_name = copy_text(copier, location.name);
    }
    location.name = location.name ? copier->copied_name : NULL;
    return location;
}

static uint64_t compute_hash(const struct node *node)
{
    struct rng hash = rng_branch_pair((struct rng){0}, (int)node->kind, node_is_literal(node));
    hash = rng_branch_text(hash, node->text);
    NODE_EACH(node, child) {
        if (node->kind == NODE_MAPPING)
            hash = rng_branch_text(hash, child->key);
        hash = rng_branch(hash, node_hash(child));
    }
    return hash.state;
}

uint64_t node_hash(const struct node *node)
{
    return as_shared(node) ? as_shared(node)->hash : node ? compute_hash(node) : 0;
}

static struct node *copy_node(struct copier *copier, const struct node *node, const char *key);

static void copy_child(struct copier *copier, struct node *parent, const struct node *child)
{
    const struct node *value = child == copier->old ? copier->new : child;
    if (child == copier->old)
        copier->old = NULL; /* The replacement may hold the node that it replaces. */
    if (!value)
        return;
    const char *key = parent->kind == NODE_LIST ? parent->key : copy_text(copier, child->key);
    struct node *copy = copy_node(copier, value, key);
    copy->key_location = copy_location(copier, child->key_location);
    node_append(parent, copy);
}

static struct node *copy_node(struct copier *copier, const struct node *node, const char *key)
{
    struct shared_node *shared =
        yaml_tree_keep(&copier->tree->memory, alloc_zeroed(1, sizeof *shared));
    struct node *copy = &shared->node;
    *copy = (struct node){node->kind, .key = key, .quoted = node->quoted, .shared = copy,
                          .style = node->style};
    copy->text = copy_text(copier, node->text);
    copy->comment = node->comment ? copy_text(copier, node->comment) : NULL;
    copy->location = copy_location(copier, node->location);
    copy->key_location = copy_location(copier, node->key_location);
    copy->comment_location = copy_location(copier, node->comment_location);

    for (const struct node *child = node->first;; child = child->next) {
        if (node == copier->parent && (copy->count == copier->index || !child)) {
            copier->parent = NULL;
            copy_child(copier, copy, copier->new);
        }
        if (!child)
            break;
        copy_child(copier, copy, child);
    }
    shared->tree = copier->tree;
    shared->hash = compute_hash(copy);
    return copy;
}

static void destroy_tree(void *object)
{
    struct shared_tree *tree = object;
    yaml_tree_free(&tree->memory);
    free(tree);
}

static const struct node *copy_tree(const struct node *root, const char *key, struct copier copier)
{
    copier.tree = alloc_zeroed(1, sizeof *copier.tree);
    shared_begin(&copier.tree->shared, destroy_tree);
    return copy_node(&copier, root, copy_text(&copier, key));
}

const struct node *node_share(const struct node *node)
{
    if (node && !as_shared(node))
        return copy_tree(node, node->key, (struct copier){0});
    if (node)
        shared_keep(as_shared(node)->tree);
    return node;
}

void node_release(const struct node *node)
{
    if (as_shared(node))
        shared_release(as_shared(node)->tree);
}

const struct node *node_replace(const struct node *root, const struct node *old,
                                const struct node *with)
{
    if (old == root)
        return with ? copy_tree(with, root->key, (struct copier){0}) : NULL;
    return copy_tree(root, root->key, (struct copier){.old = old, .new = with});
}

const struct node *node_insert(const struct node *root, const struct node *parent, int index,
                               const struct node *added)
{
    return copy_tree(root, root->key,
                     (struct copier){.parent = parent, .index = index, .new = added});
}

size_t node_first_key(const char *keys)
{
    size_t length = 1 + strcspn(keys + 1, ".");
    bool range = isdigit((unsigned char)*keys) && strncmp(keys + length, "..", 2) == 0 &&
                 isdigit((unsigned char)keys[length + 2]);
    return range ? length + 2 + strcspn(keys + length + 2, ".") : length;
}

const struct node *node_nest(const struct node *node, const char *keys, enum node_style style)
{
    size_t length = node_first_key(keys);
    SCOPED_MEMORY char *key = alloc_format("%.*s", (int)length, keys);
    SCOPED_NODE const struct node *inner =
        keys[length] && keys[length + 1] ? node_nest(node, keys + length + 1, style) : NULL;
    struct node entry = inner ? *inner : *node;
    entry.key = key;
    entry.key_location = node->key_location;
    entry.next = NULL;
    return node_share(
        &(struct node){NODE_MAPPING, node->location, "", "", .first = &entry, .style = style});
}

/* Returns the entry of a mapping that has the key, or the item of a list that it numbers. */
static const struct node *find_child(const struct node *parent, const char *key)
{
    uint64_t number = 0, counted = 0;
    text_to_unsigned(key, &number);
    NODE_EACH(parent, child)
        if (parent->kind == NODE_LIST ? ++counted == number : !node_compare_keys(child->key, key))
            return child;
    return NULL;
}

static bool can_merge(const struct node *base, const struct node *changes)
{
    uint64_t number;
    if (!base || changes->kind != NODE_MAPPING || !changes->first)
        return false;
    return base->kind == NODE_MAPPING ||
           (base->kind == NODE_LIST && text_to_unsigned(changes->first->key, &number));
}

const struct node *node_merge(const struct node *base, const struct node *changes)
{
    if (!can_merge(base, changes))
        return node_share(changes);
    const struct node *merged = node_share(base);
    NODE_EACH(changes, change) {
        SCOPED_NODE const struct node *before = merged;
        const struct node *old = find_child(before, change->key);
        SCOPED_NODE const struct node *new = node_merge(old, change);
        merged = old ? node_replace(before, old, new->kind == NODE_EMPTY ? NULL : new)
                     : node_insert(before, before, before->count, new);
    }
    return merged;
}

const struct node *node_overlay(const struct node *base, const struct node *over)
{
    SCOPED(yaml_tree_free) struct yaml_tree memory = {0};
    SCOPED_MEMORY node_index old = node_index_make(base), new = node_index_make(over);
    struct node both = node_without_children(over);
    NODE_EACH(base, entry) {
        const struct node *namesake = node_index_find(new, entry->key);
        yaml_tree_add(&memory, &both, namesake ? *namesake : *entry);
    }
    NODE_EACH(over, entry)
        if (!node_index_find(old, entry->key))
            yaml_tree_add(&memory, &both, *entry);
    return node_share(&both);
}
