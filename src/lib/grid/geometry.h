/* Tiles as true hexagons and squares, for drawing. Neighbours' centres are 1 apart; y runs down. */
#pragma once

#include <math.h>

#include "grid/grid.h"

struct vector {
    double x, y;
};

/* Returns `from` plus so many times `step`. */
static inline struct vector vector_sum(struct vector from, double times, struct vector step)
{
    return (struct vector){from.x + times * step.x, from.y + times * step.y};
}

/* Returns the point that is a share of the way from `from` to `to`. */
static inline struct vector vector_mix(struct vector from, struct vector to, double share)
{
    return vector_sum(from, share, vector_sum(to, -1, from));
}

static inline double vector_dot(struct vector a, struct vector b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double vector_length(struct vector v)
{
    return sqrt(vector_dot(v, v));
}

/* Returns the vector turned a quarter turn clockwise. */
static inline struct vector vector_right(struct vector v)
{
    return (struct vector){-v.y, v.x};
}

/* A tile's centre is its grid_point() times the first of these, plus the second. */
struct vector geometry_unit(const struct grid *grid);
struct vector geometry_half_tile(const struct grid *grid);

/* Returns the size of the box that holds every tile. Its top left corner is the origin. */
struct vector geometry_extent(const struct grid *grid);

struct vector geometry_centre(const struct grid *grid, struct tile tile);

/* Returns the unit vector toward the neighbour across a side. The side lies halfway along it. */
struct vector geometry_normal(const struct grid *grid, int side);

/* Returns the vector from a tile's centre to the corner after `side`, clockwise. */
struct vector geometry_corner(const struct grid *grid, int side);

/* Returns the tile that holds `position`. It may be off the grid. */
struct tile geometry_locate(const struct grid *grid, struct vector position);
