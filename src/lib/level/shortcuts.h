/*
 * Opens straight ways where they save a long walk round: tunnels through rock, bridges over pools.
 */
#ifndef HEXCAVE_LEVEL_SHORTCUTS_H
#define HEXCAVE_LEVEL_SHORTCUTS_H

#include "level/pass.h"

enum { SHORTCUT_LONGEST = 12 };

struct shortcut_params {
    const struct plane *through; /* the tiles that may be opened */
    int longest;                 /* how many of them one shortcut may cross */
    int count;                   /* the most shortcuts to open */

    /*
     * A shortcut must save a walk of more than `walks[i]` steps, plus `walk_per_tile` for each tile
     * that it crosses. The walks are tried in turn, so they go from the longest down, and end with
     * 0.
     */
    const int *walks;
    int walk_per_tile;
    struct rng rng;
    const struct plane *shunned; /* most tiles of a shortcut must lie outside these; or NULL */
    bool keep_distances;         /* open only those that shorten no walk from the start */
};

/* Changes the level's map. Shorter shortcuts are preferred. It fails only if it is cancelled. */
bool shortcuts_open(struct level *level, const struct shortcut_params *params, struct error *error);

#endif
