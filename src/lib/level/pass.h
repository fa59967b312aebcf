/*
 * The interface of a pass. After the algorithms, the passes turn their floor into a level, each
 * changing the tile map that the last one left. They run again at every step, and never touch the
 * algorithms' own state. A pass is one file, which defines NAME_pass, and one line of passes.h.
 */
#ifndef HEXCAVE_LEVEL_PASS_H
#define HEXCAVE_LEVEL_PASS_H

#include "base/progress.h"
#include "config/config.h"
#include "tiles/tile_map.h"

/* A level while the passes work on it. */
struct level {
    const struct grid *grid;
    const struct progress *progress;
    struct rng rng;                /* the layer's stream; a pass branches from it by its name */
    enum placement_kind exit_rule; /* how to place the exit if the map has none yet */
    struct tile anchor;            /* one more tile that must stay reachable, or NO_TILE */
    const struct plane *edited;    /* the tiles that were set by hand, or NULL */

    struct tile_map map; /* at first, its start and exit are only where they are wanted */
    int islands;         /* how many there were before joining */
    bool joined;         /* the exit must be reachable from the start and from the anchor */
};

struct pass {
    const struct setting *settings; /* may be NULL */

    /* `params` is the pass's own struct, filled in from its settings. */
    bool (*run)(struct level *level, const void *params, struct error *error);
};

#endif
