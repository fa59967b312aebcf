/* A setting's value as text, and back. */
#ifndef HEXCAVE_CONFIG_VALUE_H
#define HEXCAVE_CONFIG_VALUE_H

#include "base/error.h"
#include "base/rng.h"
#include "config/settings.h"

/*
 * Reads what a user typed. Lists and tiles are items between commas, with or without brackets.
 * A mistake is reported at `place` with the key, what is allowed and the nearest spelling.
 * Release the value with value_free().
 */
bool value_parse(const struct setting *setting, const char *text, struct location location,
                 union value *value, struct error *error);

/*
 * Text that value_parse() reads back: "48%", "auto", "[3, 4]", "[worms, life]", "life". It is empty
 * for absent text, rule or layout. The caller frees it.
 */
char *value_format(const struct setting *setting, union value value);

enum { VALUE_ALLOWED_SIZE = 160 };

/* What may be typed, as in "a whole number from 0 to 9". */
void value_allowed(const struct setting *setting, char text[VALUE_ALLOWED_SIZE]);

/* Whether it is the "none given" of a text, seed, rule or layout. */
bool value_is_absent(const struct setting *setting, union value value);

bool value_same(const struct setting *setting, union value a, union value b);

/* A hash of the seed, the grid and the settings in use that have that effect. */
uint64_t value_digest_all(const struct settings *settings, enum effect effect);

union value value_clone(const struct setting *setting, union value value);
void value_free(const struct setting *setting, union value value);

/* The stream that a seed stands for. */
struct rng value_seed(const char *seed);

#endif
