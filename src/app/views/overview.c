/* The view of a whole layer: in half blocks, or as a miniature if it has more tiles than those. */
#include <limits.h>
#include <math.h>

#include "views/raster.h"

/* From this many pixels to a tile, hexagons have their true shape. Smaller ones look ragged. */
#define LEAST_HEXAGON 3.0

/* How the layer lies on a canvas, which has two pixels in a cell, one above the other. */
struct fitting {
    struct rect cells;     /* the part of the canvas that it covers */
    struct vector scale;   /* pixels to a tile */
    bool true_shapes;      /* otherwise each tile is a rectangle */
    struct vector stagger; /* how far such rectangles are moved in odd rows and in even columns */
};

static struct fitting fit(const struct grid *grid, struct point size)
{
    struct vector extent = geometry_extent(grid), room = {MAX(size.x, 1), 2 * MAX(size.y, 1)};
    double scale = fmin(room.x / extent.x, room.y / extent.y);
    struct fitting fitting = {.true_shapes = grid->shape != SHAPE_SQUARE && scale >= LEAST_HEXAGON};
    struct vector stagger = {grid->facts->odd_row_shift / 2.0, grid->facts->even_col_drop / 2.0};
    if (fmin(room.x / (grid->width + stagger.x), room.y / (grid->height + stagger.y)) >= 2)
        fitting.stagger = stagger;
    struct vector tiles = {grid->width + fitting.stagger.x, grid->height + fitting.stagger.y};
    double whole = floor(fmin(room.x / tiles.x, room.y / tiles.y));
    if (!fitting.true_shapes && whole >= 1) {
        scale = whole;
        extent = tiles;
    }
    int width = CLAMP((int)ceil(extent.x * scale), 1, (int)room.x);
    int height = CLAMP((int)ceil(extent.y * scale / 2), 1, (int)room.y / 2);
    fitting.cells =
        (struct rect){((int)room.x - width) / 2, ((int)room.y / 2 - height) / 2, width, height};
    fitting.scale = (struct vector){scale, scale};
    if (whole < 1)
        fitting.scale = (struct vector){(double)width / grid->width, 2.0 * height / grid->height};
    return fitting;
}

/* x and y count pixels from the top left of the fitting's cells. */
static struct tile tile_under(const struct grid *grid, struct fitting fitting, double x, double y)
{
    struct vector at = {x / fitting.scale.x, y / fitting.scale.y};
    if (fitting.true_shapes)
        return geometry_locate(grid, at);
    struct tile rough = {(int)floor(at.x), (int)floor(at.y)};
    return (struct tile){(int)floor(at.x - fitting.stagger.x * (rough.row & 1)),
                         (int)floor(at.y - fitting.stagger.y * (~rough.col & 1))};
}

static struct tile overview_locate(const struct grid *grid, const struct camera *camera,
                                   struct point size, struct point cell)
{
    (void)camera;
    struct fitting fitting = fit(grid, size);
    return tile_under(grid, fitting, cell.x - fitting.cells.x + 0.5,
                      2 * (cell.y - fitting.cells.y) + 1);
}

/* In the next two functions, the canvas has only the fitting's cells. */
static void draw_half_blocks(const struct scene *scene, const struct fitting *fitting,
                             const struct canvas *canvas)
{
    for (int y = 0; y < canvas->height; y++) {
        struct tile last[2] = {{INT_MIN, 0}, {INT_MIN, 0}}; /* A tile often covers several cells. */
        colour halves[2] = {0};
        for (int x = 0; x < canvas->width; x++) {
            for (int i = 0; i < 2; i++) {
                struct tile tile =
                    tile_under(&scene->layer->grid, *fitting, x + 0.5, 2 * y + i + 0.5);
                if (!tile_same(tile, last[i]))
                    halves[i] = scene_pixel(scene, last[i] = tile);
            }
            *canvas_at(canvas, x, y) = raster_half_blocks(halves[0], halves[1]);
        }
    }
}

/* Draws what stands on a tile, if anything does. */
static void draw_mark(const struct scene *scene, const struct fitting *fitting,
                      const struct canvas *canvas, struct tile tile)
{
    if (!tile_exists(tile))
        return;
    struct cell cell = scene_cell(scene, tile), ground = scene_ground(scene, tile);
    if (cell.glyph == ground.glyph && cell.style.paper == ground.style.paper)
        return;
    struct vector stagger = fitting->stagger;
    struct vector centre = fitting->true_shapes
                               ? geometry_centre(&scene->layer->grid, tile)
                               : (struct vector){tile.col + 0.5 + stagger.x * (tile.row & 1),
                                                 tile.row + 0.5 + stagger.y * (~tile.col & 1)};
    canvas_put(canvas, (int)(centre.x * fitting->scale.x), (int)(centre.y * fitting->scale.y) / 2,
               cell.glyph, cell.style);
}

static void overview_draw(const struct scene *unlit, struct camera *camera,
                          const struct canvas *canvas)
{
    (void)camera;
    SCOPED(scene_end) struct scene scene = scene_begin(unlit, canvas);
    struct fitting fitting = fit(&scene.layer->grid, (struct point){canvas->width, canvas->height});
    struct canvas part = canvas_part(canvas, fitting.cells);
    bool shrunk = fitting.scale.x < 1 || fitting.scale.y < 1;
    if (shrunk)
        scene_end(&scene); /* Lighting takes time for each tile, and would not show. */

    view_clear(canvas);
    if (shrunk || !raster_has_blocks(canvas))
        thumbnail_stretch(&scene, &part);
    else
        draw_half_blocks(&scene, &fitting, &part);

    const struct tile_map *map = &scene.layer->map;
    if (scene.route)
        PLANE_EACH(scene.route, tile)
            draw_mark(&scene, &fitting, &part, tile);
    LIST_EACH(map->things, thing) /* Items would crowd a shrunken map. */
        if (!shrunk || thing->type != THING_ITEM)
            draw_mark(&scene, &fitting, &part, thing->at);
    const struct tile last[] = {map->start, map->exit, scene.head, scene.player, scene.cursor};
    for (int i = 0; i < COUNT_OF(last); i++)
        draw_mark(&scene, &fitting, &part, last[i]);
}

const struct view overview_view = {"overview", overview_draw, overview_locate};
