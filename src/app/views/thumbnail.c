/* It has two colours, which lets each cell show four pixels where the overview's show two. */
#include "views/thumbnail.h"

#include <math.h>

#include "grid/geometry.h"
#include "palette/palette.h"

enum { COLOUR_ROCK = 0x5F87AF };

/* A little stretching buys rows, which are what a card lacks. */
#define MOST_STRETCH 1.4

/* By the quarters that are wall: 1 and 2 above, 4 and 8 below. */
static const uint16_t quarters[] = u" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█";
static const char plain_quarters[] = "   : ::# ::#:###";

/* `x` and `y` are shares of the picture's width and height. */
static bool is_wall(const struct layer *layer, struct vector extent, double x, double y)
{
    struct tile tile = geometry_locate(&layer->grid, (struct vector){x * extent.x, y * extent.y});
    return !grid_contains(&layer->grid, tile) || tile_map_is_wall(&layer->map, tile);
}

static void draw_landmark(const struct layer *layer, struct tile tile, colour paper,
                          const struct canvas *picture)
{
    if (!tile_exists(tile))
        return;
    struct vector extent = geometry_extent(&layer->grid), at = geometry_centre(&layer->grid, tile);
    canvas_put(picture, (int)(at.x / extent.x * picture->width),
               (int)(at.y / extent.y * picture->height), (uint32_t)layer_landmark(layer, tile),
               (struct style){0x000000, paper, STYLE_BOLD});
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

    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int walls = 0;
            for (int quarter = 0; quarter < 4; quarter++)
                walls |= is_wall(layer, extent, (x + (quarter & 1 ? 0.75 : 0.25)) / width,
                                 (y + (quarter & 2 ? 0.75 : 0.25)) / height)
                         << quarter;
            canvas_put(&picture, x, y, canvas_glyph(canvas, quarters[walls], plain_quarters[walls]),
                       (struct style){COLOUR_ROCK, COLOUR_VOID, 0});
        }
    }
    draw_landmark(layer, layer->map.start, COLOUR_START, &picture);
    draw_landmark(layer, layer->map.exit, COLOUR_GOAL, &picture);
}
