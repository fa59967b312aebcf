/* The list of passes. */
#ifndef HEXCAVE_LEVEL_PASSES_H
#define HEXCAVE_LEVEL_PASSES_H

#include "level/pass.h"

/* They run in this order. */
#define PASS_REGISTRY(X) \
    X(vaults)            \
    X(join)              \
    X(landing)           \
    X(loops)             \
    X(widen)             \
    X(biomes)            \
    X(pools)             \
    X(exit)              \
    X(locks)             \
    X(things)

#define PASS_DECLARE(name) extern const struct pass name##_pass;
PASS_REGISTRY(PASS_DECLARE)

#define PASS_NUMBER(name) PASS_##name,
enum { PASS_REGISTRY(PASS_NUMBER) PASS_COUNT };

extern const struct pass *const passes[PASS_COUNT];

/* Runs every pass with its parameters. If one fails, the map is left half made. */
bool passes_run(struct level *level, const union params params[PASS_COUNT], struct error *error);

#endif
