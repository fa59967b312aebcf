/* The way through a level, which may have locks, and kinds of tile that cost more to cross. */
#pragma once

#include "grid/route.h"
#include "tiles/tile_map.h"

/* Where someone can get to */

/*
 * Returns a new plane of the tiles that can be reached from `from` with `keys`, which has a bit for
 * each lock, and without stepping on `avoided`, which may be NO_TILE. The plane is empty if `from`
 * cannot be entered.
 */
struct plane reach_with_keys(const struct grid *grid, const struct tile_map *map, struct tile from,
                             unsigned keys, struct tile avoided);

/*
 * The same, but also with every key that is found on the way. A walk ends at the exit, so what lies
 * only beyond it is left out. `from` may be NO_TILE.
 */
struct plane reach_tiles(const struct grid *grid, const struct tile_map *map, struct tile from,
                         unsigned keys);

/* Returns a bit for each lock whose key lies on one of the tiles. */
unsigned reach_keys_on(const struct tile_map *map, const struct plane *tiles);

/* Whether the map has an exit among the tiles that reach_tiles() would return. */
bool reach_exit(const struct grid *grid, const struct tile_map *map, struct tile from,
                unsigned keys);

/* The way to the exit */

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

/* Opening a way through a finished level that has none, with as little change as can be */

/*
 * Makes the exit reachable from the start. Tunnels go round the `painted` tiles if they can, and a
 * lock whose key is still out of reach is taken off its doors. Returns whether anything changed.
 */
bool repair_level(const struct grid *grid, struct tile_map *map, const struct plane *painted);

/* Digs from a tile toward the exit, and returns the tile; or the start, if it is in a vault. */
struct tile repair_way_from(const struct grid *grid, struct tile_map *map, struct tile from,
                            const struct plane *painted);

/*
 * Returns `keys` with those that someone on a tile must have: any on that tile, those of the locks
 * between it and the start, and then any others that it takes to reach the exit.
 */
unsigned repair_keys(const struct grid *grid, const struct tile_map *map, struct tile from,
                     unsigned keys);
