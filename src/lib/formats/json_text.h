/* Values as JSON text, for every export that is JSON or has some in it. */
#pragma once

#include "tiles/tile_map.h"
#include "yaml/node.h"

/* Writes anyone's text as a string, or null for NULL. */
void json_write_string(const char *text, struct sink *sink);

/* These write at `end`, which has room for JSON_NUMBER_SIZE bytes, and return the new end. */
enum { JSON_NUMBER_SIZE = 24 };

/* Writes a whole number, or null if it is negative. */
char *json_put_count(char *end, int count);

/* Writes a number with at most that many decimals, and a point whatever the locale. */
char *json_put_decimal(char *end, double number, int decimals);

/*
 * Writes a piece of JSON in which ' stands for a double quote. In it, %s takes text or NULL, %d a
 * count, %t a struct tile, which becomes [col, row] or null, and %b a bool.
 */
void json_format(struct sink *sink, const char *format, ...);

/* Writes a tree of YAML as one value. */
void json_write_tree(const struct node *tree, struct sink *sink);

/* Writes whichever of the members `group`, `vault` and `data` a thing has, each after a comma. */
void json_write_thing_facts(const struct tile_map *map, const struct thing *thing,
                            const char *vault, struct sink *sink);
