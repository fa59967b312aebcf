#include "palette/palette.h"

/* These are brightnesses. Ground is never so dark that it could be taken for rock. */
enum { DARKEST_GROUND = 100, LIGHTEST_GROUND = 176, DARKEST_POOL = 36 };
enum { STONE = 140, ROCK_EDGE = 32, ROCK_DEEP = 9 };

/* How far a colour has gone from that of an area's edge to that of its inside, by depth. */
static const int inward[LIGHT_DEEPEST + 1] = {0, 160, 224, 256};

colour palette_colour(const struct catalogue *catalogue, enum tile_kind kind, enum biome biome)
{
    const struct kind_row *row = &catalogue->kinds[kind];
    /* A hidden kind is only ever drawn once it is found, and must then stand out from the floor. */
    colour own = row->hidden && row->colour == BIOME_COLOUR ? catalogue->kinds[row->like].colour
                                                            : row->colour;
    return own == BIOME_COLOUR ? catalogue->biomes[biome].colour : own;
}

colour palette_stone(const struct catalogue *catalogue, enum biome biome)
{
    return shade_at(shade_saturate(palette_colour(catalogue, TILE_WALL, biome), 350), STONE);
}

/* Anything solid but wall itself is dark too, but its glyph is bright wherever it lies. */
static void colour_solid(struct surface *surface)
{
    surface->ink = shade_at(surface->colour, MAX(colour_brightness(surface->colour), 168));
    surface->paper = shade_at(surface->colour, 46);
}

/* Wall is dark, and its glyph has the stone's colour: brighter if it is high, and fading inward. */
static void colour_wall(struct surface *surface, struct surroundings around, int rise)
{
    static const int fading[LIGHT_DEEPEST + 1] = {256, 112, 64, 44};
    colour stone = surface->colour;
    int edge = ROCK_EDGE * (around.faces_south ? 190 + rise / 4 : 150 + rise / 8) / 256;
    int inside = ROCK_EDGE - (ROCK_EDGE - ROCK_DEEP) * inward[around.depth] / 256;
    surface->ink = colour_scale(stone, fading[around.depth] * (150 + rise * 3 / 4) / 256);
    surface->paper = colour_scale(stone, 256 * (around.depth ? inside : edge) / STONE);
}

/* Ground is never as vivid as a pool. It is lighter away from the walls, and where it is high. */
static void colour_ground(struct surface *surface, struct surroundings around, int rise)
{
    int brightness = CLAMP(colour_brightness(surface->colour), DARKEST_GROUND, LIGHTEST_GROUND);
    colour ground = surface->colour = shade_mute(shade_at(surface->colour, brightness),
                                                 surface->row->like == TILE_FLOOR ? 104 : 136);
    bool dark_ink = surface->kind != TILE_FLOOR && brightness > 136;
    surface->ink = shade_at(ground, dark_ink ? 48 : brightness + 80);
    surface->paper = ground;
    if (surface->kind == TILE_FLOOR)
        surface->paper = colour_scale(ground, (around.in_shadow ? 200 : 214) +
                                                  inward[around.depth] / 5 + rise / 2);
}

/* A pool darkens as it deepens, unless it glows. */
static void colour_pool(struct surface *surface, struct surroundings around)
{
    bool glows = surface->row->glows;
    surface->colour =
        shade_at(surface->colour, MAX(colour_brightness(surface->colour), DARKEST_POOL));
    colour deep = colour_scale(surface->colour, glows ? 490 : 160);
    surface->paper = colour_mix(surface->colour, deep, inward[around.depth]);
    int brightness = colour_brightness(glows ? surface->paper : surface->colour);
    surface->ink = shade_at(surface->colour, brightness > (glows ? 190 : 150) ? brightness - 104
                                             : glows                          ? 240
                                                                              : brightness + 84);
}

struct surface palette_kind(const struct catalogue *catalogue, struct surroundings around,
                            enum biome biome, int rise)
{
    struct surface surface = {
        .kind = around.kind,
        .row = &catalogue->kinds[around.kind],
        .form = form_of(&catalogue->kinds[around.kind]),
        .colour = around.kind == TILE_WALL ? palette_stone(catalogue, biome)
                                           : palette_colour(catalogue, around.kind, biome),
        .depth = around.depth,
        /* Glow hides a colour, so a kind that is known by its colour takes less of it. */
        .glow = around.kind == TILE_FLOOR  ? around.glow
                : around.kind == TILE_WALL ? around.glow * 2 / 3
                                           : around.glow / 3,
        .glow_colour = around.glow ? palette_colour(catalogue, around.glowing, biome) : 0,
    };
    if (around.kind == TILE_WALL)
        colour_wall(&surface, around, rise);
    else if (surface.form == FORM_ROCK)
        colour_solid(&surface);
    else if (surface.form == FORM_GROUND)
        colour_ground(&surface, around, rise);
    else
        colour_pool(&surface, around);
    return surface;
}

/* Returns -1, 0 or 1. Pairs of tiles in a row agree, which saves bytes on the way to a screen. */
static int grain_of(struct tile tile)
{
    struct rng rng = rng_branch_pair((struct rng){0}, (tile.col + tile.row) / 2, tile.row);
    return rng_below(&rng, 3) - 1;
}

struct surface palette_tile(const struct layer *layer, struct tile tile, struct surroundings around)
{
    enum { GRAIN = 7 };
    if (!layer->scenery)
        return palette_kind(layer->map.catalogue, around, BIOME_ROCK,
                            around.kind == TILE_WALL ? 128 : 0);

    const struct scenery_params *params = &layer->settings->scenery;
    int height = 0;
    if (around.kind == TILE_WALL)
        height = layer->scenery->relief[grid_slot(&layer->grid, tile)];
    else if (params->landscape.floor != FLOOR_FLAT && !tile_map_is_wall(&layer->map, tile))
        height = layer_height(layer, tile);
    int rise = MIN(256 * height / params->landscape.height, 256);
    struct surface surface =
        palette_kind(layer->map.catalogue, around, layer_biome(layer, tile), rise);
    if (around.kind != TILE_WALL)
        surface.grain = GRAIN * grain_of(tile);
    return surface;
}

/* Lights one of red, green and blue. `warmth` is how much of it the torch has, in 256ths. */
static int light_part(int part, const struct lighting *lighting, int warmth)
{
    return MIN(part * (lighting->ambient + lighting->torch * warmth / 256) / 256, 255);
}

colour palette_light(colour base, const struct lighting *lighting)
{
    int grey = colour_brightness(base);
    if (lighting->remembered)
        base = colour_mix(base, colour_of(grey * 7 / 8, grey, MIN(grey * 11 / 8, 255)), 150);
    colour lit = colour_of(light_part(colour_red(base), lighting, 270),
                           light_part(colour_green(base), lighting, 235),
                           light_part(colour_blue(base), lighting, 150));
    if (!lighting->glow)
        return lit;
    /* What is lit stays far duller than what glows, so that neither is taken for the other. */
    colour glowing = shade_at(shade_saturate(lighting->glow_colour, 128), 12 + grey * 9 / 8);
    return colour_mix(lit, glowing, MIN(lighting->glow * 3 / 4, 104));
}

static colour lit_among_256(colour base, const struct lighting *lighting)
{
    return shade_fit(base, colour_brightness(palette_light(base, lighting)), 256);
}

/* A basic colour has no shades, so only what is deep in rock or out of sight is dimmed. */
static struct look basic_look(const struct surface *surface, struct lighting lighting, int colours)
{
    colour hue =
        shade_basic(shade_saturate(surface->colour, surface->kind == TILE_WALL ? 184 : 256));
    bool floor = surface->row->like == TILE_FLOOR;
    if (surface->form == FORM_ROCK) {
        bool dim = colours == 16 &&
                   ((surface->kind == TILE_WALL && surface->depth > 0) || lighting.remembered);
        return (struct look){dim ? BASIC_GREY : hue, BASIC_BLACK};
    }
    if (floor && lighting.remembered)
        return (struct look){BASIC_SILVER, BASIC_BLACK};
    if (floor && colours == 16)
        return (struct look){hue == BASIC_SILVER ? hue : colour_scale(hue, 512), BASIC_GREY};
    if (floor)
        return (struct look){hue == BASIC_SILVER ? BASIC_BLACK : hue, BASIC_SILVER};
    /* Red says that a tile burns, and yellow that it is a way through. */
    if (hue == (surface->row->walkable ? BASIC_RED : BASIC_YELLOW))
        hue = surface->row->walkable ? BASIC_YELLOW : BASIC_GREEN;
    if (lighting.remembered || colour_brightness(surface->colour) < 48)
        return (struct look){hue, BASIC_BLACK};
    return (struct look){surface->row->walkable || hue == BASIC_SILVER ? BASIC_BLACK : BASIC_WHITE,
                         hue};
}

/*
 * The 256 colours are too coarse for soft shadows and glow, which would pass for other kinds of
 * tile. So ground has one shade, or two where it is high, pools have one, rock is grey behind its
 * glyph, and only glyphs catch a glow.
 */
static struct look coarse_look(const struct surface *surface, struct lighting lighting)
{
    colour ink = surface->ink, paper = surface->paper;
    if (surface->kind == TILE_WALL) {
        paper = surface->depth ? COLOUR_VOID : COLOUR_GROUND;
        ink = surface->depth ? 0x010101U * (colour)(surface->depth > 1 ? 38 : 58) : ink;
    } else if (surface->form == FORM_ROCK) {
        paper = 0x303030;
    } else if (surface->form == FORM_GROUND || !surface->row->glows) {
        bool high = surface->form == FORM_GROUND &&
                    colour_brightness(paper) > colour_brightness(surface->colour) + 16;
        lighting.ambient += high ? lighting.ambient / 3 : 0;
        paper = surface->colour;
    }
    if (surface->glow > LIGHT_FULL_GLOW / 3 && surface->kind <= TILE_FLOOR)
        ink = shade_at(surface->glow_colour, colour_brightness(ink));
    return (struct look){lit_among_256(ink, &lighting), lit_among_256(paper, &lighting)};
}

struct look palette_look(const struct surface *surface, struct lighting lighting, int colours)
{
    if (colours < 256)
        return basic_look(surface, lighting, colours);
    bool glows = surface->row->glows;
    if (glows)
        lighting = (struct lighting){.ambient = lighting.remembered ? 160 : LIGHTING_USUAL};
    if (colours == 256)
        return coarse_look(surface, lighting);

    /* Glow comes in steps, so that neighbours share colours and a frame takes fewer bytes. */
    lighting.glow = glows ? 0 : surface->glow / 12 * 12 / (lighting.remembered ? 3 : 1);
    lighting.glow_colour = surface->glow_colour;
    return (struct look){
        palette_light(colour_scale(surface->ink, 240 + 4 * surface->grain), &lighting),
        palette_light(colour_scale(surface->paper, 256 + surface->grain), &lighting)};
}

uint64_t palette_biomes_present(const struct layer *layer)
{
    enum { MOST_LOOKS = 128 }; /* along each side */
    const struct grid *grid = &layer->grid;
    uint64_t present = 0;
    for (int row = 0; row < grid->height; row += 1 + grid->height / MOST_LOOKS)
        for (int col = 0; col < grid->width; col += 1 + grid->width / MOST_LOOKS)
            present |= UINT64_C(1) << layer_biome(layer, (struct tile){col, row});
    return present;
}

struct look palette_sample(const struct catalogue *catalogue, enum tile_kind kind, enum biome biome,
                           int colours)
{
    struct surface surface = palette_kind(catalogue, (struct surroundings){.kind = (uint8_t)kind},
                                          biome, kind == TILE_WALL ? 128 : 0);
    return palette_look(&surface, DAYLIGHT, colours);
}

colour palette_face(const struct surface *surface, struct lighting lighting)
{
    struct look look = palette_look(surface, lighting, TRUE_COLOUR);
    return colour_mix(look.paper, look.ink, surface->form == FORM_ROCK ? 30 : 22);
}
