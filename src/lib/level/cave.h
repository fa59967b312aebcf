/* What is shown, walked and exported: the algorithm's floor, joined, with a start and an exit. */
#ifndef HEXCAVE_LEVEL_CAVE_H
#define HEXCAVE_LEVEL_CAVE_H

#include "base/progress.h"
#include "base/rng.h"
#include "config/settings.h"
#include "grid/plane.h"

struct cave {
    struct plane floor;
    struct plane tunnel;     /* the part of the floor that was carved to join it */
    struct tile start, exit; /* NO_TILE only under JOIN_NONE */
    int islands;             /* in the algorithm's own floor */
};

struct cave_params {
    const struct grid *grid;
    const struct settings *settings;
    const struct plane *floor;
    const struct plane *drawn; /* islands with one of these tiles are never filled; may be NULL */
    struct tile start;
    struct tile goal;   /* NO_TILE to have it placed */
    struct tile player; /* or NO_TILE */
    struct rng rng;
    const struct progress *progress;
};

/*
 * Unless the method is JOIN_NONE, the exit can be reached from the start and from the player. If
 * the work is cancelled, *cave is all zeros.
 */
bool cave_derive(const struct cave_params *params, struct cave *cave, struct error *error);
struct cave cave_clone(const struct cave *cave);
void cave_free(struct cave *cave);

/* The floor tile nearest to `tile` in a straight line, or NO_TILE. */
struct tile cave_nearest_floor(const struct grid *grid, const struct plane *floor,
                               struct tile tile);

#endif
