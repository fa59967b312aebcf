#include "views/3d/block.h"

enum { ROUTE_TINT = 0xD7AF00, INVISIBLE_BRIGHTNESS = 10 };

/* Noise crowds around its middle, so this curve keeps most walls at eye level, and peaks tall. */
static double rise(const struct layer *layer, double height)
{
    double share = MIN(height / layer->settings->scenery.landscape.height, 1);
    return (BLOCK_HIGHEST_WALL - BLOCK_LOWEST_WALL) * share * (1 + 2 * share) / 3;
}

/* A little unevenness, less than one step of height, sets each column off from the next. */
static double rock_height(const struct layer *layer, struct tile tile)
{
    double uneven = 0.45 * block_noise(tile.row, -tile.col) - 0.5;
    return rise(layer, layer->scenery->relief[grid_slot(&layer->grid, tile)] + uneven);
}

double block_top(const struct scene *scene, struct tile tile)
{
    /* How far a tile that is like each built-in kind lies above the floor around it. */
    static const double levels[BUILTIN_KINDS] = {[TILE_SHALLOWS] = -0.06,
                                                 [TILE_BRIDGE] = 0.05,
                                                 [TILE_WATER] = -0.14,
                                                 [TILE_LAVA] = -0.14,
                                                 [TILE_CHASM] = -1.6};
    const struct layer *layer = scene->layer;
    const struct kind_row *kind = scene_row(scene, tile);
    if (form_of(kind) == FORM_ROCK) /* What can be seen across is low enough to be seen over. */
        return BLOCK_LOWEST_WALL + (kind->opaque ? rock_height(layer, tile)
                                                 : 0.25 + 0.2 * block_noise(tile.col, tile.row));
    /* Pools are level, and raw floor that joining has filled in has no height of its own. */
    bool level = layer->settings->scenery.landscape.floor == FLOOR_FLAT || !kind->walkable ||
                 tile_map_is_wall(&layer->map, tile);
    return levels[kind->like] + (level ? 0 : rise(layer, layer_height(layer, tile)));
}

/*
 * Wall is darker and greyer than any ground. Among 256 colours only the greys have shades enough to
 * show its form.
 */
static colour stone_of(const struct scene *scene, const struct block *block, struct tile tile)
{
    if (block->wall && block->surface.kind != TILE_WALL)
        return colour_scale(block->surface.ink, 176);
    colour stone = palette_stone(scene->layer->map.catalogue, layer_biome(scene->layer, tile));
    return colour_scale(shade_saturate(stone, scene->colours == 256 ? 0 : 72), 168);
}

static struct block block_at(const struct scene *scene, struct tile tile)
{
    struct block block = {.surface = scene_surface(scene, tile),
                          .light = scene_light(scene, tile),
                          .top = block_top(scene, tile),
                          .roof = 1.1 + 0.55 * rock_height(scene->layer, tile) +
                                  0.12 * block_noise(-tile.row, tile.col),
                          .grain = block_noise(tile.col, tile.row)};
    block.lighting = torch_lighting(scene->torch, block.light);
    block.wall = block.surface.form == FORM_ROCK;
    block.stone = stone_of(scene, &block, tile);
    block.lighting.glow_colour = block.surface.glow_colour;
    if (block.light == TORCH_UNSEEN)
        return block;

    block.tint = scene_overlay_colour(scene, tile);
    if (block.wall)
        return block;
    struct feature feature = scene_feature(scene, tile);
    bool landmark = feature_is_landmark(feature);
    block.marked = landmark || (scene->route && plane_get(scene->route, tile));
    if (block.marked)
        block.tint = landmark ? feature.colour : ROUTE_TINT;
    return block;
}

enum { KEPT_BLOCKS = 256 };

struct blocks {
    const struct scene *scene;
    struct tile tiles[KEPT_BLOCKS];
    struct block kept[KEPT_BLOCKS];
};

struct blocks *blocks_make(const struct scene *scene)
{
    struct blocks *blocks = alloc_array(1, sizeof *blocks);
    blocks->scene = scene;
    for (int i = 0; i < COUNT_OF(blocks->tiles); i++)
        blocks->tiles[i] = NO_TILE;
    return blocks;
}

const struct block *blocks_at(struct blocks *blocks, struct tile tile)
{
    int slot = (tile.row * 23 + tile.col) % KEPT_BLOCKS;
    if (!tile_same(blocks->tiles[slot], tile))
        blocks->kept[slot] = block_at(blocks->scene, blocks->tiles[slot] = tile);
    return &blocks->kept[slot];
}

struct pixel block_shade(const struct scene *scene, const struct block *block, colour base,
                         const struct lighting *lighting)
{
    base = block->tint ? block->tint : base;
    colour lit = palette_light(base, lighting);
    int brightness = colour_brightness(lit);
    struct pixel pixel = {
        lit, brightness < INVISIBLE_BRIGHTNESS ? 0 : (float)brightness * (1.0F / 150), 0};
    if (scene->colours > 256)
        pixel.colour &= 0xFCFCFC; /* Fewer shades take fewer colour pairs, and fewer bytes. */
    else if (scene->colours == 256)
        pixel.colour = shade_fit(base, brightness, 256);
    else
        pixel.colour = shade_basic(block->tint ? block->tint : block->surface.colour);
    return pixel;
}
