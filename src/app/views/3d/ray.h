/* Follows a straight line across a grid's true hexagons or squares, a tile at a time. */
#ifndef HEXCAVE_VIEWS_3D_RAY_H
#define HEXCAVE_VIEWS_3D_RAY_H

#include <math.h>

#include "grid/geometry.h"

static inline double vector_dot(struct vector a, struct vector b)
{
    return a.x * b.x + a.y * b.y;
}

static inline double vector_length(struct vector v)
{
    return sqrt(vector_dot(v, v));
}

/* Returns from + way * amount. */
static inline struct vector vector_along(struct vector from, struct vector way, double amount)
{
    return (struct vector){from.x + way.x * amount, from.y + way.y * amount};
}

/* Returns the vector turned a quarter turn clockwise. */
static inline struct vector vector_right(struct vector v)
{
    return (struct vector){-v.y, v.x};
}

/* Distances along a ray are in multiples of its direction, which need not be a unit vector. */
struct ray {
    const struct grid *grid;
    struct vector origin, direction;
    struct tile tile;     /* it may be off the grid */
    struct vector centre; /* of the tile */
    double entry, exit;   /* where the ray meets the tile and leaves it; the first entry is 0 */
    struct vector face;   /* the outward normal of the side that it came in by */

    int leaving; /* the side that it leaves by */
    struct vector normals[MOST_SIDES];
    double paces[MOST_SIDES]; /* the distance that gains 1 toward each side; 0 if it never does */
};

struct ray ray_start(const struct grid *grid, struct vector origin, struct vector direction);

/* Moves the ray on into the next tile, which shares a side with this one. */
void ray_advance(struct ray *ray);

static inline struct vector ray_at(const struct ray *ray, double distance)
{
    return vector_along(ray->origin, ray->direction, distance);
}

#endif
