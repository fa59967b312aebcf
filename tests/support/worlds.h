/*
 * Makes configs and worlds from words such as "seed=7 algorithm=[worms,life] layers.2.exit=random".
 */
#pragma once

#include "play/visit.h"
#include "support/oracle.h"
#include "world/world.h"

/* A mistake in the words fails the test. A ~ is a space, and a slash ends a layout's row. */
void worlds_assign(struct config *config, enum priority priority, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* These return a world with every layer made. */
struct world worlds_from_config(const struct config *config);
struct world worlds_make(const char *format, ...) PRINTF_LIKE(1, 2);

/* Adds the words in PRIORITY_PANEL and revises the world, without making anything. */
void worlds_revise(struct world *world, const char *words);

/*
 * Returns a setting's value on a layer as text, which lasts until the next call. "auto" is a
 * number.
 */
const char *worlds_value(const struct config *config, int layer, const char *key);

/*
 * Returns how many seeds a property test should try: HEXCAVE_SEEDS if it is set, or else `usual`.
 */
int worlds_seed_count(int usual);

bool worlds_same_state(const struct state *a, const struct state *b);
bool worlds_same_cave(const struct layer *a, const struct layer *b);

/* Whether two worlds agree in every layer's cave and scenery. */
bool worlds_same(const struct world *a, const struct world *b);
