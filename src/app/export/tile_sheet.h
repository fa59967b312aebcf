/* The tilesets that hexcave itself draws: the plain one of a Tiled map, and the starter set. */
#ifndef HEXCAVE_EXPORT_TILE_SHEET_H
#define HEXCAVE_EXPORT_TILE_SHEET_H

#include "export/tileset.h"

struct sheet {
    const struct grid *grid;
    const struct catalogue *catalogue;
    struct tile_frame frame;
    struct point corners[MOST_SIDES]; /* from a cell's centre; each follows its side */
    int columns, rows, tallest;
    LIST_OF(struct tile_traits) tiles; /* by id; they fill the rows. Free the items. */
};

/*
 * The plain set has a column for each built-in biome. It begins with a row each for wall, floor and
 * tunnel, and a grey tile for each height from 0. Those numbers are documented, and so cannot move.
 * Any other kinds and biomes that the map needs follow.
 */
enum { SHEET_FIRST_HEIGHT = BUILTIN_BIOMES * (TILE_TUNNEL + 1) };
struct sheet sheet_plain(const struct output *output);

/* The starter set has every mask of each wall and pool, for the user to paint over. */
struct sheet sheet_starter(const struct output *output);

/* Each returns the path of the picture that goes with a map or a .tsx. The caller frees it. */
char *sheet_plain_path(const char *path);
char *sheet_starter_path(const char *path);

/* Each writes that picture. */
bool sheet_write_plain(const struct output *output, FILE *stream, struct error *error);
bool sheet_write_starter(const struct output *output, FILE *stream, struct error *error);

#endif
