/*
 * Paint is a list of edits that goes over a level after its passes have run, so it changes exactly
 * the tiles that were painted. Its edits have no time, and the spans of each are in reading order.
 */
#ifndef HEXCAVE_WORLD_PAINT_H
#define HEXCAVE_WORLD_PAINT_H

#include "world/edits.h"

/* The most things that paint may bring a layer to. */
enum { PAINT_MAX_THINGS = 100000 };

/* These return the list with one more stroke, as edits_add_plane() does. */
struct edit *paint_add(struct edit *earlier, struct material material, const struct plane *tiles);
struct edit *paint_add_tile(struct edit *earlier, struct material material, struct tile tile);

/*
 * Lays paint on a map, from the first stroke to the newest. `biomes` are those that the map shows
 * if it has none of its own. A thing goes only on a walkable tile, but a lock brings its door
 * along. No thing goes on the start or the exit.
 */
void paint_lay(struct edit *paint, const struct grid *grid, const uint8_t *biomes,
               struct tile_map *map);

/* Returns a new plane of the tiles that the paint gives a kind to. */
struct plane paint_tiles(const struct edit *paint, const struct grid *grid);

/* Returns the tile that the paint last put the exit on, or NO_TILE. */
struct tile paint_exit(const struct edit *paint);

#endif
