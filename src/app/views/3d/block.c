#include "views/3d/block.h"

#include "base/rng.h"
#include "palette/palette.h"
#include "views/torch.h"

#define DARK 0.06 /* less light than this shows nothing */

static const struct ramp walls[BIOMES] = {
    [BIOME_LAVA] = {{0x080808, 0x1C1C1C, 0x5F0000, 0x870000, 0xAF0000, 0xD70000, 0xD75F00, 0xFF8700,
                     0xFFAF5F, 0xFFD7AF},
                    0.1,
                    1.2},
    [BIOME_WATER] = {{0x080808, 0x1C1C1C, 0x00005F, 0x005F87, 0x005FAF, 0x0087D7, 0x00AFFF,
                      0x5FD7FF, 0xAFFFFF, 0xD7FFFF},
                     0.15,
                     1.3},
    [BIOME_MOSS] = {{0x080808, 0x1C1C1C, 0x262626, 0x005F00, 0x008700, 0x5FAF00, 0x87D700, 0xAFD75F,
                     0xD7FF87, 0xFFFFD7},
                    0.15,
                    1.3},
    [BIOME_ICE] = {{0x080808, 0x1C1C1C, 0x3A3A3A, 0x5F5F87, 0x5F87AF, 0x87AFD7, 0xAFD7FF, 0xAFD7FF,
                    0xD7FFFF, 0xFFFFFF},
                   0.1,
                   1.2},
    [BIOME_ROCK] = {{0x080808, 0x1C1C1C, 0x303030, 0x444444, 0x626262, 0x808080, 0x9E9E9E, 0xBCBCBC,
                     0xDADADA, 0xEEEEEE},
                    0.1,
                    1.2},
};

static const struct ramp ground = {{0x080808, 0x121212, 0x262626, 0x3A3A3A, 0x4E4E4E, 0x875F5F,
                                    0xAF875F, 0xD7AF87, 0xFFD7AF, 0xFFFFD7},
                                   0,
                                   0.25};
static const struct ramp tunnel = {{0x080808, 0x121212, 0x262626, 0x3A3A3A, 0x4E4E4E, 0x875F00,
                                    0xAF5F00, 0xD7875F, 0xFFAF5F, 0xFFD787},
                                   0,
                                   0.4};
static const struct ramp route = {{0x005F5F, 0x005F5F, 0x008787, 0x008787, 0x00AFAF, 0x00AFAF,
                                   0x00D7D7, 0x5FFFFF, 0xAFFFFF, 0xFFFFFF},
                                  0.5,
                                  0.8};

const struct ramp block_gold = {{0x5F5F00, 0x875F00, 0xAF8700, 0xD78700, 0xD7AF00, 0xFFAF00,
                                 COLOUR_GOAL, 0xFFFF5F, 0xFFFFAF, 0xFFFFFF},
                                0.5,
                                1};
const struct ramp block_mint = {{0x005F5F, 0x00875F, 0x00875F, 0x00AF5F, 0x00AF87, 0x5FD787,
                                 COLOUR_START, 0xAFFFD7, 0xD7FFD7, 0xFFFFFF},
                                0.4,
                                0.8};

double block_noise(int a, int b)
{
    struct rng rng = {(uint64_t)(uint32_t)a << 32 | (uint32_t)b};
    return rng_below(&rng, 2001) / 1000.0 - 1;
}

/* Noise crowds around its middle, so this keeps most walls at eye level and lets peaks tower. */
static double rise(const struct layer *layer, double height)
{
    double share = MIN(height / layer->settings->scenery.landscape.height, 1);
    return (BLOCK_HIGHEST_WALL - BLOCK_LOWEST_WALL) * share * (1 + 2 * share) / 3;
}

double block_top(const struct scene *scene, struct tile tile)
{
    const struct layer *layer = scene->layer;
    if (scene_is_wall(scene, tile)) {
        /* Less than a step of unevenness sets each column off from the next. */
        double uneven = 0.45 * block_noise(tile.row, -tile.col) - 0.5;
        return BLOCK_LOWEST_WALL +
               rise(layer, layer->scenery->relief[grid_slot(&layer->grid, tile)] + uneven);
    }
    /* Raw floor that joining filled in has no height of its own. */
    return tile_map_is_wall(&layer->map, tile) ? 0 : rise(layer, layer_height(layer, tile));
}

static const struct ramp *mark_at(const struct scene *scene, struct tile tile)
{
    char landmark = layer_landmark(scene->layer, tile);
    if (landmark)
        return landmark == GLYPH_START ? &block_mint : &block_gold;
    return scene->route && plane_get(scene->route, tile) ? &route : NULL;
}

struct block block_at(const struct scene *scene, struct tile tile)
{
    const struct layer *layer = scene->layer;
    struct block block = {.light = torch_light(scene->torch, layer, tile),
                          .wall = scene_is_wall(scene, tile),
                          .grain = block_noise(tile.col, tile.row)};
    block.ramp = block.wall || block.light == TORCH_UNSEEN ? NULL : mark_at(scene, tile);
    block.marked = block.ramp != NULL;
    if (block.marked)
        return block;

    enum tile_kind kind = scene_kind(scene, tile);
    if (block.wall)
        block.ramp = &walls[layer_biome(layer, tile)];
    else
        block.ramp = kind == TILE_TUNNEL ? &tunnel : &ground;
    if (kind > TILE_TUNNEL) /* these have no ramp of their own, so they take their row's colour */
        block.tint = tile_kinds[kind].paper;
    if (scene->overlay) {
        struct scene unlit = *scene;
        unlit.torch = NULL;
        colour overlaid = scene_ground(&unlit, tile).style.paper;
        unlit.overlay = NULL;
        if (overlaid != scene_ground(&unlit, tile).style.paper)
            block.tint = overlaid;
    }
    return block;
}

/* An overlay's colour is a reading, so light changes it as little as will show the form. */
static colour shade_tint(colour tint, double light)
{
    if (tint == 0x010101U * (colour)colour_red(tint))
        return 0x010101U * (colour)MIN(colour_red(tint) * (0.3 + 2.2 * light), 0xEE);
    return light > 0.35 ? tint : colour_mix(0, tint, 180);
}

struct pixel block_shade(const struct block *block, const struct raster *raster, double light)
{
    struct pixel pixel = raster_shade(raster, block->ramp, light);
    if (light < DARK)
        pixel.cover = 0;
    else if (block->tint)
        pixel.colour = shade_tint(block->tint, light);
    return pixel;
}
