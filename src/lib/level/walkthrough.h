/* The way through a level, which may have locks, and kinds of tile that cost more to cross. */
#ifndef HEXCAVE_LEVEL_WALKTHROUGH_H
#define HEXCAVE_LEVEL_WALKTHROUGH_H

#include "grid/route.h"
#include "tiles/tile_map.h"

/* Whether the map may have a tile that costs more than 1 to step onto. */
bool walkthrough_has_costs(const struct tile_map *map);

/* Works like route_find(), but takes the cheapest way by the costs of the map's kinds. */
struct route walkthrough_cheapest(const struct grid *grid, const struct tile_map *map,
                                  const struct plane *passable, struct tile from, struct tile to);

/*
 * Returns the way from a tile to the exit, for someone with `keys`, which has a bit for each lock.
 * It fetches the keys that it needs in order, each leg by a cheapest way. It has no tiles if there
 * is none.
 */
struct route walkthrough_find(const struct grid *grid, const struct tile_map *map, struct tile from,
                              unsigned keys);

#endif
