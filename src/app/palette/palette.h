/* The colours that the screen and the exports share. Each kind of tile has its own in its row. */
#ifndef HEXCAVE_PALETTE_PALETTE_H
#define HEXCAVE_PALETTE_PALETTE_H

#include "base/colour.h"
#include "world/layer.h"

/* Every colour here is one of the 256 that terminals have, so none shifts on the way there. */
enum {
    COLOUR_VOID = 0x080808, /* around the map */
    COLOUR_GROUND = 0x121212,
    COLOUR_THING = 0xFFFFAF,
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

/* Returns the band of colour for a height on that layer. The lowest is 0. */
int palette_band(const struct layer *layer, int height);

/* A wall is filled with its biome's colour, shaded by band. */
struct look palette_terrain(enum tile_kind kind, enum biome biome, int band);

#endif
