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

enum { TILE_RAMP_STEPS = 5 };

/* The colours of a kind of tile, for each class of terminal. */
struct tile_colours {
    /* In true colour: its glyph, and its background at the edge of an area and deep inside one. */
    colour ink, edge, deep;

    /* In 256 colours: those of the 256 that may stand for the three above, from dark to light. */
    colour ramp[TILE_RAMP_STEPS];

    /* In 8 or 16 colours: its glyph and its background. */
    colour basic_ink, basic_paper;
};

struct tile_kind_info {
    const char *name;
    char glyph;
    bool walkable;
    bool opaque;
    bool glows;                  /* it lights the tiles around it */
    enum tile_kind crossing;     /* what an unwalkable tile becomes when a way is made through it */
    struct tile_colours colours; /* wall and floor take their biome's colours instead */
};

extern const struct tile_kind_info tile_kinds[TILE_KINDS];

/* These glyphs are shown on top of a tile. No kind of tile may use them. */
enum { GLYPH_START = '<', GLYPH_EXIT = '>', GLYPH_TREASURE = '$', GLYPH_PLAYER = '@' };

/* Each returns the kind with that glyph or name, or TILE_KINDS if there is none. */
enum tile_kind tile_kind_by_glyph(uint32_t glyph);
enum tile_kind tile_kind_by_name(const char *name);

#endif
