/*
 * The outlines of a set of tiles: closed rings that run along the sides between the set and the
 * rest. Meshes, vector maps and collision shapes are all made from these.
 *
 * On the page, a ring has the set on its right. So it runs clockwise around an area of the set, and
 * anticlockwise around a hole in one. Squares that share only a corner are not joined.
 */
#ifndef HEXCAVE_GRID_OUTLINE_H
#define HEXCAVE_GRID_OUTLINE_H

#include "base/alloc.h"
#include "grid/geometry.h"
#include "grid/plane.h"

/* A tile of the set, and a side of it, as grid_side() numbers them, that faces out of the set. */
struct outline_side {
    uint16_t col, row;
    uint8_t side;
};

struct outlines {
    LIST_OF(struct outline_side) sides; /* those of every ring, in order, one ring after another */
    LIST_OF(int) ends;                  /* for each ring, the index after that of its last side */

    /* A corner lies at origin + grid_point() * unit + corners[the side before it]. */
    struct grid grid;
    struct vector origin, unit, corners[MOST_SIDES];
};

struct ring {
    const struct outline_side *sides;
    int count;
};

/* The ring around an area comes before the rings around its holes. */
struct outlines outlines_find(const struct grid *grid, const struct plane *set);
void outlines_free(struct outlines *outlines);

/* Returns one of the ends.count rings. */
static inline struct ring outlines_ring(const struct outlines *outlines, size_t index)
{
    int first = index ? outlines->ends.items[index - 1] : 0;
    return (struct ring){outlines->sides.items + first, outlines->ends.items[index] - first};
}

static inline struct tile outline_tile(struct outline_side side)
{
    return (struct tile){side.col, side.row};
}

/*
 * Writes the corners at which a ring turns, as grid/geometry.h places them, and returns how many
 * there are. The first is not repeated at the end. `corners` has room for ring.count of them.
 */
int outlines_corners(const struct outlines *outlines, struct ring ring, struct vector *corners);

#endif
