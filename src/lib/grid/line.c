#include "grid/line.h"

#include <limits.h>
#include <stdlib.h>

static int count_moves(const struct grid *grid, struct tile a, struct tile b, bool walked)
{
    if (walked && grid->shape == SHAPE_SQUARE)
        return abs(a.col - b.col) + abs(a.row - b.row);
    return grid_moves(grid, a, b);
}

/* Of the neighbours that are a move nearer the end, this picks the one that is nearest the line. */
static struct tile next_tile(const struct grid *grid, struct tile from, struct tile to,
                             struct tile at, bool walked)
{
    struct point a = grid_point(grid, from), b = grid_point(grid, to);
    int left = count_moves(grid, at, to, walked), least = INT_MAX;
    struct tile best = to;
    for (int i = 0; i < (walked ? grid->facts->side_count : grid->facts->neighbour_count); i++) {
        struct tile next = grid_step(grid, at, grid->facts->neighbours[i]);
        bool allowed = walked ? grid_is_interior(grid, next) : grid_contains(grid, next);
        if (!allowed || count_moves(grid, next, to, walked) >= left)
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

struct tile line_next(const struct grid *grid, struct tile from, struct tile to, struct tile at)
{
    return next_tile(grid, from, to, at, true);
}

struct tile line_next_move(const struct grid *grid, struct tile from, struct tile to,
                           struct tile at)
{
    return next_tile(grid, from, to, at, false);
}
