/* The way through a level that has locks. */
#ifndef HEXCAVE_LEVEL_WALKTHROUGH_H
#define HEXCAVE_LEVEL_WALKTHROUGH_H

#include "grid/route.h"
#include "tiles/tile_map.h"

/*
 * Returns the way from a tile to the exit, for someone with `keys`, which has a bit for each lock.
 * It fetches the keys that it needs in order, each leg by a shortest way. It has no tiles if there
 * is none.
 */
struct route walkthrough_find(const struct grid *grid, const struct tile_map *map, struct tile from,
                              unsigned keys);

#endif
