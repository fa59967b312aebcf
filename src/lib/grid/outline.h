/*
 * The outlines of a set of tiles: closed rings that run along the sides between the set and the
 * rest. Meshes, vector maps and collision shapes are all made from these.
 *
 * On the page, a ring has the set on its right. So it runs clockwise around an area of the set, and
 * anticlockwise around a hole in one. Squares that share only a corner are not joined.
 */
#pragma once

#include "grid/geometry.h"
#include "grid/plane.h"

/*
 * A straight stretch of a ring. It begins with one side, as grid_side() numbers them, of a tile of
 * the set. On squares it goes on along the same side of the tiles that follow, `length` in all.
 */
struct outline_edge {
    uint16_t col, row, side, length;
};

struct outlines {
    LIST_OF(struct outline_edge) edges; /* those of every ring, in order, one ring after another */
    LIST_OF(int) ends;                  /* for each ring, the index after that of its last edge */

    /* A corner lies at origin + grid_point() * unit + corners[the side after it]. */
    struct grid grid;
    struct vector origin, unit, corners[MOST_SIDES];
};

struct ring {
    const struct outline_edge *edges;
    int count;
};

/* The ring around an area comes before the rings around its holes. */
struct outlines outlines_find(const struct grid *grid, const struct plane *set);
void outlines_free(struct outlines *outlines);

/* Returns one of the ends.count rings. */
static inline struct ring outlines_ring(const struct outlines *outlines, size_t index)
{
    int first = index ? outlines->ends.items[index - 1] : 0;
    return (struct ring){outlines->edges.items + first, outlines->ends.items[index] - first};
}

/* Returns one of the tiles along an edge, counting from 0. */
static inline struct tile outline_tile(struct outline_edge edge, int index)
{
    return (struct tile){edge.col + index * ((edge.side == 0) - (edge.side == 2)),
                         edge.row + index * ((edge.side == 1) - (edge.side == 3))};
}

/*
 * Writes the corner at which each edge of a ring begins, as grid/geometry.h places it, and returns
 * ring.count. The first is not repeated at the end.
 */
int outlines_corners(const struct outlines *outlines, struct ring ring, struct vector *corners);
