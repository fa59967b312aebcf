#include "views/thumbnail.h"

#include <math.h>

#include "grid/geometry.h"
#include "views/miniature.h"

/* In fewer rows than this, keys and locks would hide too much of the cave. */
enum { LOWEST_WITH_LOCKS = 8 };

struct point thumbnail_size(const struct grid *grid, struct point room)
{
    struct vector extent = geometry_extent(grid);
    double scale = fmin(room.x / extent.x, 2 * room.y / extent.y);
    struct point size = {(int)lround(scale * extent.x), (int)lround(scale * extent.y / 2)};

    /* Rows of tiles that share a pixel blur, so they get one each if that stretches them little. */
    int sharp = (grid->height + 1) / 2;
    if (size.y < sharp && sharp <= room.y && 5 * sharp <= 6 * size.y + 6)
        size.y = sharp;
    return (struct point){MIN(MAX(size.x, 1), room.x), MIN(MAX(size.y, 1), room.y)};
}

static void draw_mark(const struct scene *scene, struct tile tile, const struct canvas *picture)
{
    if (!tile_exists(tile))
        return;
    const struct grid *grid = &scene->layer->grid;
    struct feature feature = scene_feature(scene, tile);
    struct cell cell = {(uint32_t)feature.glyph,
                        {0x000000, feature.colour, STYLE_BOLD | STYLE_STANDOUT}};
    if (tile_same(tile, scene->player) && !scene->plain)
        cell = SCENE_PLAYER;
    else if (!feature.kind || feature.kind == FEATURE_THING)
        return;
    canvas_put(picture, (2 * tile.col + 1) * picture->width / (2 * grid->width),
               (2 * tile.row + 1) * picture->height / (2 * grid->height), cell.glyph, cell.style);
}

void thumbnail_draw_scene(const struct scene *scene, const struct canvas *canvas)
{
    const struct layer *layer = scene->layer;
    struct point size = thumbnail_size(&layer->grid, (struct point){canvas->width, canvas->height});
    struct canvas picture =
        canvas_part(canvas, (struct rect){(canvas->width - size.x) / 2,
                                          (canvas->height - size.y) / 2, size.x, size.y});
    struct scene small = *scene;
    small.colours = canvas->colours;
    small.plain = layer->settings->play.view == VIEW_PLAIN;
    miniature_draw(&small, &picture);
    if (picture.height >= LOWEST_WITH_LOCKS)
        THINGS_EACH(layer->map.things, thing)
            if (thing->type != THING_ITEM)
                draw_mark(&small, thing->at, &picture);
    draw_mark(&small, layer->map.start, &picture);
    draw_mark(&small, layer->map.exit, &picture);
    draw_mark(&small, small.player, &picture);
}

void thumbnail_draw(const struct layer *layer, const struct canvas *canvas)
{
    struct scene scene = scene_of(layer);
    thumbnail_draw_scene(&scene, canvas);
}
