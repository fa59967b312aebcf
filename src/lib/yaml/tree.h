/*
 * Parses a YAML document into a tree whose nodes know their line and column. Aliases and `<<` are
 * resolved. Input that YAML would silently lose, such as a duplicate key, is refused.
 */
#ifndef HEXCAVE_YAML_TREE_H
#define HEXCAVE_YAML_TREE_H

#include <stddef.h>

#include "base/alloc.h"
#include "base/progress.h"
#include "yaml/tree_limits.h"

/* An empty node is a blank, `~` or `null`. Numbers and flags are text, which readers convert. */
enum node_kind { NODE_EMPTY, NODE_TEXT, NODE_LIST, NODE_MAPPING };

struct node {
    enum node_kind kind;
    struct location location; /* For a `|` block, that of its first character. */
    const char *text; /* UTF-8, which may hold control characters; "" unless it is NODE_TEXT */
    const char *key;  /* A list item has its list's key, for messages. The root has "". */
    struct location key_location;
    const struct node *first, *next; /* its first entry or item, and its next sibling */
    int count;

    bool merged;  /* It came from a `<<`. Such entries follow the mapping's own. */
    bool aliased; /* An alias repeats it elsewhere. */
    bool quoted;  /* It is in quotes or a block, so other readers take it for no number or flag. */

    /* The comment that follows an empty value or a block, from its '#' on, or NULL. */
    const char *comment;
    struct location comment_location;

    const struct node *shared; /* itself, if it is in a tree of yaml/shared.h */
};

/* Declares `name`, and runs a statement for each entry of a mapping or item of a list. */
#define NODE_EACH(parent, name)                                                 \
    for (const struct node *(name) = (parent) ? (parent)->first : NULL; (name); \
         (name) = (name)->next)

/*
 * Orders two keys, and returns 0 if they are the same. A key of one character is a legend's glyph,
 * so its case matters. Longer ones are compared as text_same_name() does.
 */
int node_compare_keys(const char *a, const char *b);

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

/* A zeroed tree may be freed too. */
void yaml_tree_free(struct yaml_tree *tree);

#endif
