/* Formats, compares and copies a setting's value. config/value_parse.h reads one. */
#ifndef HEXCAVE_CONFIG_VALUE_H
#define HEXCAVE_CONFIG_VALUE_H

#include "base/rng.h"
#include "config/setting.h"

/*
 * Returns the value as a user would type it: "48%", "auto", "[3, 4]", "[worms, life]" or "life".
 * The text is empty if the value is absent. The caller frees it.
 */
char *value_format(const struct setting *setting, union value value);

/* These do the same for a range of the setting's numbers, and for a set of layers. */
char *value_format_range(const struct setting *setting, struct interval range);
char *value_format_layers(uint64_t layers);

enum { VALUE_ALLOWED_SIZE = 320 };

/* Says what may be typed, as in "a whole number from 0 to 9". */
void value_allowed(const struct setting *setting, char text[VALUE_ALLOWED_SIZE]);

/* Whether the value is "none given", as a text, a rule or any kind of drawing can be. */
bool value_is_absent(const struct setting *setting, union value value);

/* Whether a VALUE_TEXT_LIST of names has just one, which then needs no brackets. */
bool value_is_one_name(const struct setting *setting, union value value);

/* Whether the text given for a drawing is a name, which only a setting with choices can take. */
bool value_names_drawing(const struct setting *setting, const char *text);

/* Mixes the value into a hash. Equal values, and in practice only they, give equal results. */
struct rng value_hash(const struct setting *setting, union value value, struct rng hash);
bool value_same(const struct setting *setting, union value a, union value b);

union value value_clone(const struct setting *setting, union value value);
void value_free(const struct setting *setting, union value value);

/* Returns the random stream that a seed stands for. */
struct rng value_seed(const char *seed);

/* Returns the stream of one layer. Each part of the layer branches from it by its own name. */
struct rng value_layer_seed(const char *seed, int layer);

#endif
