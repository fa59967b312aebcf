#include "views/thumbnail.h"

#include <math.h>

#include "grid/geometry.h"
#include "views/miniature.h"

/* A little stretching gains rows, which are what a small picture lacks most. */
#define MOST_STRETCH 1.4

/* In fewer rows than this, keys and locks would hide too much of the cave. */
enum { LOWEST_WITH_LOCKS = 8 };

static void draw_feature(const struct scene *scene, struct tile tile, const struct canvas *picture)
{
    if (!tile_exists(tile))
        return;
    const struct grid *grid = &scene->layer->grid;
    struct feature feature = scene_feature(scene, tile);
    if (!feature.kind || feature.kind == FEATURE_THING)
        return;
    canvas_put(picture, (2 * tile.col + 1) * picture->width / (2 * grid->width),
               (2 * tile.row + 1) * picture->height / (2 * grid->height), (uint32_t)feature.glyph,
               (struct style){0x000000, feature.colour, STYLE_BOLD | STYLE_STANDOUT});
}

void thumbnail_fill(const struct layer *layer, const struct canvas *canvas)
{
    struct scene scene = scene_of(layer);
    scene.colours = canvas->colours;
    miniature_draw(&scene, canvas);
    if (canvas->height >= LOWEST_WITH_LOCKS)
        THINGS_EACH(layer->map.things, thing)
            draw_feature(&scene, thing->at, canvas);
    draw_feature(&scene, layer->map.start, canvas);
    draw_feature(&scene, layer->map.exit, canvas);
}

void thumbnail_draw(const struct layer *layer, const struct canvas *canvas)
{
    struct vector extent = geometry_extent(&layer->grid);
    double scale = MOST_STRETCH * fmin(canvas->width / extent.x, 2 * canvas->height / extent.y);
    int width = MIN((int)ceil(scale * extent.x), canvas->width);
    int height = MIN((int)ceil(scale * extent.y / 2), canvas->height);
    struct canvas picture =
        canvas_part(canvas, (struct rect){(canvas->width - width) / 2,
                                          (canvas->height - height) / 2, width, height});
    thumbnail_fill(layer, &picture);
}
