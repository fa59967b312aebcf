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
    struct vector centre = geometry_centre(&brush->layer->grid, tile);
    return (struct vector){centre.x * brush->coverage->scale.x,
                           centre.y * brush->coverage->scale.y};
}

/* Bridges and doors get their glyph. On paper pools do too, since they have only a pale tone. */
static void paint_glyphs(const struct brush *brush)
{
    const struct layer *layer = brush->layer;
    for (enum tile_kind kind = TILE_TUNNEL + 1; kind < TILE_KINDS; kind++) {
        if (!(brush->style->print || kind == TILE_BRIDGE || kind == TILE_DOOR))
            continue;
        for (struct tile tile = {0, brush->first_row}; tile.row <= brush->last_row; tile.row++)
            for (tile.col = 0; tile.col < layer->grid.width; tile.col++)
                if (tile_map_get(&layer->map, tile) == kind)
                    sign_glyph(brush->row, centre_of(brush, tile), 0.42 * brush->coverage->scale.x,
                               tile_kinds[kind].glyph, kind == TILE_CHASM ? 0xFFFFFF : COLOUR_VOID);
    }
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
static void paint_badge(const struct brush *brush, struct vector centre, double radius, char glyph,
                        struct look look)
{
    sign_line(brush->row, centre, centre, 1.08 * radius, look.ink);
    sign_line(brush->row, centre, centre, 0.95 * radius, look.paper);
    if (radius >= LEAST_LEGIBLE_RADIUS)
        sign_glyph(brush->row, centre, 1.05 * radius, glyph, look.ink);
}

/* A locked door is a filled badge with its letter, and its key a dark one in the same colour. */
static void paint_feature(void *context, struct tile tile)
{
    const struct brush *brush = context;
    const struct image_style *style = brush->style;
    struct vector centre = centre_of(brush, tile);
    if (fabs(brush->row.y - centre.y) > 2.5 * landmark_radius(brush))
        return;
    struct feature feature =
        style->feature ? style->feature(style->context, tile) : feature_at(brush->layer, tile);
    if (!feature.kind)
        return;
    double radius = (feature.kind == FEATURE_THING ? 0.3 : 0.42) * brush->coverage->scale.x;
    if (feature_is_landmark(feature))
        radius = landmark_radius(brush);
    struct look look = {COLOUR_GROUND, feature.colour};
    if (style->print)
        look = (struct look){0xFFFFFF, 0x000000};
    else
        sign_glow(brush->row, centre, 2.4 * radius, feature.colour);
    if (feature.kind == FEATURE_KEY || feature.kind == FEATURE_THING)
        look = (struct look){look.paper, look.ink};
    char glyph = (char)(feature.kind == FEATURE_THING ? 0 : feature.glyph);
    paint_badge(brush, centre, radius, glyph, look);
}

void badges_paint_row(const struct layer *layer, const struct coverage *coverage,
                      const struct image_style *style, struct pixel_row row)
{
    int middle = 2 * row.y / coverage->period.y;
    struct brush brush = {layer, coverage,           style,
                          row,   MAX(middle - 2, 0), MIN(middle + 1, layer->grid.height - 1)};
    if (coverage->detailed && !style->raw_floor)
        paint_glyphs(&brush);
    if (style->route) {
        double radius = fmax(0.09 * coverage->scale.x, 0.6);
        paint_route(&brush, 1.7 * radius, COLOUR_GROUND);
        paint_route(&brush, radius, COLOUR_GOAL);
    }
    feature_each(layer, (struct tile){0, brush.first_row},
                 (struct tile){layer->grid.width, brush.last_row}, paint_feature, &brush);
    if (style->player && tile_exists(*style->player))
        paint_badge(&brush, centre_of(&brush, *style->player), landmark_radius(&brush),
                    GLYPH_PLAYER, (struct look){COLOUR_PLAYER, COLOUR_PLAYER_GROUND});
}
