/*
 * The one palette of every view and picture. A tile's look is made in two steps: palette_tile()
 * gives its surface, from its kind, biome, height and surroundings, and palette_look() lights that
 * and fits it to the colours that a terminal has.
 */
#ifndef HEXCAVE_PALETTE_PALETTE_H
#define HEXCAVE_PALETTE_PALETTE_H

#include "base/colour.h"
#include "palette/light.h"
#include "world/layer.h"

/* These are all among a terminal's 256 colours, so they are the same everywhere. */
enum {
    COLOUR_VOID = 0x080808, /* around the map, and where nothing has been seen */
    COLOUR_GROUND = 0x121212,
    COLOUR_START = 0x87FFAF,
    COLOUR_GOAL = 0xFFD700,
    COLOUR_ROUTE = 0xFFFF87,
    COLOUR_PLAYER = 0xFFFFFF,
    COLOUR_PLAYER_GROUND = 0xD700AF, /* unlike any tile */
};

/* The light that falls on a surface. */
struct lighting {
    int ambient;     /* white light, of which LIGHTING_USUAL shows each colour as it is */
    int torch;       /* the player's warm light, on the same scale */
    int glow;        /* the light of lava, up to LIGHT_FULL_GLOW */
    bool remembered; /* the tile is out of sight, and is shown as a dim, cold memory */
};

enum { LIGHTING_USUAL = 256 };

/* What a tile looks like before it is lit. */
struct surface {
    enum tile_kind kind;
    const struct tile_colours *colours;
    colour ink, paper; /* in true colour */
    int grain;         /* a slight change of brightness, in 256ths, that is the tile's own */
    bool raised;       /* it has a height, which its brightness shows */
    int depth, glow;   /* as in struct surroundings */
};

/* The colours of a tile's glyph and of its background. */
struct look {
    colour ink, paper;
};

const struct tile_colours *palette_colours(enum tile_kind kind, enum biome biome);

/*
 * Returns the surface of a kind of tile. `rise` runs from 0 for the lowest to 256 for the highest.
 */
struct surface palette_surface(struct surroundings around, enum biome biome, int rise);

/* Returns the surface of a tile of a layer. A layer without scenery is shown as level rock. */
struct surface palette_tile(const struct layer *layer, struct tile tile,
                            struct surroundings around);

/*
 * Lights one colour of a surface, and fits it to `colours`, which is as in struct canvas. Below
 * true colour, the result is on the surface's own ramp, so that dimming never changes its hue.
 */
colour palette_shade(const struct tile_colours *palette, colour base, struct lighting lighting,
                     int colours);

/* Lights a surface, with its own glow added to `lighting`, and fits it to `colours`. */
struct look palette_look(const struct surface *surface, struct lighting lighting, int colours);

/* Returns black or white, whichever reads better on a background. */
static inline colour palette_contrast(colour paper)
{
    return colour_brightness(paper) < 110 ? 0xEEEEEE : 0x000000;
}

#endif
