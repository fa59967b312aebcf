/* Opens a way through a finished level where there is none, with as little change as it can. */
#ifndef HEXCAVE_LEVEL_REPAIR_H
#define HEXCAVE_LEVEL_REPAIR_H

#include "tiles/tile_map.h"

/*
 * Makes the exit reachable from the start. Tunnels go round the `painted` tiles if they can, and a
 * lock whose key is still out of reach is taken off its doors. Returns whether anything changed.
 */
bool repair_level(const struct grid *grid, struct tile_map *map, const struct plane *painted);

/* Digs from a tile toward the exit, and returns the tile; or the start, if it is in a vault's wall.
 */
struct tile repair_way_from(const struct grid *grid, struct tile_map *map, struct tile from,
                            const struct plane *painted);

/*
 * Returns `keys` with those that someone on a tile must have: any on that tile, those of the locks
 * between it and the start, and then any others that it takes to reach the exit.
 */
unsigned repair_keys(const struct grid *grid, const struct tile_map *map, struct tile from,
                     unsigned keys);

#endif
