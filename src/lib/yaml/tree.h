/*
 * A YAML document as a small tree in which every node knows its place. Aliases and `<<` are already
 * resolved, and all that YAML would lose without a word has been refused.
 */
#ifndef HEXCAVE_YAML_TREE_H
#define HEXCAVE_YAML_TREE_H

#include <stddef.h>

#include "base/alloc.h"
#include "base/error.h"

enum {
    YAML_TREE_MAX_BYTES = 64 << 20, /* of a file; also of the text that its aliases repeat */
    YAML_TREE_MAX_NODES = 1 << 18,  /* with every alias expanded */
    YAML_TREE_MAX_DEPTH = 16,
    YAML_TREE_MAX_KEYS = 256, /* in one mapping */
    YAML_TREE_MAX_KEY_BYTES = 200,
    YAML_TREE_MAX_ANCHORS = 1024,
};

/* Empty is nothing at all, `~` or `null`. Numbers and flags are text until a reader asks. */
enum node_kind { NODE_EMPTY, NODE_TEXT, NODE_LIST, NODE_MAPPING };

struct node {
    enum node_kind kind;
    struct location location; /* of a `|` block: that of its first character */
    const char *text; /* UTF-8, which may hold control characters; "" unless it is NODE_TEXT */
    const char *key;  /* an item has that of its list, for messages; the root has "" */
    struct location key_location;
    const struct node *first, *next; /* its entries or items, and the one after itself */
    int count;

    bool merged;  /* it came from a `<<`; such entries follow the mapping's own */
    bool aliased; /* an alias repeats it elsewhere */

    /* After an empty value or a block: the comment that comes next, if any, from its '#' on. */
    const char *comment;
    struct location comment_location;
};

/* It owns its nodes, their text and the name in their places. */
struct yaml_tree {
    const struct node *root; /* NODE_EMPTY for an empty file */
    LIST_OF(void *) allocations;
};

/* `name` is for places. On failure there is nothing to free. */
bool yaml_tree_parse(struct yaml_tree *tree, const char *bytes, size_t size, const char *name,
                     struct error *error);

/* The same for a value typed outside any file. Every node is at `place`, which it borrows. */
bool yaml_tree_parse_value(struct yaml_tree *tree, const char *text, struct location location,
                           struct error *error);

void yaml_tree_free(struct yaml_tree *tree); /* takes all zeros too */

#endif
