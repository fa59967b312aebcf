/* Where someone can get to on a map that has locks. */
#ifndef HEXCAVE_LEVEL_REACH_H
#define HEXCAVE_LEVEL_REACH_H

#include "tiles/tile_map.h"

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

#endif
