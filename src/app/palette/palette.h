/*
 * The one palette of every view and picture. A tile's look is made in two steps: palette_tile()
 * gives its surface, from its kind, biome, height and surroundings, and palette_look() lights that
 * and fits it to the colours that a terminal has. Every shade comes from the one colour of the kind
 * or of the biome. At each depth of colour rock is dark, ground is muted and pools are vivid.
 */
#ifndef HEXCAVE_PALETTE_PALETTE_H
#define HEXCAVE_PALETTE_PALETTE_H

#include "palette/light.h"
#include "palette/shade.h"
#include "world/layer.h"

/* These are all among a terminal's 256 colours, so they are the same everywhere. */
enum {
    COLOUR_VOID = 0x080808, /* around the map, and where nothing has been seen */
    COLOUR_GROUND = 0x121212,
    COLOUR_START = 0x87FFAF,
    COLOUR_GOAL = 0xFFD700,
    COLOUR_ROUTE = 0xFFFF87,
    COLOUR_CURSOR = 0xFFFFFF,
    COLOUR_PLAYER = 0xFFFFFF,
    COLOUR_PLAYER_GROUND = 0xD700AF, /* unlike any tile */
};

/* The light that falls on a surface. */
struct lighting {
    int ambient; /* white light, of which LIGHTING_USUAL shows each colour as it is */
    int torch;   /* the player's warm light, on the same scale */
    int glow;    /* the light of what glows nearby, up to LIGHT_FULL_GLOW */
    colour glow_colour;
    bool remembered; /* the tile is out of sight, and is shown as a dim, cold memory */
};

enum { LIGHTING_USUAL = 256 };

#define DAYLIGHT ((struct lighting){.ambient = LIGHTING_USUAL})

/* What a tile looks like before it is lit. */
struct surface {
    enum tile_kind kind;
    const struct kind_row *row;
    enum tile_form form;
    colour colour;     /* of what it is made of */
    colour ink, paper; /* of its glyph and its background, in true colour */
    int grain;         /* a slight change of brightness, in 256ths, that is the tile's own */
    int depth, glow;   /* as in struct surroundings */
    colour glow_colour;
};

/* The colours of a tile's glyph and of its background. */
struct look {
    colour ink, paper;
};

/* Returns the colour of a kind or, if it has none, of the biome. */
colour palette_colour(const struct catalogue *catalogue, enum tile_kind kind, enum biome biome);

/* Returns the colour of a biome's walls, where they are fully lit. */
colour palette_stone(const struct catalogue *catalogue, enum biome biome);

/*
 * Returns the surface of a kind of tile. `rise` runs from 0 for the lowest to 256 for the highest.
 */
struct surface palette_kind(const struct catalogue *catalogue, struct surroundings around,
                            enum biome biome, int rise);

/* Returns the surface of a tile of a layer. A layer without scenery is shown as level rock. */
struct surface palette_tile(const struct layer *layer, struct tile tile,
                            struct surroundings around);

/* Returns a true colour as it looks under that lighting. */
colour palette_light(colour base, const struct lighting *lighting);

/* Lights a surface, with its own glow added to `lighting`, and fits it to `colours`. */
struct look palette_look(const struct surface *surface, struct lighting lighting, int colours);

/* Returns a bit for each biome that covers enough of a layer to be listed in a legend. */
uint64_t palette_biomes_present(const struct layer *layer);

/* Returns the look of a kind on its own, as a legend shows it. */
struct look palette_sample(const struct catalogue *catalogue, enum tile_kind kind, enum biome biome,
                           int colours);

/* Returns the one true colour that stands for a surface and its glyph under that lighting. */
colour palette_face(const struct surface *surface, struct lighting lighting);

#endif
