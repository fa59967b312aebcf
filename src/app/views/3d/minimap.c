#include "views/3d/minimap.h"

#include <stdlib.h>

#include "views/3d/block.h"
#include "views/3d/ray.h"

/* From this many columns, a tile is two pixels each way and rows of hexes show their offset. */
enum { ROOMY = 32 };

struct chart {
    const struct scene *scene;
    struct blocks *blocks;
    const struct pose *pose;
    struct point middle; /* the player's pixel */
    struct vector pitch; /* tiles from one pixel to the next */
};

static struct vector chart_offset(const struct chart *chart, int x, int y)
{
    /* A quarter of a pixel keeps every sample off the tiles' edges. */
    return (struct vector){(x - chart->middle.x - 0.25) * chart->pitch.x,
                           (y - chart->middle.y + 0.25) * chart->pitch.y};
}

/* Returns a pixel's tile, or NO_TILE where there is none or it has not been seen. */
static struct tile chart_tile(const struct chart *chart, int x, int y)
{
    const struct layer *layer = chart->scene->layer;
    struct vector centre = geometry_centre(&layer->grid, chart->pose->tile);
    struct tile tile =
        geometry_locate(&layer->grid, vector_along(centre, chart_offset(chart, x, y), 1));
    bool known = grid_contains(&layer->grid, tile) && scene_has_seen(chart->scene, tile);
    return known ? tile : NO_TILE;
}

/* What the player is facing is brighter than the rest. */
static struct pixel chart_pixel(const struct chart *chart, int x, int y)
{
    struct tile tile = chart_tile(chart, x, y);
    if (!tile_exists(tile))
        return (struct pixel){COLOUR_VOID, 0, 0};
    struct block block = *blocks_at(chart->blocks, tile);
    struct vector offset = chart_offset(chart, x, y);
    double distance = vector_length(offset);
    bool ahead = distance < 5 && vector_dot(offset, pose_facing(chart->pose)) > 0.75 * distance;
    struct lighting lighting = {LIGHTING_USUAL, .torch = ahead && !block.wall ? 90 : 0};
    struct pixel pixel = block_shade(chart->scene, &block, block.surface.paper, &lighting);
    if (block.wall)
        pixel.cover = 1;
    else if (!block.surface.row->walkable)
        pixel.stroke = block.surface.row->glyph;
    else if (!block.marked)
        pixel.cover = ahead ? 0.12F : 0;
    return pixel;
}

/* In ASCII an arrow could be taken for a landmark, so a stroke beside the player points instead. */
static void draw_player(const struct pose *pose, const struct canvas *canvas, struct point at)
{
    enum direction facing = (enum direction)((pose->heading * DIRECTIONS + POSE_NOTCHES / 2) /
                                             POSE_NOTCHES % DIRECTIONS);
    struct point ahead = direction_offset(facing);
    struct style style = {COLOUR_PLAYER, COLOUR_PLAYER_GROUND, STYLE_BOLD};
    canvas_put(canvas, at.x, at.y, canvas->unicode ? raster_arrow(facing, true) : GLYPH_PLAYER,
               style);
    if (!canvas->unicode)
        canvas_put(canvas, at.x + ahead.x, at.y + ahead.y, (uint32_t) "|/-\\"[facing % 4], style);
}

/* Draws each feature's glyph once, at the first of its tile's pixels. */
static void draw_features(const struct chart *chart, const struct canvas *canvas)
{
    for (int y = 0; y < 2 * canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            struct tile tile = chart_tile(chart, x, y);
            if (!tile_exists(tile) || !scene_feature(chart->scene, tile).kind ||
                tile_same(tile, chart_tile(chart, x - 1, y)) ||
                tile_same(tile, chart_tile(chart, x, y - 1)) || tile_same(tile, chart->pose->tile))
                continue;
            *canvas_at(canvas, x, y / 2) = scene_cell(chart->scene, tile);
        }
    }
}

void minimap_draw(const struct scene *scene, const struct pose *pose, const struct canvas *canvas)
{
    const struct grid *grid = &scene->layer->grid;
    struct vector pair = vector_along(geometry_centre(grid, (struct tile){2, 2}),
                                      geometry_centre(grid, (struct tile){0, 0}), -1);
    double pixels = canvas->width < ROOMY ? 2 : 4;
    struct chart chart = {scene,
                          blocks_make(scene),
                          pose,
                          {canvas->width / 2, canvas->height | 1},
                          {pair.x / pixels, pair.y / pixels}};
    if (!raster_is_fine(canvas))
        chart.pitch.y = pair.y / 4;

    struct raster raster = raster_make(canvas);
    for (int y = 0; y < raster.height; y++)
        for (int x = 0; x < raster.width; x++)
            *raster_at(&raster, x, y) = chart_pixel(&chart, x, y);
    raster_show(&raster, canvas);
    raster_free(&raster);
    free(chart.blocks);

    draw_features(&chart, canvas);
    draw_player(pose, canvas, (struct point){chart.middle.x, chart.middle.y / 2});
}
