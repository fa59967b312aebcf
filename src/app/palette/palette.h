/* The glyphs and colours that the screen and the exports share. */
#ifndef HEXCAVE_PALETTE_PALETTE_H
#define HEXCAVE_PALETTE_PALETTE_H

#include "base/colour.h"
#include "world/layer.h"

enum { GLYPH_START = '<', GLYPH_EXIT = '>', GLYPH_TREASURE = '$', GLYPH_PLAYER = '@' };

/* Every colour here is one of the 256 that terminals have, so none shifts on the way there. */
enum {
    COLOUR_VOID = 0x080808, /* around the map */
    COLOUR_GROUND = 0x121212,
    COLOUR_TUNNEL = 0xD7AF5F,
    COLOUR_TUNNEL_GROUND = 0x262626,
    COLOUR_START = 0x87FFAF,
    COLOUR_GOAL = 0xFFD700,
    COLOUR_PLAYER = 0xFFFFFF,
    COLOUR_PLAYER_GROUND = 0xD700AF, /* like no biome */
};

enum { PALETTE_BANDS = 4 };

struct look {
    char glyph;
    colour ink, paper;
};

/* The band, 0 the lowest, of a height on that layer. */
int palette_band(const struct layer *layer, int height);

/* A wall is filled with its biome's colour, shaded by band. */
struct look palette_terrain(enum terrain terrain, enum biome biome, int band);

/* GLYPH_START, GLYPH_EXIT or GLYPH_TREASURE if the tile is that; otherwise 0. */
char palette_landmark(const struct layer *layer, struct tile tile);

/* A tile's terrain with any landmark on it. */
struct look palette_tile(const struct layer *layer, struct tile tile);

#endif
