/* The shared trees of yaml/node.h. */
#include "base/shared.h"

#include <ctype.h>

#include "base/rng.h"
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
    struct node mapping = {NODE_MAPPING, node->location, "", "", .first = &entry, .style = style};
    return copy_tree(&mapping, "", (struct copier){0});
}

static bool can_merge(const struct node *base, const struct node *changes)
{
    uint64_t number;
    if (!base || changes->kind != NODE_MAPPING || !changes->first)
        return false;
    return base->kind == NODE_MAPPING ||
           (base->kind == NODE_LIST && text_to_unsigned(changes->first->key, &number));
}

/* Without `deep`, each entry of `changes` replaces its namesake whole, even if it is empty. */
static struct node merged(struct yaml_tree *memory, const struct node *base,
                          const struct node *changes, bool deep)
{
    if (deep && !can_merge(base, changes))
        return *changes;
    struct node keyed = node_without_children(base),
                result = node_without_children(deep ? base : changes);
    NODE_EACH(base, child) {
        struct node *old = yaml_tree_add(memory, &keyed, *child);
        if (base->kind == NODE_LIST)
            old->key = yaml_tree_keep(memory, alloc_format("%d", keyed.count));
    }
    SCOPED_MEMORY node_index before = node_index_make(&keyed), changed = node_index_make(changes);
    for (const struct node *old = keyed.first; old; old = old->next) {
        const struct node *change = node_index_find(changed, old->key);
        if (!change || !deep) {
            yaml_tree_add(memory, &result, change ? *change : *old);
        } else if (change->kind != NODE_EMPTY) {
            struct node *new = yaml_tree_add(memory, &result, merged(memory, old, change, true));
            new->key = old->key;
            new->key_location = old->key_location;
        }
    }
    NODE_EACH(changes, change)
        if (!node_index_find(before, change->key))
            yaml_tree_add(memory, &result, *change);
    return result;
}

const struct node *node_merge(const struct node *base, const struct node *changes)
{
    SCOPED(yaml_tree_free) struct yaml_tree memory = {0};
    struct node result = merged(&memory, base, changes, true);
    return node_share(&result);
}

const struct node *node_overlay(const struct node *base, const struct node *over)
{
    SCOPED(yaml_tree_free) struct yaml_tree memory = {0};
    struct node result = merged(&memory, base, over, false);
    return node_share(&result);
}
