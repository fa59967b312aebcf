#include "grid/line.h"

#include <limits.h>
#include <stdlib.h>

static int side_moves(const struct grid *grid, struct tile a, struct tile b)
{
    if (grid->shape == SHAPE_SQUARE)
        return abs(a.col - b.col) + abs(a.row - b.row);
    return grid_moves(grid, a, b);
}

/* Of the neighbours that are a move nearer the end, this picks the one that is nearest the line. */
struct tile line_next(const struct grid *grid, struct tile from, struct tile to, struct tile at)
{
    struct point a = grid_point(grid, from), b = grid_point(grid, to);
    int left = side_moves(grid, at, to), least = INT_MAX;
    struct tile best = to;
    for (int side = 0; side < grid->facts->side_count; side++) {
        struct tile next = grid_side(grid, at, side);
        if (!grid_is_interior(grid, next) || side_moves(grid, next, to) >= left)
            continue;
        struct point p = grid_point(grid, next);
        int stray = abs((p.x - a.x) * (b.y - a.y) - (p.y - a.y) * (b.x - a.x));
        if (stray < least || (stray == least && tile_before(next, best))) {
            least = stray;
            best = next;
        }
    }
    return best;
}
