/*
 * Reading a document's nodes. Each function adds what is wrong to the error, with the place and the
 * key. All take a NULL node, which they pass over, leaving the result as it was. So a reader can
 * say `node_number(node_find(mapping, "scale"), ...)` for an optional key, use node_need() for a
 * required one, go on to the next mistake, and compare error->count at the end.
 */
#ifndef HEXCAVE_YAML_NODE_H
#define HEXCAVE_YAML_NODE_H

#include "config/setting.h"
#include "yaml/tree.h"

/* Over a mapping's entries or a list's items. */
#define NODE_EACH(parent, name)                                                 \
    for (const struct node *(name) = (parent) ? (parent)->first : NULL; (name); \
         (name) = (name)->next)

/* The entry with that key, by text_same_name(). NULL if there is none or it is empty. */
const struct node *node_find(const struct node *mapping, const char *key);

/* The same, but its absence is a mistake. */
const struct node *node_need(const struct node *mapping, const char *key, struct error *error);

/* The node if it is of that kind or empty, otherwise NULL. */
const struct node *node_as(const struct node *node, enum node_kind kind, struct error *error);

/* node_as() for a mapping, which also reports each key that is not in `keys` (ends with NULL). */
const struct node *node_mapping(const struct node *node, const char *const *keys,
                                struct error *error);

/* Reports an entry as unknown, with the nearest of `keys` or else all of them. `remark` may be
 * NULL. */
void node_unknown(const struct node *entry, const char *const *keys, const char *remark,
                  struct error *error);

/* Reports "KEY: cause" at the node, which is not NULL, and returns false. */
bool node_fail(const struct node *node, struct error *error, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* These return whether they set the result. They read values just as presets do. */

/* Text of up to `longest` bytes, borrowed from the document. */
bool node_text(const struct node *node, size_t longest, const char **text, struct error *error);
bool node_number(const struct node *node, int min, int max, int *number, struct error *error);
bool node_flag(const struct node *node, bool *flag, struct error *error);

/* An index into `choices`, which ends with NULL. */
bool node_choice(const struct node *node, const char *const *choices, int *choice,
                 struct error *error);

/* value_parse() for a node, which may also be a list where the setting takes one. */
bool node_value(const struct node *node, const struct setting *setting, union value *value,
                struct error *error);

/* Refuses a layout, which is not NULL, if YAML has folded its rows or taken some for comments. */
bool node_check_rows(const struct node *node, struct error *error);

#endif
