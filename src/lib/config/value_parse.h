/* Reads a setting's value from the text that a user typed, or from a node of a document. */
#ifndef HEXCAVE_CONFIG_VALUE_PARSE_H
#define HEXCAVE_CONFIG_VALUE_PARSE_H

#include "base/error.h"
#include "config/setting.h"

/*
 * Lists and tiles are items between commas, with or without brackets. A mistake is reported at
 * `location` with the key, what is allowed and the nearest spelling. Release the value with
 * value_free().
 */
bool value_parse(const struct setting *setting, const char *text, struct location location,
                 union value *value, struct error *error);

/*
 * The rest work as the readers of yaml/node.h do: they pass over a NULL node, and return whether
 * they set the result.
 */

/* Is value_parse() for a node, which may be a list or mapping if the setting takes one. */
bool node_value(const struct node *node, const struct setting *setting, union value *value,
                struct error *error);

bool node_number(const struct node *node, int min, int max, int *number, struct error *error);
bool node_flag(const struct node *node, bool *flag, struct error *error);

/* Reads a share such as 20% or 0.2, in millionths. */
bool node_percentage(const struct node *node, int *share, struct error *error);

/* Reads one of `choices`, which ends with NULL, as its index. */
bool node_choice(const struct node *node, const char *const *choices, int *choice,
                 struct error *error);

/*
 * Fills a struct from a mapping, by a table of rows whose names are its keys, and returns whether
 * it found no mistake. A key that is left out has its default, and an "auto" is left as it is. Text
 * and trees point into the mapping. No row may be a layout, a legend or a list of entries.
 */
bool node_read_fields(const struct node *mapping, const struct setting *fields, void *params,
                      struct error *error);

/* Refuses a layout, which is not NULL, if YAML has folded its rows or taken some for comments. */
bool node_check_rows(const struct node *node, struct error *error);

#endif
