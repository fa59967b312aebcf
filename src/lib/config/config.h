/* The settings that users gave, with where each came from, and what they add up to on a layer. */
#ifndef HEXCAVE_CONFIG_CONFIG_H
#define HEXCAVE_CONFIG_CONFIG_H

#include "base/alloc.h"
#include "base/error.h"
#include "config/settings.h"

/* A later priority wins. Within a priority, one layer's value beats that for all of them. */
enum priority { PRIORITY_DEFAULT, PRIORITY_PRESET, PRIORITY_COMMAND, PRIORITY_PANEL };

/* Layers count from 0 in the code and from 1 in all that users see. */
enum { ALL_LAYERS = -1 };

enum { MAX_WORLD_TILES = 1 << 27, MAX_WORM_STEPS = 1 << 24 };

/* What a value is given for. */
struct scope {
    enum priority priority;
    int layer;
};

struct assignment {
    const struct setting *setting;
    struct scope scope;
    union value value;
    struct location location;
};

/* All zeros is an empty config. It owns its values and its places' names. */
struct config {
    LIST_OF(struct assignment) assignments;
};

struct config config_clone(const struct config *config);
void config_free(struct config *config);

/*
 * Copies the value in, replacing what that scope had for the setting. A rule also replaces that
 * scope's limits, and a limit its rule.
 */
void config_set(struct config *config, struct assignment assignment);

/* value_parse() and config_set(). It refuses a whole-world setting for one layer. */
bool config_parse(struct config *config, struct scope scope, const struct setting *setting,
                  const char *text, struct location location, struct error *error);

void config_unset(struct config *config, struct scope scope, const struct setting *setting);

/* Copies in all that `other` has in one priority. */
void config_adopt(struct config *config, const struct config *other, enum priority priority);

/* Sets the seed of all layers to a number. */
void config_set_seed(struct config *config, enum priority priority, uint64_t seed);

/* Sets the width and the height to a grid's, and leaves the shape. */
void config_set_size(struct config *config, enum priority priority, const struct grid *grid);

/* The assignment in force on a layer (ALL_LAYERS: on one with none of its own), or NULL. */
const struct assignment *config_find(const struct config *config, int layer,
                                     const struct setting *setting);

/* Orders assignments: the higher wins. NULL, for none, is the lowest. */
int config_rank(const struct assignment *assignment);

/* Reports every setting that is fine alone but conflicts with another, at its place. */
bool config_check(const struct config *config, struct error *error);

/* The next three take a config that has passed config_check(). */

struct grid config_grid(const struct config *config);

/* A layer's settings, with a number for each "auto". They borrow from the config. */
struct settings config_resolve(const struct config *config, int layer);

/*
 * The same world from PRIORITY_PRESET alone, for writers: first what holds for all layers, then
 * each layer's differences, both in the table's order. It spells out the defaults too, except those
 * of algorithms that no layer uses.
 */
struct config config_flatten(const struct config *config);

#endif
