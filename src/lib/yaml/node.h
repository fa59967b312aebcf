/*
 * Reading a document's nodes. Each function adds what is wrong to the error, with the place and the
 * key. All take a NULL node, which they pass over, leaving the result as it was. So a reader can
 * say `node_text(node_find(mapping, "title"), ...)` for an optional key, use node_need() for a
 * required one, go on to the next mistake, and compare error->count at the end.
 * config/value_parse.h reads numbers, flags and choices in the same way.
 */
#ifndef HEXCAVE_YAML_NODE_H
#define HEXCAVE_YAML_NODE_H

#include "yaml/tree.h"

/* Returns the entry whose key matches by text_same_name(), or NULL if it is absent or empty. */
const struct node *node_find(const struct node *mapping, const char *key);

/* Works like node_find(), and reports a mistake if the entry is absent. */
const struct node *node_need(const struct node *mapping, const char *key, struct error *error);

/* Returns the node if it is of that kind or empty. Otherwise it reports that, and returns NULL. */
const struct node *node_as(const struct node *node, enum node_kind kind, struct error *error);

/* Works like node_as() for a mapping, and reports each key that the NULL-ended `keys` lack. */
const struct node *node_mapping(const struct node *node, const char *const *keys,
                                struct error *error);

/*
 * Reports an entry as unknown, with the nearest of `keys` or else all of them. `remark` may be
 * NULL.
 */
void node_unknown(const struct node *entry, const char *const *keys, const char *remark,
                  struct error *error);

/* Reports "KEY: cause" at the node, which is not NULL, and returns false. */
bool node_fail(const struct node *node, struct error *error, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Reads text of up to `longest` bytes, and returns whether it did. It points into the document. */
bool node_text(const struct node *node, size_t longest, const char **text, struct error *error);

/* Whether the node, which is not NULL, is a number or a flag as JSON would write it. */
bool node_is_literal(const struct node *node);

/* What each enum node_kind is called in messages. */
extern const char *const node_kind_names[];

#endif
