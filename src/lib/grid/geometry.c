#include "grid/geometry.h"

struct vector geometry_unit(const struct grid *grid)
{
    return (struct vector){sqrt(grid->facts->weight.x) / 2, sqrt(grid->facts->weight.y) / 2};
}

struct vector geometry_half_tile(const struct grid *grid)
{
    const double to_corner = 1 / sqrt(3);
    return (struct vector){grid->facts->even_col_drop ? to_corner : 0.5,
                           grid->facts->odd_row_shift ? to_corner : 0.5};
}

struct vector geometry_extent(const struct grid *grid)
{
    const struct shape_facts *facts = grid->facts;
    int right = (grid->width - 1) * facts->scale.x + facts->odd_row_shift;
    int bottom = (grid->height - 1) * facts->scale.y + facts->even_col_drop;
    struct vector size = geometry_unit(grid), half = geometry_half_tile(grid);
    return (struct vector){right * size.x + 2 * half.x, bottom * size.y + 2 * half.y};
}

struct vector geometry_centre(const struct grid *grid, struct tile tile)
{
    struct point point = grid_point(grid, tile);
    struct vector size = geometry_unit(grid), half = geometry_half_tile(grid);
    return (struct vector){point.x * size.x + half.x, point.y * size.y + half.y};
}

struct vector geometry_normal(const struct grid *grid, int side)
{
    struct point step = grid_side_step(grid, side);
    struct vector size = geometry_unit(grid);
    return (struct vector){step.x * size.x, step.y * size.y};
}

struct vector geometry_corner(const struct grid *grid, int side)
{
    struct vector a = geometry_normal(grid, side);
    struct vector b = geometry_normal(grid, (side + 1) % grid->facts->side_count);
    double scale = 0.5 / (1 + a.x * b.x + a.y * b.y);
    return (struct vector){(a.x + b.x) * scale, (a.y + b.y) * scale};
}

static int nearest_even(double value)
{
    return 2 * (int)floor(value / 2 + 0.5);
}

struct tile geometry_locate(const struct grid *grid, struct vector position)
{
    struct vector size = geometry_unit(grid), half = geometry_half_tile(grid);
    double x = (position.x - half.x) / size.x, y = (position.y - half.y) / size.y;
    int drop = grid->facts->even_col_drop;

    /*
     * The centres of hexes form two rectangular lattices, one point apart each way, and the nearer
     * of the two candidates wins. Squares have only one lattice.
     */
    struct point first = {nearest_even(x), nearest_even(y - drop) + drop};
    struct point second = {first.x + (x < first.x ? -1 : 1), first.y + (y < first.y ? -1 : 1)};
    struct point weight = grid->facts->weight;
    double to_first = weight.x * pow(x - first.x, 2) + weight.y * pow(y - first.y, 2);
    double to_second = weight.x * pow(x - second.x, 2) + weight.y * pow(y - second.y, 2);
    return grid_point_tile(grid,
                           grid->shape != SHAPE_SQUARE && to_second < to_first ? second : first);
}
