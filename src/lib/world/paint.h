/*
 * The setting `paint` is all that was done to one layer by hand. Its edits change the algorithms'
 * own tiles, each at its time. Its strokes go over the level after the passes, so that they change
 * exactly the painted tiles. It also names the cave that all this was done to, so that the layer
 * keeps that cave and the work never lands on another.
 */
#ifndef HEXCAVE_WORLD_PAINT_H
#define HEXCAVE_WORLD_PAINT_H

#include "config/setting.h"
#include "world/edits.h"

/* The most things that strokes may bring a layer to. */
enum { PAINT_MAX_THINGS = 100000 };

enum { NO_ROLL = -1, MAX_ROLLS = 1000000 };

/* What picks out one cave of those that a layer's settings can make. Any part may be unknown. */
struct cave {
    const char *seed;   /* or NULL, and then the paint goes on every seed's cave */
    int stream;         /* as the setting of that name, or 0 */
    int roll;           /* or NO_ROLL */
    struct tile size;   /* the grid's width and height, or 0, 0 */
    struct tile offset; /* how far that grid had moved the layout */
    struct tile origin; /* where the algorithms started, or NO_TILE */
    struct tile exit;   /* where the passes were told to put the exit, or NO_TILE */
};

#define ANY_CAVE ((struct cave){.roll = NO_ROLL, .origin = NO_TILE, .exit = NO_TILE})

struct paint {
    struct shared shared;
    const struct catalogue *catalogue; /* the one that its materials are from */
    struct cave cave;
    struct edit *edits, *strokes;
};

/* Reads and writes the text that hexcave(5) describes. */
extern const struct block_type paint_block;

/* Takes the time of an edit, as in `end`, `stage 1 end` or `stage 1 life step 4`. */
bool paint_parse_time(struct block_reader *block, struct edit_time *time);

/* Takes over the caller's shares of the two lists. Give the result to shared_release(). */
const struct paint *paint_make(const struct catalogue *catalogue, struct cave cave,
                               struct edit *edits, struct edit *strokes);

/*
 * Returns the paint for a grid that has moved the layout by `offset`, with the kinds and the biomes
 * of the same names in another catalogue. Returns NULL after reporting one that is lacking.
 */
const struct paint *paint_fit(const struct paint *paint, struct tile offset,
                              const struct catalogue *catalogue, struct location location,
                              struct error *error);

/* These return a list with one more stroke, as edits_add_plane() does. */
struct edit *paint_add(struct edit *earlier, struct material material, const struct plane *tiles);
struct edit *paint_add_tile(struct edit *earlier, struct material material, struct tile tile);

/* Adds the strokes that give a map the kinds, the start and the exit of `after`, and no more
 * things. */
struct edit *paint_add_difference(struct edit *earlier, const struct tile_map *before,
                                  const struct tile_map *after);

/*
 * Lays strokes on a map, from the first to the newest. `biomes` are those that the map shows if it
 * has none of its own. A thing goes only on a walkable tile, but a lock brings its door along. No
 * thing goes on the start or the exit.
 */
void paint_lay(struct edit *strokes, const struct grid *grid, const uint8_t *biomes,
               struct tile_map *map);

/* Returns a new plane of the tiles that the strokes give a kind to. */
struct plane paint_tiles(const struct edit *strokes, const struct grid *grid);

#endif
