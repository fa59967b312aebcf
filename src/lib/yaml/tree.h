/*
 * Parses a YAML document into a tree whose nodes know their line and column. Aliases and `<<` are
 * resolved. Input that YAML would silently lose, such as a duplicate key, is refused.
 */
#pragma once

#include "base/error.h"

/* The most that a document may hold. Input past a limit is refused. */
enum {
    YAML_TREE_MAX_BYTES = 64 << 20, /* of a file; also of the text that its aliases repeat */
    YAML_TREE_MAX_WORLD_BYTES = 2000 << 20, /* of a file that may hold every tile of a world */
    YAML_TREE_MAX_NODES = 1 << 18,          /* with every alias expanded */
    YAML_TREE_MAX_DEPTH = 32,
    YAML_TREE_MAX_KEYS = 1 << 14, /* in one mapping */
    YAML_TREE_MAX_KEY_BYTES = 200,
    YAML_TREE_MAX_ANCHORS = 1024,
    YAML_TREE_MAX_DIRECTIVES = 64, /* %TAG lines */
};

/* An empty node is a blank, `~` or `null`. Numbers and flags are text, which readers convert. */
enum node_kind { NODE_EMPTY, NODE_TEXT, NODE_LIST, NODE_MAPPING };

/* How a node that the program has built is to be written. One that was parsed has NODE_AS_FITS. */
enum node_style { NODE_AS_FITS, NODE_ON_LINES, NODE_INLINE };

struct node {
    enum node_kind kind;
    struct location location; /* For a `|` block, that of its first character. */
    const char *text; /* UTF-8, which may hold control characters; "" unless it is NODE_TEXT */
    const char *key;  /* A list item has its list's key, for messages. The root has "". */
    struct location key_location;    /* For a list item, where the item itself is written. */
    const struct node *first, *next; /* its first entry or item, and its next sibling */
    int count;

    bool merged;  /* It came from a `<<`. Such entries follow the mapping's own. */
    bool aliased; /* An alias repeats it elsewhere. */
    bool quoted;  /* It is in quotes or a block, so other readers take it for no number or flag. */

    /* The comment that follows an empty value or a block, from its '#' on, or NULL. */
    const char *comment;
    struct location comment_location;

    const struct node *shared; /* itself, if it is in a tree from node_share() */
    const struct node *merge;  /* the value of a mapping's `<<`, or NULL */
    struct node *last;         /* its last child so far, while it is being built */
    enum node_style style;
};

/* Declares `name`, and runs a statement for each entry of a mapping or item of a list. */
#define NODE_EACH(parent, name)                                                 \
    for (const struct node *(name) = (parent) ? (parent)->first : NULL; (name); \
         (name) = (name)->next)

/* Returns a copy of a list or a mapping, to which other children can then be added. */
static inline struct node node_without_children(const struct node *node)
{
    return (struct node){node->kind, node->location,     "",
                         node->key,  node->key_location, .style = node->style};
}

static inline void node_append(struct node *parent, struct node *child)
{
    *(parent->first ? &parent->last->next : &parent->first) = child;
    parent->last = child;
    parent->count++;
}

/* A tree owns its nodes, their text and the file name in their locations. */
struct yaml_tree {
    const struct node *root; /* NODE_EMPTY for an empty file */
    LIST_OF(void *) allocations;
};

/* Parses UTF-8 or UTF-16. `name` is for locations. On failure there is nothing to free. */
bool yaml_tree_parse(struct yaml_tree *tree, const char *bytes, size_t size, const char *name,
                     struct error *error);

/* Does the same for a document that may be huge. `progress` may be NULL. */
bool yaml_tree_parse_large(struct yaml_tree *tree, const char *bytes, size_t size, const char *name,
                           const struct progress *progress, struct error *error);

/*
 * Parses the first bytes of a file, to see what it holds. The tree has whatever comes before the
 * bytes end or stop being valid YAML. Any other mistake makes this fail, with nothing to free.
 */
bool yaml_tree_parse_start(struct yaml_tree *tree, const char *bytes, size_t size);

/* Parses a value typed outside any file. Every node is at `location`, whose name is not copied. */
bool yaml_tree_parse_value(struct yaml_tree *tree, const char *text, struct location location,
                           struct error *error);

/* Hands an allocation to a tree, which may be a zeroed one, and returns it. */
void *yaml_tree_keep(struct yaml_tree *tree, void *allocation);

/*
 * Returns a copy of a node that the tree owns, and makes it the last child of `parent` unless that
 * is NULL. The copy borrows the node's text and children.
 */
struct node *yaml_tree_add(struct yaml_tree *tree, struct node *parent, struct node node);

/* A zeroed tree may be freed too. */
void yaml_tree_free(struct yaml_tree *tree);
