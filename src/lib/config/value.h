/* Reads, formats, compares and copies a setting's value. */
#pragma once

#include "config/setting.h"

/*
 * Lists and tiles are items between commas, with or without brackets. A mistake is reported at
 * `location` with the key, what is allowed and the nearest spelling. Release the value with
 * value_free().
 */
bool value_parse(const struct setting *setting, const char *text, struct location location,
                 union value *value, struct error *error);

/*
 * The next functions work as the readers of yaml/node.h do: they pass over a NULL node, and return
 * whether they set the result.
 */

/* Is value_parse() for a node, which may be a list or mapping if the setting takes one. */
bool node_value(const struct node *node, const struct setting *setting, union value *value,
                struct error *error);

bool node_number(const struct node *node, int min, int max, int *number, struct error *error);
bool node_flag(const struct node *node, bool *flag, struct error *error);

/* Reads one of `choices`, which ends with NULL, as its index. */
bool node_choice(const struct node *node, const char *const *choices, int *choice,
                 struct error *error);

/*
 * Reads a node into the field of a struct that a row describes. An "auto" is left as it is, and
 * text and trees point into the node. A number may vary unless `variation` is NULL. Each key draws
 * its own, so give each entry of a list a branch of the variation's stream.
 */
bool node_field(const struct node *node, const struct setting *field,
                const struct layer_variation *variation, void *params, struct error *error);

/*
 * Does the same for each entry of a mapping, by a table of rows whose names are its keys, and
 * returns whether it found no mistake. A key that is left out has its default. No row may be a
 * layout, a legend or a list of entries.
 */
bool node_fields(const struct node *mapping, const struct setting *fields,
                 const struct layer_variation *variation, void *params, struct error *error);

/* Refuses a layout, which is not NULL, if YAML has folded its rows or taken some for comments. */
bool node_check_rows(const struct node *node, struct error *error);

/*
 * Returns the value as a user would type it: "48%", "auto", "[3, 4]", "[worms, life]" or "life".
 * The text is empty if the value is absent. The caller frees it.
 */
char *value_format(const struct setting *setting, union value value);

/* These do the same for a range of the setting's numbers, and for a set of layers. */
struct phrase value_format_range(const struct setting *setting, struct interval range);
struct phrase value_format_layers(uint64_t layers);

/* Says what may be typed, as in "a whole number from 0 to 9". */
struct phrase value_allowed(const struct setting *setting);

/* Whether the value is "none given", as a text, a rule or any kind of drawing can be. */
bool value_is_absent(const struct setting *setting, union value value);

/* Whether a VALUE_TEXT_LIST of names has just one, which then needs no brackets. */
bool value_is_one_name(const struct setting *setting, union value value);

/* Whether the text given for a drawing is a name, which only a setting with choices can take. */
bool value_names_drawing(const struct setting *setting, const char *text);

/*
 * Returns what a value comes to on one layer. If it varies, the ends of its range move evenly from
 * the first layer that it goes across to the last, and stay as they are beyond those. A number is
 * then drawn from the range, unless the setting is one that holds a range.
 */
union value value_on_layer(const struct setting *setting, union value value,
                           struct layer_variation variation);

/* Mixes the value into a hash. Equal values, and in practice only they, give equal results. */
struct rng value_hash(const struct setting *setting, union value value, struct rng hash);
bool value_same(const struct setting *setting, union value a, union value b);

/* Returns the number that value_hash() mixes in for a text, which a caller may keep. */
static inline uint64_t value_hash_text(const char *text)
{
    return rng_branch_text((struct rng){0}, text).state;
}

union value value_clone(const struct setting *setting, union value value);
void value_free(const struct setting *setting, union value value);

/* Returns the random stream that a seed stands for. */
struct rng value_seed(const char *seed);

/* Returns the stream of one layer. Each part of the layer branches from it by its own name. */
struct rng value_layer_seed(const char *seed, int layer);
