/* The picture of tiles that a Tiled map is drawn with. */
#ifndef HEXCAVE_EXPORT_TILESET_H
#define HEXCAVE_EXPORT_TILESET_H

#include "formats/output.h"

/* A row of biomes for each of these terrains, then a grey tile for each height from 0. */
#define TILESET_TERRAINS "#.,"
enum {
    TILESET_COLUMNS = BIOMES,
    TILESET_FIRST_HEIGHT = BIOMES * (sizeof TILESET_TERRAINS - 1),
};

struct tileset {
    struct point tile; /* in pixels; a hexagon's side is half of the longer */
    int tallest;       /* the last height that has a tile */
    int rows;
};

struct tileset tileset_plan(const struct output *output);

/* Where a map's picture goes: cave-tiles.png for cave.tmx. The caller frees it. */
char *tileset_path(const char *path);

bool tileset_write(const struct output *output, FILE *stream, struct error *error);

#endif
