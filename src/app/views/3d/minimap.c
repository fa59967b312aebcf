#include "views/3d/minimap.h"

#include "palette/palette.h"
#include "views/3d/block.h"
#include "views/3d/ray.h"
#include "views/torch.h"

enum { PAPER = 0x121212, IN_VIEW = 0xAF875F };

/* From this many columns, a tile is two pixels each way and rows of hexes show their offset. */
enum { ROOMY = 32 };

struct chart {
    const struct scene *scene;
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

/* NO_TILE where there is none, or it has not been seen. */
static struct tile chart_tile(const struct chart *chart, int x, int y)
{
    const struct layer *layer = chart->scene->layer;
    struct vector centre = geometry_centre(&layer->grid, chart->pose->tile);
    struct tile tile =
        geometry_locate(&layer->grid, vector_along(centre, chart_offset(chart, x, y), 1));
    bool known = grid_contains(&layer->grid, tile) &&
                 torch_light(chart->scene->torch, layer, tile) != TORCH_UNSEEN;
    return known ? tile : NO_TILE;
}

static struct pixel chart_pixel(const struct chart *chart, const struct raster *raster, int x,
                                int y)
{
    struct tile tile = chart_tile(chart, x, y);
    if (!tile_exists(tile))
        return (struct pixel){COLOUR_VOID, 0, 0};
    struct block block = block_at(chart->scene, tile);
    if (block.wall)
        return (struct pixel){block_shade(&block, raster, 0.39).colour, 1, 0};
    if (block.marked || block.tint)
        return block_shade(&block, raster, 0.67);

    struct vector offset = chart_offset(chart, x, y);
    double distance = vector_length(offset);
    bool ahead = distance < 5 && vector_dot(offset, pose_facing(chart->pose)) > 0.75 * distance;
    return ahead ? (struct pixel){IN_VIEW, 0.12F, 0} : (struct pixel){PAPER, 0, 0};
}

static void draw_player(const struct pose *pose, const struct canvas *canvas, struct point at)
{
    static const uint32_t arrows[DIRECTIONS] = {u'↑', u'↗', u'→', u'↘', u'↓', u'↙', u'←', u'↖'};
    static const struct point ahead[DIRECTIONS] = {{0, -1}, {1, -1}, {1, 0},  {1, 1},
                                                   {0, 1},  {-1, 1}, {-1, 0}, {-1, -1}};
    int eighth = (pose->heading * DIRECTIONS + POSE_NOTCHES / 2) / POSE_NOTCHES % DIRECTIONS;
    struct style style = {COLOUR_PLAYER, PAPER, STYLE_BOLD};
    canvas_put(canvas, at.x, at.y, canvas_glyph(canvas, arrows[eighth], GLYPH_PLAYER), style);
    if (!canvas->unicode)
        canvas_put(canvas, at.x + ahead[eighth].x, at.y + ahead[eighth].y,
                   (uint32_t) "|/-\\"[eighth % 4], style);
}

/* Without half blocks, a landmark's pixel could not be told from a wall's. */
static void draw_landmarks(const struct chart *chart, const struct canvas *canvas)
{
    for (int y = 0; y < 2 * canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            struct tile tile = chart_tile(chart, x, y);
            if (!tile_exists(tile) || !layer_landmark(chart->scene->layer, tile))
                continue;
            char glyph = layer_landmark(chart->scene->layer, tile);
            canvas_put(canvas, x, y / 2, (uint32_t)glyph,
                       (struct style){glyph == GLYPH_START ? COLOUR_START : COLOUR_GOAL, PAPER,
                                      STYLE_BOLD});
        }
    }
}

void minimap_draw(const struct scene *scene, const struct pose *pose, const struct canvas *canvas)
{
    const struct grid *grid = &scene->layer->grid;
    struct vector pair = vector_along(geometry_centre(grid, (struct tile){2, 2}),
                                      geometry_centre(grid, (struct tile){0, 0}), -1);
    double pixels = canvas->width < ROOMY ? 2 : 4;
    struct chart chart = {
        scene, pose, {canvas->width / 2, canvas->height | 1}, {pair.x / pixels, pair.y / pixels}};
    if (!raster_is_fine(canvas))
        chart.pitch.y = pair.y / 4;

    struct raster raster = raster_make(canvas);
    for (int y = 0; y < raster.height; y++)
        for (int x = 0; x < raster.width; x++)
            *raster_at(&raster, x, y) = chart_pixel(&chart, &raster, x, y);
    raster_show(&raster, canvas);
    raster_free(&raster);

    if (!raster_is_fine(canvas))
        draw_landmarks(&chart, canvas);
    draw_player(pose, canvas, (struct point){chart.middle.x, chart.middle.y / 2});
}
