/* The list of passes. */
#pragma once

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
    X(fork)              \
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

/* What a world must know of a layer's passes before they run */

/* Returns the most locks that may be added to a layer, on the way and beside it. */
int locks_wanted(struct config_view view);

/* Whether a layer has a layout, vaults or a plan, which can bring locks of their own. */
bool locks_may_be_drawn(struct config_view view);

/* Shares the drawings that the layer above has read, so that prepare() need not read them again. */
void vaults_inherit(void *params, const void *above);

/* Reports each entry whose vaults are all too large for a grid. */
void vaults_check_fit(const void *params, const struct grid *grid, struct error *error);

/* Returns where a layer's start may be for its vaults to fit. */
struct start_room vaults_start_room(const void *params, const struct join_params *join);

/* Whether a tile is far enough from the next layer's exit for that layer to be worth walking. */
bool exit_is_far_from(const struct grid *grid, struct tile tile, struct tile below);
