/*
 * The kinds of tile. Each is one name here and one row of the table in tile_kind.c, from which the
 * screen, the exports, layouts and saved maps take all that they know about it.
 */
#ifndef HEXCAVE_TILES_TILE_KIND_H
#define HEXCAVE_TILES_TILE_KIND_H

#include <stdbool.h>

#include "base/colour.h"

enum tile_kind {
    TILE_WALL,
    TILE_FLOOR,
    TILE_TUNNEL,
    TILE_SHALLOWS,
    TILE_BRIDGE,
    TILE_WATER,
    TILE_LAVA,
    TILE_CHASM,
    TILE_DOOR,
    TILE_KINDS,
};

struct tile_kind_info {
    char glyph;
    const char *name;
    colour ink, paper; /* a wall takes its biome's colours instead */
    bool walkable;
    bool opaque;
    enum tile_kind crossing; /* what an unwalkable tile becomes when a way is made through it */
};

extern const struct tile_kind_info tile_kinds[TILE_KINDS];

/* These glyphs are shown on top of a tile. No kind of tile may use them. */
enum { GLYPH_START = '<', GLYPH_EXIT = '>', GLYPH_TREASURE = '$', GLYPH_PLAYER = '@' };

/* Each returns the kind with that glyph or name, or TILE_KINDS if there is none. */
enum tile_kind tile_kind_by_glyph(uint32_t glyph);
enum tile_kind tile_kind_by_name(const char *name);

#endif
