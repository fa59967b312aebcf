#include "yaml/shared.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "base/shared.h"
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

static void *keep(struct copier *copier, void *allocation)
{
    LIST_ADD(copier->tree->memory.allocations, allocation);
    return allocation;
}

static const char *copy_text(struct copier *copier, const char *text)
{
    return text && *text ? keep(copier, alloc_text(text)) : "";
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

static struct node *copy_node(struct copier *copier, const struct node *node, const char *key);

/* Copies `child` to the end of `parent`, which is at `link`, and returns the new end. */
static const struct node **append_copy(struct copier *copier, struct node *parent,
                                       const struct node **link, const struct node *child)
{
    struct node replacement;
    if (child == copier->old) {
        copier->old = NULL; /* The replacement may hold the node that it replaces. */
        if (!copier->new)
            return link;
        replacement = *copier->new;
        replacement.key = child->key;
        replacement.key_location = child->key_location;
        child = &replacement;
    }
    const char *key = parent->kind == NODE_LIST ? parent->key : copy_text(copier, child->key);
    struct node *copy = copy_node(copier, child, key);
    *link = copy;
    parent->count++;
    return &copy->next;
}

static struct node *copy_node(struct copier *copier, const struct node *node, const char *key)
{
    struct shared_node *shared = keep(copier, alloc_zeroed(1, sizeof *shared));
    struct node *copy = &shared->node;
    *copy = (struct node){node->kind, .key = key, .quoted = node->quoted, .shared = copy};
    copy->text = copy_text(copier, node->text);
    copy->comment = node->comment ? copy_text(copier, node->comment) : NULL;
    copy->location = copy_location(copier, node->location);
    copy->key_location = copy_location(copier, node->key_location);
    copy->comment_location = copy_location(copier, node->comment_location);

    const struct node **link = &copy->first;
    for (const struct node *child = node->first;; child = child->next) {
        if (node == copier->parent && (copy->count == copier->index || !child)) {
            copier->parent = NULL;
            link = append_copy(copier, copy, link, copier->new);
        }
        if (!child)
            break;
        link = append_copy(copier, copy, link, child);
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
        const struct node *before = merged, *old = find_child(before, change->key);
        const struct node *new = node_merge(old, change);
        merged = old ? node_replace(before, old, new->kind == NODE_EMPTY ? NULL : new)
                     : node_insert(before, before, before->count, new);
        node_release(new);
        node_release(before);
    }
    return merged;
}

uint64_t node_hash(const struct node *node)
{
    return as_shared(node) ? as_shared(node)->hash : node ? compute_hash(node) : 0;
}

int node_depth(const struct node *node)
{
    int depth = 0;
    NODE_EACH(node, child) {
        int below = node_depth(child);
        depth = MAX(depth, below + 1);
    }
    return depth;
}

void node_write_quoted(const char *text, struct sink *sink)
{
    enum { LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029, NONCHARACTER = 0xFFFE };
    sink_put_char(sink, '"');
    while (*text) {
        const char *first = text;
        uint32_t character = text_decode(&text);
        if (character == '"' || character == '\\' || character == '\n')
            sink_format(sink, "\\%c", character == '\n' ? 'n' : *first);
        else if (text_is_printable(character) && character != LINE_SEPARATOR &&
                 character != PARAGRAPH_SEPARATOR && (character | 1) != (NONCHARACTER | 1))
            sink_write(sink, first, (size_t)(text - first));
        else
            sink_format(sink, "\\u%04X", (unsigned)character);
    }
    sink_put_char(sink, '"');
}

/* Writes text without quotes if it is a plain word or figure, which YAML cannot mistake. */
static void write_text(const char *text, bool quoted, struct sink *sink)
{
    bool plain = !quoted && isalnum((unsigned char)text[*text == '-']) &&
                 !text_ends_with(text, " ") && !text_same_name(text, "null");
    for (const char *next = text; plain && *next; next++)
        plain = *next >= ' ' && *next <= '~' && !strchr(":#?,[]{}", *next);
    if (plain)
        sink_put(sink, text);
    else
        node_write_quoted(text, sink);
}

static void write_node(const struct node *node, struct sink *sink)
{
    bool mapping = node->kind == NODE_MAPPING;
    if (node->kind == NODE_EMPTY) {
        sink_put(sink, "null");
    } else if (node->kind == NODE_TEXT) {
        write_text(node->text, node->quoted, sink);
    } else {
        sink_put_char(sink, mapping ? '{' : '[');
        NODE_EACH(node, child) {
            if (mapping) {
                write_text(child->key, false, sink);
                sink_put(sink, ": ");
            }
            write_node(child, sink);
            sink_put(sink, child->next ? ", " : "");
        }
        sink_put_char(sink, mapping ? '}' : ']');
    }
}

char *node_format(const struct node *node)
{
    struct sink sink = {0};
    write_node(node, &sink);
    return sink_take_text(&sink);
}
