/*
 * Shadow casting in wedges, one between each two neighbouring directions. A wedge is a triangle of
 * rows: row `depth` holds tiles 0 to `depth`, and tile i spans the slopes (i - 1/2) / depth to
 * (i + 1/2) / depth. The line back from a tile crosses the same rows at the same places, and slopes
 * are exact fractions, which is why sight is symmetric.
 */
#include "grid/sight.h"

struct slope {
    int rise, run;
};

/* The light that has passed one run of floor in a row. Both edges are lit. */
struct beam {
    struct slope low, high;
    int last; /* the last tile of that run that it touched */
};

struct wedge {
    const struct grid *grid;
    const struct plane *floor;
    struct tile from;
    struct point outward, across;
    int range; /* as grid_separation() measures */
    int rows;
    void (*see)(void *context, struct tile tile);
    void *context;
};

static bool slope_below(struct slope a, struct slope b)
{
    return a.rise * b.run < b.rise * a.run;
}

static struct tile wedge_tile(const struct wedge *wedge, int depth, int index)
{
    struct point point = grid_point(wedge->grid, wedge->from);
    point.x += depth * wedge->outward.x + index * wedge->across.x;
    point.y += depth * wedge->outward.y + index * wedge->across.y;
    return grid_point_tile(wedge->grid, point);
}

static bool is_open(const struct wedge *wedge, int depth, int index)
{
    struct tile tile = wedge_tile(wedge, depth, index);
    return grid_contains(wedge->grid, tile) && plane_get(wedge->floor, tile);
}

static void reveal(const struct wedge *wedge, int depth, int index)
{
    struct tile tile = wedge_tile(wedge, depth, index);
    if (grid_contains(wedge->grid, tile) &&
        grid_separation(wedge->grid, wedge->from, tile) <= wedge->range)
        wedge->see(wedge->context, tile);
}

/* Whether the beam could reach this tile only between two squares that meet at a corner. */
static bool is_pinched(const struct wedge *wedge, struct beam beam, int depth, int index)
{
    return wedge->grid->shape == SHAPE_SQUARE && index > beam.last &&
           !is_open(wedge, depth - 1, index) && !is_open(wedge, depth, index - 1);
}

static void scan(const struct wedge *wedge, int depth, struct beam beam)
{
    if (depth > wedge->rows)
        return;
    int first = (2 * depth * beam.low.rise + beam.low.run - 1) / (2 * beam.low.run);
    int last = (2 * depth * beam.high.rise + beam.high.run) / (2 * beam.high.run);
    if (is_pinched(wedge, beam, depth, last))
        last--;

    for (int index = first; index <= last; index++) {
        int begin = index;
        for (; index <= last && is_open(wedge, depth, index); index++) {
            struct slope centre = {index, depth};
            if (!slope_below(centre, beam.low) && !slope_below(beam.high, centre))
                reveal(wedge, depth, index);
        }
        if (index <= last)
            reveal(wedge, depth, index);
        if (index == begin)
            continue;
        struct slope low = {2 * begin - 1, 2 * depth}, high = {2 * index - 1, 2 * depth};
        scan(wedge, depth + 1,
             (struct beam){slope_below(low, beam.low) ? beam.low : low,
                           slope_below(beam.high, high) ? beam.high : high, index - 1});
    }
}

/* Opens the wedge from a side's direction to the next direction that way round. */
static void scan_wedge(struct wedge *wedge, enum direction side, int turn)
{
    enum direction next = direction_turn(side, turn);
    if (!grid_has_direction(wedge->grid, next))
        next = direction_turn(next, turn);
    struct point outward = wedge->grid->facts->steps[side], edge = wedge->grid->facts->steps[next];
    wedge->outward = outward;
    wedge->across = (struct point){edge.x - outward.x, edge.y - outward.y};
    scan(wedge, 1, (struct beam){{0, 1}, {1, 1}, 0});
}

void sight_cast(const struct grid *grid, const struct plane *floor, struct tile from, int radius,
                void (*see)(void *context, struct tile tile), void *context)
{
    struct wedge wedge = {.grid = grid,
                          .floor = floor,
                          .from = from,
                          .range = 4 * radius * (radius + 1),
                          .rows = sight_reach(radius),
                          .see = see,
                          .context = context};
    see(context, from);
    for (int side = 0; side < grid->facts->side_count; side++) {
        scan_wedge(&wedge, grid->facts->neighbours[side], 1);
        if (grid->shape == SHAPE_SQUARE)
            scan_wedge(&wedge, grid->facts->neighbours[side], -1);
    }
}
