/* The view of a whole layer, sampled at two pixels to a cell. */
#include <math.h>

#include "grid/geometry.h"
#include "palette/palette.h"
#include "views/raster.h"
#include "views/view.h"

enum { SAMPLES_A_SIDE = 3 };

/* How the layer lies on a canvas. */
struct fitting {
    struct vector corner; /* in pixels */
    double scale;         /* pixels to a tile */
    bool as_squares; /* as hexes are too when they are so small that their true shape only blurs */
};

static struct fitting fit(const struct grid *grid, struct point size)
{
    struct vector extent = geometry_extent(grid), room = {MAX(size.x, 1), 2 * MAX(size.y, 1)};
    double scale = fmin(room.x / extent.x, room.y / extent.y);
    double whole = floor(fmin(room.x / grid->width, room.y / grid->height));
    bool as_squares = whole >= 1 && (grid->shape == SHAPE_SQUARE || scale < 1.5);
    if (as_squares) {
        scale = whole;
        extent = (struct vector){grid->width, grid->height};
    }
    struct vector corner = {floor((room.x - extent.x * scale) / 2),
                            floor((room.y - extent.y * scale) / 2)};
    return (struct fitting){corner, scale, as_squares};
}

static struct tile tile_under(const struct grid *grid, struct fitting fitting, double x, double y)
{
    struct vector at = {(x - fitting.corner.x) / fitting.scale,
                        (y - fitting.corner.y) / fitting.scale};
    return fitting.as_squares ? (struct tile){(int)floor(at.x), (int)floor(at.y)}
                              : geometry_locate(grid, at);
}

static struct tile overview_locate(const struct grid *grid, const struct camera *camera,
                                   struct point size, struct point cell)
{
    (void)camera;
    return tile_under(grid, fit(grid, size), cell.x + 0.5, 2 * cell.y + 1);
}

/* Where a pixel covers many tiles, one of the kind that most are. Floor wins when it is close. */
static struct tile typical(const struct scene *scene, struct fitting fitting, struct tile middle)
{
    int spacing = (int)(1 / fitting.scale / SAMPLES_A_SIDE + 0.4), floors = 0;
    struct tile kinds[2] = {middle, middle};
    for (int i = 0; spacing > 0 && i < SAMPLES_A_SIDE * SAMPLES_A_SIDE; i++) {
        struct tile tile = {middle.col + (i % SAMPLES_A_SIDE - 1) * spacing,
                            middle.row + (i / SAMPLES_A_SIDE - 1) * spacing};
        if (!grid_contains(&scene->layer->grid, tile))
            continue;
        bool open = !scene_is_wall(scene, tile);
        floors += open;
        kinds[open] = tile;
    }
    return kinds[floors >= SAMPLES_A_SIDE * SAMPLES_A_SIDE / 2];
}

static struct cell sample(const struct scene *scene, struct fitting fitting, int x, double y)
{
    struct tile tile = tile_under(&scene->layer->grid, fitting, x + 0.5, y);
    if (!grid_contains(&scene->layer->grid, tile))
        return (struct cell){' ', {COLOUR_PLAYER, COLOUR_VOID, 0}};
    return scene_ground(scene, typical(scene, fitting, tile));
}

static void draw_ground(const struct scene *scene, struct fitting fitting,
                        const struct canvas *canvas)
{
    bool fine = raster_is_fine(canvas);
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            if (!fine) {
                *canvas_at(canvas, x, y) = sample(scene, fitting, x, 2 * y + 1);
                continue;
            }
            colour upper = sample(scene, fitting, x, 2 * y + 0.5).style.paper;
            colour lower = sample(scene, fitting, x, 2 * y + 1.5).style.paper;
            canvas_put(canvas, x, y, upper == lower ? ' ' : u'▀', (struct style){upper, lower, 0});
        }
    }
}

/* Draws what stands on a tile, if anything does. */
static void draw_mark(const struct scene *scene, struct fitting fitting, struct tile tile,
                      const struct canvas *canvas)
{
    if (!tile_exists(tile))
        return;
    if (scene->torch && !scene_shows_floor(scene, tile) && !tile_same(tile, scene->cursor))
        return;
    struct vector centre = fitting.as_squares ? (struct vector){tile.col + 0.5, tile.row + 0.5}
                                              : geometry_centre(&scene->layer->grid, tile);
    struct cell cell = scene_cell(scene, tile);
    canvas_put(canvas, (int)(fitting.corner.x + centre.x * fitting.scale),
               (int)(fitting.corner.y + centre.y * fitting.scale) / 2, cell.glyph, cell.style);
}

static void overview_draw(const struct scene *scene, struct camera *camera,
                          const struct canvas *canvas)
{
    (void)camera;
    const struct tile_map *map = &scene->layer->map;
    struct fitting fitting =
        fit(&scene->layer->grid, (struct point){canvas->width, canvas->height});
    draw_ground(scene, fitting, canvas);
    if (scene->route)
        PLANE_EACH(scene->route, tile)
            draw_mark(scene, fitting, tile, canvas);
    const struct tile marks[] = {map->start, map->exit, scene->head, scene->player, scene->cursor};
    for (int i = 0; i < COUNT_OF(marks); i++)
        draw_mark(scene, fitting, marks[i], canvas);
}

const struct view overview_view = {"overview", overview_draw, overview_locate};
