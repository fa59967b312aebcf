/* Rays, and the blocks that they meet. */
#include "views/3d/solid.h"

enum { ROUTE_TINT = 0xD7AF00, INVISIBLE_BRIGHTNESS = 10 };

static void find_exit(struct ray *ray)
{
    struct vector local = vector_sum(ray->origin, -1, ray->centre);
    double nearest = INFINITY;
    for (int side = 0; side < ray->grid->facts->side_count; side++) {
        double distance = (0.5 - vector_dot(local, ray->normals[side])) * ray->paces[side];
        if (ray->paces[side] > 0 && distance < nearest) {
            nearest = distance;
            ray->leaving = side;
        }
    }
    ray->exit = MAX(nearest, ray->entry);
}

struct ray ray_start(const struct grid *grid, struct vector origin, struct vector direction)
{
    struct ray ray = {grid, origin, direction, .tile = geometry_locate(grid, origin)};
    ray.centre = geometry_centre(grid, ray.tile);
    for (int side = 0; side < grid->facts->side_count; side++) {
        ray.normals[side] = geometry_normal(grid, side);
        double closing = vector_dot(direction, ray.normals[side]);
        ray.paces[side] = closing > 1e-9 ? 1 / closing : 0;
    }
    find_exit(&ray);
    return ray;
}

void ray_advance(struct ray *ray)
{
    struct vector normal = ray->normals[ray->leaving];
    ray->tile = grid_side(ray->grid, ray->tile, ray->leaving);
    ray->centre = vector_sum(ray->centre, 1, normal);
    ray->face = (struct vector){-normal.x, -normal.y};
    ray->entry = ray->exit;
    find_exit(ray);
}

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

const struct block *blocks_at(struct blocks *blocks, struct tile tile)
{
    int index = (tile.row * 23 + tile.col) % KEPT_BLOCKS;
    int number = 1 + tile.row * GRID_MAX_SIDE + tile.col;
    if (blocks->tiles[index] != number) {
        blocks->kept[index] = block_at(blocks->scene, tile);
        blocks->tiles[index] = number;
    }
    return &blocks->kept[index];
}

struct pixel block_shade(const struct scene *scene, const struct block *block, colour base,
                         colour tint, const struct lighting *lighting)
{
    base = tint ? tint : base;
    colour lit = palette_light(base, lighting);
    int brightness = colour_brightness(lit);
    struct pixel pixel = {
        lit, .cover = brightness < INVISIBLE_BRIGHTNESS ? 0 : (float)brightness * (1.0F / 150)};
    if (scene->colours > 256)
        pixel.colour &= 0xFCFCFC; /* Fewer shades take fewer colour pairs, and fewer bytes. */
    else if (scene->colours == 256)
        pixel.colour = shade_fit(base, brightness, 256);
    else
        pixel.colour = shade_basic(tint ? tint : block->surface.colour);
    return pixel;
}
