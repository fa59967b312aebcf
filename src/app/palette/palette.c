#include "palette/palette.h"

#include <stdlib.h>

/* clang-format off */
static const struct tile_colours floors[BIOMES] = {
    [BIOME_LAVA]  = {0xC89682, 0x6C4A40, 0x845C4E,
                     {0x5F0000, 0x875F5F, 0xAF8787, 0xD7AFAF, 0xFFD7D7}, BASIC_RED, BASIC_SILVER},
    [BIOME_WATER] = {0x8CC8BE, 0x406A68, 0x52847E,
                     {0x005F5F, 0x5F8787, 0x87AFAF, 0xAFD7D7, 0xD7FFFF}, BASIC_CYAN, BASIC_SILVER},
    [BIOME_MOSS]  = {0xAAD26E, 0x4C6838, 0x608444,
                     {0x005F00, 0x5F875F, 0x87AF5F, 0xAFD787, 0xD7FFAF}, BASIC_GREEN, BASIC_SILVER},
    [BIOME_ICE]   = {0xDCE8FF, 0x64728E, 0x8494B4,
                     {0x5F5F87, 0x8787AF, 0xAFAFD7, 0xD7D7FF, 0xFFFFFF}, BASIC_BLUE, BASIC_SILVER},
    [BIOME_ROCK]  = {0xBEB096, 0x6A6050, 0x867A64,
                     {0x4E4E4E, 0x87875F, 0xAFAF87, 0xD7D7AF, 0xFFFFD7}, BASIC_BLACK, BASIC_SILVER},
};

/* A wall's glyph has the colour of the stone itself. Its background is that stone in the dark. */
static const struct tile_colours walls[BIOMES] = {
    [BIOME_LAVA]  = {0xC8604A, 0x301816, 0x0A0808,
                     {0x5F0000, 0x875F5F, 0xAF5F5F, 0xD7875F, 0xFFAF87}, BASIC_RED, BASIC_BLACK},
    [BIOME_WATER] = {0x4AA0AA, 0x12262C, 0x08090B,
                     {0x005F5F, 0x008787, 0x5FAFAF, 0x87D7D7, 0xAFFFFF}, BASIC_CYAN, BASIC_BLACK},
    [BIOME_MOSS]  = {0x64A050, 0x162616, 0x080A08,
                     {0x005F00, 0x5F875F, 0x5FAF5F, 0x87D787, 0xAFFFAF}, BASIC_GREEN, BASIC_BLACK},
    [BIOME_ICE]   = {0x96A8E0, 0x1E243C, 0x08090C,
                     {0x5F5F87, 0x8787AF, 0x87AFD7, 0xAFD7FF, 0xD7FFFF}, BASIC_BLUE, BASIC_BLACK},
    [BIOME_ROCK]  = {0x968E82, 0x262422, 0x090909,
                     {0x585858, 0x767676, 0x949494, 0xB2B2B2, 0xDADADA}, BASIC_SILVER, BASIC_BLACK},
};
/* clang-format on */

/* Among 256 colours, these ramps stand in for a surface's own where lava or the torch tints it. */
static const colour ember_ramp[TILE_RAMP_STEPS] = {0x5F0000, 0xAF5F5F, 0xD7875F, 0xFFAF5F,
                                                   0xFFD7AF};
static const colour flame_ramp[TILE_RAMP_STEPS] = {0x875F00, 0xAF875F, 0xD7AF5F, 0xFFD787,
                                                   0xFFFFAF};

enum { EMBER_GLOW = 84, FLAME_TORCH = 170 };

const struct tile_colours *palette_colours(enum tile_kind kind, enum biome biome)
{
    if (kind == TILE_WALL)
        return &walls[biome];
    return kind == TILE_FLOOR ? &floors[biome] : &tile_kinds[kind].colours;
}

/* Rock is brighter where it is higher and where its side shows, and fades with depth. */
static void shade_wall(struct surface *surface, struct surroundings around, int rise)
{
    static const int fading[LIGHT_DEEPEST + 1] = {256, 112, 64, 44};
    int height = 150 + rise * 3 / 4;
    surface->ink = colour_scale(surface->ink, fading[around.depth] * height / 256);
    if (around.faces_south)
        surface->paper = colour_scale(surface->paper, 190 + rise / 4);
    else if (around.depth == 0)
        surface->paper = colour_scale(surface->paper, 150 + rise / 8);
}

struct surface palette_surface(struct surroundings around, enum biome biome, int rise)
{
    static const int inward[LIGHT_DEEPEST + 1] = {0, 160, 224, 256};
    const struct tile_colours *colours = palette_colours(around.kind, biome);
    struct surface surface = {
        .kind = around.kind,
        .colours = colours,
        .ink = colours->ink,
        .paper = colour_mix(colours->edge, colours->deep, inward[around.depth]),
        .raised = rise > 0,
        .depth = around.depth,
        /* Glow hides a colour, so a kind that is known by its colour takes less of it. */
        .glow = around.kind <= TILE_FLOOR ? around.glow : around.glow / 3,
    };
    if (around.kind == TILE_WALL) {
        shade_wall(&surface, around, rise);
    } else if (around.kind == TILE_FLOOR) {
        surface.paper = colour_scale(surface.paper, (around.in_shadow ? 250 : 268) + rise / 2);
    } else if (!tile_kinds[around.kind].walkable) {
        surface.ink = colour_mix(surface.ink, surface.paper, inward[around.depth] / 3);
    }
    return surface;
}

/*
 * Returns -1, 0 or 1. Pairs of tiles along a row agree, which saves bytes on the way to a screen.
 */
static int grain_of(struct tile tile)
{
    struct rng rng = rng_branch_pair((struct rng){0}, (tile.col + tile.row) / 2, tile.row);
    return rng_below(&rng, 3) - 1;
}

struct surface palette_tile(const struct layer *layer, struct tile tile, struct surroundings around)
{
    enum { GRAIN = 7 };
    if (!layer->scenery)
        return palette_surface(around, BIOME_ROCK, around.kind == TILE_WALL ? 128 : 0);

    const struct scenery_params *params = &layer->settings->scenery;
    int height = 0;
    if (around.kind == TILE_WALL)
        height = layer->scenery->relief[grid_slot(&layer->grid, tile)];
    else if (params->landscape.floor != FLOOR_FLAT && !tile_map_is_wall(&layer->map, tile))
        height = layer_height(layer, tile);
    int rise = MIN(256 * height / params->landscape.height, 256);
    struct surface surface = palette_surface(around, layer_biome(layer, tile), rise);
    if (around.kind != TILE_WALL)
        surface.grain = GRAIN * grain_of(tile);
    return surface;
}

/* Lights one of red, green and blue. `warmth` is how much of it the torch has, in 256ths. */
static int light_part(int part, struct lighting lighting, int warmth)
{
    return MIN(part * (lighting.ambient + lighting.torch * warmth / 256) / 256, 255);
}

static colour illuminate(colour base, struct lighting lighting)
{
    /* Glow draws a colour toward this one, which is dull enough never to be taken for lava. */
    enum { GLOWING = 0xD07A40, USUAL_BRIGHTNESS = 100 };
    int grey = colour_brightness(base);
    if (lighting.remembered)
        base = colour_mix(base, colour_of(grey * 7 / 8, grey, MIN(grey * 11 / 8, 255)), 150);
    colour lit = colour_of(light_part(colour_red(base), lighting, 330),
                           light_part(colour_green(base), lighting, 230),
                           light_part(colour_blue(base), lighting, 90));
    if (!lighting.glow)
        return lit;
    colour glowing = colour_scale(GLOWING, MIN(30 + 210 * grey / USUAL_BRIGHTNESS, 400));
    return colour_mix(lit, glowing, MIN(lighting.glow * 5 / 4, 200));
}

/* Among the 256 colours, greys run from 8 to 238 in steps of 10. */
static colour nearest_grey(int brightness)
{
    return 0x010101U * (colour)(CLAMP(brightness - 3, 0, 230) / 10 * 10 + 8);
}

/*
 * Returns the step of a ramp that is nearest in brightness, or a grey where the ramp is too light.
 */
static colour fit_to_ramp(const colour ramp[TILE_RAMP_STEPS], colour wanted)
{
    /* The 256 have no dark tints, so a colour that is not dark is rounded up to keep its tint. */
    int brightness = colour_brightness(wanted), raised = brightness * 9 / 8 + 6;
    if (colour_strongest(wanted) < colour_strongest(ramp[0]) * 5 / 8)
        return nearest_grey(brightness);
    if (ramp[1] == nearest_grey(colour_red(ramp[1]))) /* A ramp of greys may use all the others. */
        return nearest_grey(raised);
    colour nearest = ramp[0];
    for (int i = 1; i < TILE_RAMP_STEPS; i++)
        if (abs(colour_brightness(ramp[i]) - raised) < abs(colour_brightness(nearest) - raised))
            nearest = ramp[i];
    return nearest;
}

colour palette_shade(const struct tile_colours *palette, colour base, struct lighting lighting,
                     int colours)
{
    colour lit = illuminate(base, lighting);
    if (colours > 256)
        return lit;
    bool warm = colour_red(lit) > colour_blue(lit) * 3 / 2 &&
                colour_red(lit) >= colour_green(lit) && palette != &tile_kinds[TILE_LAVA].colours;
    if (warm && lighting.glow >= EMBER_GLOW)
        return fit_to_ramp(ember_ramp, lit);
    return fit_to_ramp(warm && lighting.torch >= FLAME_TORCH ? flame_ramp : palette->ramp, lit);
}

/* A basic colour has no shades, so only what is deep in rock or out of sight is dimmed. */
static struct look basic_look(const struct surface *surface, struct lighting lighting, int colours)
{
    struct look look = {surface->colours->basic_ink, surface->colours->basic_paper};
    bool wall = surface->kind == TILE_WALL;
    if (lighting.remembered && look.paper != BASIC_BLACK)
        return (struct look){look.paper, BASIC_BLACK};
    if (colours < 16)
        return look;
    if (wall && (surface->depth > 0 || lighting.remembered))
        look.ink = BASIC_GREY;
    else if (surface->kind == TILE_FLOOR)
        look = (struct look){look.ink ? colour_scale(look.ink, 512) : BASIC_SILVER, BASIC_GREY};
    return look;
}

struct look palette_look(const struct surface *surface, struct lighting lighting, int colours)
{
    if (colours < 256)
        return basic_look(surface, lighting, colours);

    /* Glow comes in steps, so that neighbours share colours and a frame takes fewer bytes. */
    lighting.glow = surface->glow / 12 * 12 / (lighting.remembered ? 3 : 1);
    if (tile_kinds[surface->kind].glows)
        lighting = (struct lighting){.ambient = lighting.remembered ? 160 : LIGHTING_USUAL};
    colour ink = surface->ink, paper = surface->paper;
    if (colours > 256) {
        ink = colour_scale(ink, 240 + 4 * surface->grain);
        paper = colour_scale(paper, 256 + surface->grain);
    } else if (surface->kind == TILE_WALL) {
        /* The 256 are too coarse for soft shadows: floor has one shade, and rock one by depth. */
        paper = surface->depth ? COLOUR_VOID : colour_scale(surface->colours->edge, 160);
        ink = surface->depth ? 0x010101U * (colour)(surface->depth > 1 ? 38 : 58) : ink;
        lighting.glow = surface->depth ? 0 : lighting.glow;
    } else if (tile_kinds[surface->kind].walkable && !surface->raised) {
        paper = colour_mix(surface->colours->edge, surface->colours->deep, 128);
    }
    return (struct look){palette_shade(surface->colours, ink, lighting, colours),
                         palette_shade(surface->colours, paper, lighting, colours)};
}
