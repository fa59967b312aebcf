/* The list of passes. */
#ifndef HEXCAVE_LEVEL_PASSES_H
#define HEXCAVE_LEVEL_PASSES_H

#include "level/pass.h"

/* They run in this order. */
#define PASS_REGISTRY(X) \
    X(vaults)            \
    X(partitions)        \
    X(join)              \
    X(planned)           \
    X(landing)           \
    X(loops)             \
    X(wander)            \
    X(widen)             \
    X(biomes)            \
    X(pools)             \
    X(doors)             \
    X(exit)              \
    X(locks)             \
    X(patches)           \
    X(things)            \
    X(sealed)

#define PASS_DECLARE(name) extern const struct pass name##_pass;
PASS_REGISTRY(PASS_DECLARE)

#define PASS_NUMBER(name) PASS_##name,
enum { PASS_REGISTRY(PASS_NUMBER) PASS_COUNT };

extern const struct pass *const passes[PASS_COUNT];

/* How a pass is named and described to someone who watches it. */
struct pass_label {
    const char *name, *about;
    const char *digs_tunnels; /* what it digs them for, if they are to be shown one by one */
};

/* `see` is given the map before the first pass, with a NULL label, and then after each pass. */
struct pass_watcher {
    void (*see)(void *context, const struct pass_label *label, const struct tile_map *map);
    void *context;
};

/*
 * Runs every pass with its parameters. If one fails, the map is left half made. `watcher` may be
 * NULL.
 */
bool passes_run(struct level *level, const union params params[PASS_COUNT],
                const struct pass_watcher *watcher, struct error *error);

#endif
