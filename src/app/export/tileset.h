/* The tileset: the picture of tiles that comes with a Tiled map. */
#ifndef HEXCAVE_EXPORT_TILESET_H
#define HEXCAVE_EXPORT_TILESET_H

#include "formats/output.h"

/*
 * The picture has a column for each biome. It begins with a row each for wall, floor and tunnel,
 * then has a grey tile for each height from 0, and ends with a row for each other kind of tile, if
 * the map has any of those. The numbers of the first tiles are documented, and so cannot move.
 */
enum {
    TILESET_COLUMNS = BIOMES,
    TILESET_FIRST_KINDS = TILE_TUNNEL + 1,
    TILESET_FIRST_HEIGHT = TILESET_COLUMNS * TILESET_FIRST_KINDS,
};

struct tileset {
    struct point tile; /* its size in pixels; a hexagon's side is half of the longer */
    int tallest;       /* the last height that has a tile */
    int kinds;         /* how many kinds of tile have a row */
    int rows;
};

/* Returns the row of the picture that has a kind of tile. */
int tileset_row(const struct tileset *tileset, enum tile_kind kind);

struct tileset tileset_plan(const struct output *output);

/* Returns the tileset's path, such as cave-tiles.png for cave.tmx. The caller frees it. */
char *tileset_path(const char *path);

bool tileset_write(const struct output *output, FILE *stream, struct error *error);

#endif
