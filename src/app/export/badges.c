#include "export/badges.h"

#include <math.h>

enum { LEAST_LEGIBLE_RADIUS = 4 };

/* One row of pixels that is being painted, and the rows of tiles that reach into it. */
struct brush {
    const struct layer *layer;
    const struct coverage *coverage;
    const struct image_style *style;
    struct pixel_row row;
    int first_row, last_row;
};

static struct vector centre_of(const struct brush *brush, struct tile tile)
{
    return coverage_centre(brush->coverage, &brush->layer->grid, tile);
}

/* Joins each tile of the route to its neighbours on the route. */
static void paint_route(const struct brush *brush, double radius, colour ink)
{
    const struct grid *grid = &brush->layer->grid;
    const struct plane *route = brush->style->route;
    for (struct tile tile = plane_next(route, (struct tile){0, brush->first_row});
         tile_exists(tile) && tile.row <= brush->last_row; tile = plane_next(route, tile)) {
        for (int i = 0; i < grid->facts->neighbour_count; i++) {
            struct tile next = grid_step(grid, tile, grid->facts->neighbours[i]);
            if (tile_before(tile, next) && plane_get(route, next))
                sign_line(brush->row, centre_of(brush, tile), centre_of(brush, next), radius, ink);
        }
    }
}

/* On a large map a landmark's badge outgrows its tile, or nobody would find it. */
static double landmark_radius(const struct brush *brush)
{
    struct point size = brush->coverage->size;
    return fmax(0.42 * brush->coverage->scale.x, MAX(size.x, size.y) / 200.0);
}

/* Paints a disc of `paper` in a ring of `ink`, with a glyph in that ink. */
static void paint_disc(struct pixel_row row, struct vector centre, double radius, char glyph,
                       struct look look)
{
    sign_line(row, centre, centre, 1.08 * radius, look.ink);
    sign_line(row, centre, centre, 0.95 * radius, look.paper);
    if (radius >= LEAST_LEGIBLE_RADIUS)
        sign_glyph(row, centre, 1.05 * radius, glyph, look.ink);
}

/* Landmarks and locked doors are filled badges. Keys and things are rings, in their own colour. */
void badges_paint_badge(struct pixel_row row, struct vector centre, double radius,
                        struct feature feature, const struct image_style *style)
{
    struct look look = style->print ? (struct look){0xFFFFFF, 0x000000}
                                    : (struct look){COLOUR_GROUND, feature.colour};
    /* A ring that is too small for its glyph would hardly show its colour. */
    if (feature.kind >= FEATURE_KEY && (style->print || radius >= LEAST_LEGIBLE_RADIUS))
        look = (struct look){look.paper, look.ink};
    paint_disc(row, centre, radius, feature.glyph, look);
}

struct feature badges_feature(const struct layer *layer, const struct image_style *style,
                              struct tile tile)
{
    if (image_style_tones(style, layer))
        return (struct feature){0};
    return style->feature ? style->feature(style->context, tile) : feature_at(NULL, layer, tile);
}

static void paint_feature(void *context, struct tile tile)
{
    const struct brush *brush = context;
    const struct image_style *style = brush->style;
    struct vector centre = centre_of(brush, tile);
    if (fabs(brush->row.y - centre.y) > 2.5 * landmark_radius(brush))
        return;
    struct feature feature = badges_feature(brush->layer, style, tile);
    if (!feature.kind)
        return;
    double radius =
        feature_is_landmark(feature) ? landmark_radius(brush) : 0.42 * brush->coverage->scale.x;
    if (!style->print && feature.kind != FEATURE_THING)
        sign_glow(brush->row, centre, 2.4 * radius, feature.colour);
    badges_paint_badge(brush->row, centre, radius, feature, style);
}

void badges_paint_row(const struct layer *layer, const struct coverage *coverage,
                      const struct image_style *style, struct pixel_row row)
{
    int middle = 2 * row.y / coverage->period.y;
    struct brush brush = {layer, coverage,           style,
                          row,   MAX(middle - 2, 0), MIN(middle + 1, layer->grid.height - 1)};
    if (style->route) {
        double radius = fmax(0.09 * coverage->scale.x, 0.6);
        paint_route(&brush, 1.7 * radius, COLOUR_GROUND);
        paint_route(&brush, radius, COLOUR_GOAL);
    }
    feature_each(layer, (struct tile){0, brush.first_row},
                 (struct tile){layer->grid.width, brush.last_row}, paint_feature, &brush);
    if (style->player && tile_exists(*style->player))
        paint_disc(row, centre_of(&brush, *style->player), landmark_radius(&brush), GLYPH_PLAYER,
                   (struct look){COLOUR_PLAYER, COLOUR_PLAYER_GROUND});
}
