/*
 * A ray is followed across the tiles for each column of pixels. Floors and walls are painted from
 * the bottom of the column up, and the roof from the top down, until the two meet.
 */
#include "views/3d/eye.h"

/* In tiles. Nothing farther can be seen, so a larger map takes no more time. */
#define FARTHEST 48.0
#define DOOR_HEIGHT 1.15

/* A column that is being painted, and the tile that its ray is in. */
struct column {
    const struct eye *eye;
    int x;
    int first, end; /* the rows that are still to be painted */
    struct ray ray;
    const struct block *block;
    double foot, top; /* the heights of the last tile and of this one */
    double roof;      /* the height of its roof */
    bool past_wall;   /* the ray has passed over a wall, which the lamp does not light beyond */
};

static struct spot spot_at(const struct column *column, double depth, double height)
{
    return (struct spot){.eye = column->eye,
                         .ray = &column->ray,
                         .block = column->block,
                         .depth = depth,
                         .height = height,
                         .hidden = column->past_wall && column->block->light < TORCH_FAINTEST};
}

/* Returns the spot that row y shows of the side by which the ray entered the tile. */
static struct spot side_spot(const struct column *column, int y)
{
    const struct eye *eye = column->eye;
    double depth = column->ray.entry;
    return spot_at(column, depth, eye->height + (eye->horizon - y - 0.5) * depth / eye->focal);
}

/* Returns the spot that row y shows of a level surface at that height. */
static struct spot level_spot(const struct column *column, int y, double height)
{
    const struct eye *eye = column->eye;
    return spot_at(column, (eye->height - height) * eye->focal / (y + 0.5 - eye->horizon), height);
}

static void put(const struct column *column, int y, double depth, struct pixel pixel)
{
    const struct raster *raster = &column->eye->raster;
    *raster_at(raster, column->x, y) = pixel;
    column->eye->depths[y * raster->width + column->x] = (float)depth;
}

/* Whether the lowest unpainted pixel is below that row. */
static bool shows_below(const struct column *column, double row)
{
    return column->end > column->first && column->end - 0.5 > row;
}

/* Whether the highest unpainted pixel is above that row. */
static bool shows_above(const struct column *column, double row)
{
    return column->end > column->first && column->first + 0.5 < row;
}

/* Paints the tile's side, up to row `near`, and then its top, up to row `far`. */
static void paint_ground(struct column *column, double near, double far, bool door)
{
    while (shows_below(column, near)) {
        struct spot spot = side_spot(column, --column->end);
        double up = spot.height - column->foot;
        put(column, column->end, spot.depth,
            door && up < DOOR_HEIGHT ? texture_door(&spot, up / DOOR_HEIGHT)
                                     : texture_side(&spot, column->foot, column->top));
    }
    while (shows_below(column, far)) {
        struct spot spot = level_spot(column, --column->end, column->top);
        put(column, column->end, spot.depth, texture_top(&spot));
    }
}

/* Paints the step down from the last tile's roof, to row `near`, and this roof, to row `far`. */
static void paint_roof(struct column *column, double near, double far)
{
    for (; shows_above(column, near); column->first++) {
        struct spot spot = side_spot(column, column->first);
        put(column, column->first, spot.depth, texture_roof(&spot, true));
    }
    for (; shows_above(column, far); column->first++) {
        struct spot spot = level_spot(column, column->first, column->roof);
        put(column, column->first, spot.depth, texture_roof(&spot, false));
    }
}

/* Returns the row at which a height shows at a depth, or `otherwise` at the eye itself. */
static double row_of(const struct eye *eye, double height, double depth, double otherwise)
{
    return depth > 0 ? eye_row(eye, height, depth) : otherwise;
}

static void paint_tile(struct column *column)
{
    const struct eye *eye = column->eye;
    const struct ray *ray = &column->ray;
    const struct kind_row *kind = scene_row(eye->scene, ray->tile);
    /* A door is open to one who stands in it. Other ground that blocks the view is a thicket. */
    bool door = kind->walkable && kind->opaque && ray->entry > 0;
    bool wall = form_of(kind) == FORM_ROCK && kind->opaque;

    column->foot = column->top;
    column->top = block_top(eye->scene, ray->tile) + (door ? DOOR_HEIGHT : 0);
    if (eye->roofed && (door || wall))
        column->top = MAX(column->roof, column->top);
    else if (eye->roofed)
        column->roof = MAX(blocks_at(eye->blocks, ray->tile)->roof, eye->height + 0.3);

    double near = row_of(eye, column->top, ray->entry, INFINITY);
    double far =
        column->top < eye->height ? row_of(eye, column->top, ray->exit, INFINITY) : INFINITY;
    if (eye->roofed || shows_below(column, MIN(near, far))) {
        column->block = blocks_at(eye->blocks, ray->tile);
        paint_ground(column, near, far, door);
    }
    if (eye->roofed)
        paint_roof(column, row_of(eye, column->roof, ray->entry, -INFINITY),
                   row_of(eye, column->roof, ray->exit, -INFINITY));
    column->past_wall |= door || wall;
}

int terrain_paint(const struct eye *eye, int x)
{
    const struct grid *grid = &eye->scene->layer->grid;
    struct column column = {.eye = eye,
                            .x = x,
                            .end = eye->raster.height,
                            .ray = ray_start(grid, eye->position, eye_direction(eye, x))};
    struct ray *ray = &column.ray;
    double highest = MAX(BLOCK_HIGHEST_WALL + DOOR_HEIGHT / 2, eye->height);
    for (; ray->entry < FARTHEST && grid_contains(grid, ray->tile); ray_advance(ray)) {
        paint_tile(&column);
        if (!shows_below(&column,
                         eye->roofed ? -INFINITY : row_of(eye, highest, ray->exit, -INFINITY)))
            break;
    }
    if (!eye->roofed)
        return column.end;
    for (int y = column.first; y < column.end; y++)
        put(&column, y, FARTHEST, (struct pixel){COLOUR_VOID, 0, 0});
    return 0;
}
