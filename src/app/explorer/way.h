/*
 * The way from a tile to the goal, by the keys that are needed. It is kept up as the player moves.
 */
#ifndef HEXCAVE_EXPLORER_WAY_H
#define HEXCAVE_EXPLORER_WAY_H

#include "world/layer.h"

/* A zeroed struct is valid. Call way_forget() whenever the map has changed, and to release it. */
struct way {
    struct tile from; /* where `rest` begins, or would if there were a way */
    struct route whole;
    struct route rest;          /* the part of `whole` that is still to be walked */
    unsigned keys;              /* those that were held at the start of `rest` */
    struct plane tiles;         /* those of `rest`, if way_tiles() has been called for it */
    struct distances from_goal; /* without locks, these spare a search at each move */
};

/*
 * Returns the way from a tile, which has no tiles if there is none. It lasts until the next call.
 */
const struct route *way_from(struct way *way, const struct layer *layer, struct tile from);

/* Returns the tiles of the way that way_from() last gave. */
const struct plane *way_tiles(struct way *way, const struct grid *grid);

void way_forget(struct way *way);

#endif
