/*
 * Paint stays where it is while steps and settings change the cave under it, so it may come to bar
 * the way. This makes such a level solvable again, with as little change as it can.
 */
#ifndef HEXCAVE_LEVEL_REPAIR_H
#define HEXCAVE_LEVEL_REPAIR_H

#include "tiles/tile_map.h"

/*
 * Makes the exit reachable from the start, and also from `anchor` with `keys` unless that is
 * NO_TILE. Tunnels go round the `painted` tiles if they can, and a lock whose key is still out of
 * reach is taken off its doors. Returns whether anything had to change.
 */
bool repair_level(const struct grid *grid, struct tile_map *map, struct tile anchor, unsigned keys,
                  const struct plane *painted);

#endif
