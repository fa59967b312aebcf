#include "views/thumbnail.h"

#include <math.h>

#include "grid/geometry.h"
#include "views/miniature.h"
#include "views/raster.h"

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

/* Draws the layer stretched over the whole canvas. */
static void draw_stretched(const struct layer *layer, const struct canvas *canvas)
{
    struct scene scene = scene_of(layer);
    scene.colours = canvas->colours;
    scene.plain = layer->settings->play.view == VIEW_PLAIN;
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
    draw_stretched(layer, &picture);
}

/*
 * Shrinking a map even a little merges passages with the walls between them. So one that nearly
 * fits at four tiles to a cell is drawn at that scale, and loses its edges instead.
 */
void thumbnail_draw_sharp(const struct layer *layer, const struct canvas *canvas)
{
    int width = (layer->grid.width + 1) / 2, height = (layer->grid.height + 1) / 2;
    bool too_large = width > canvas->width || height > canvas->height;
    bool nearly_fits = 4 * width <= 5 * canvas->width && 4 * height <= 5 * canvas->height;
    if (!raster_is_fine(canvas) || !too_large || !nearly_fits) {
        thumbnail_draw(layer, canvas);
        return;
    }
    struct canvas whole = canvas_make(width, height, canvas->unicode, canvas->colours);
    draw_stretched(layer, &whole);
    int left = (width - canvas->width) / 2, top = (height - canvas->height) / 2;
    struct canvas from =
        canvas_part(&whole, (struct rect){MAX(left, 0), MAX(top, 0), width, height});
    struct canvas to =
        canvas_part(canvas, (struct rect){MAX(-left, 0), MAX(-top, 0), width, height});
    canvas_copy(&to, &from);

    /* The exit is often near an edge that was cut off, so it is moved in. */
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            if (canvas_at(&whole, x, y)->style.flags & STYLE_STANDOUT)
                *canvas_at(canvas, CLAMP(x - left, 0, canvas->width - 1),
                           CLAMP(y - top, 0, canvas->height - 1)) = *canvas_at(&whole, x, y);
    canvas_free(&whole);
}
