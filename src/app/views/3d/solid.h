/* What the views in three dimensions share: rays, tiles as solids, and the first person's eye. */
#pragma once

#include "views/view.h"

/* Returns the vector from a position to the centre of a tile. */
static inline struct vector vector_to(const struct grid *grid, struct vector from, struct tile tile)
{
    return vector_sum(geometry_centre(grid, tile), -1, from);
}

/*
 * A ray follows a straight line across true hexagons or squares, a tile at a time. Distances along
 * it are in multiples of its direction, which need not be a unit vector.
 */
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
    return vector_sum(ray->origin, distance, ray->direction);
}

/* Heights are in tiles. The lowest wall is under eye level, so its top shows. */
#define BLOCK_LOWEST_WALL 0.35
#define BLOCK_HIGHEST_WALL 2.5

/* How high a tile is, and what it is made of. */
struct block {
    struct surface surface;
    struct lighting lighting; /* as in the flat views */
    int light;                /* from torch_light() */
    colour tint;  /* the colour of an overlay, the route or a landmark that covers it; or 0 */
    colour stone; /* of the block if it is solid, and otherwise of the rock over and under it */
    bool wall;
    bool marked;      /* it is on the route, or a landmark */
    double top, roof; /* the heights of its top, and of the roof, which is above any head */
    double grain;     /* a random number from -1 to 1 that is always the same for the tile */
};

enum { KEPT_BLOCKS = 256 };

/* Rays that lie side by side cross the same tiles, so a frame keeps the blocks that it has met. */
struct blocks {
    const struct scene *scene; /* from scene_begin(); the rest is zeroed at first */
    int tiles[KEPT_BLOCKS];    /* a number, never 0, for each block's tile */
    struct block kept[KEPT_BLOCKS];
};

/* Returns the block of a tile on the grid. It lasts until the next call. */
const struct block *blocks_at(struct blocks *blocks, struct tile tile);

/* Returns only the height of a block's top, which takes much less work. */
double block_top(const struct scene *scene, struct tile tile);

/* Returns the pixel for one of a block's colours, or for `tint` unless that is 0, as it is lit. */
struct pixel block_shade(const struct scene *scene, const struct block *block, colour base,
                         colour tint, const struct lighting *lighting);

/* Returns a random number from -1 to 1 that is always the same for the same two numbers. */
static inline double block_noise(int a, int b)
{
    uint64_t bits = ((uint64_t)(uint32_t)a << 32 | (uint32_t)b) * 0x9E3779B97F4A7C15U + 1;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93U;
    return (int32_t)(bits >> 32) * 0x1p-31;
}

/* The camera of the first-person view, and its picture so far. */
struct eye {
    const struct scene *scene;
    struct blocks *blocks;
    struct vector position, ahead;
    double height;  /* in tiles */
    double focal;   /* the pixels that one tile covers when it is one tile ahead */
    double horizon; /* in pixels from the top */
    bool roofed;    /* there is rock overhead, and no sky */
    struct raster raster;
};

/* Returns the direction of a column's ray, scaled so that it advances 1 along `ahead`. */
static inline struct vector eye_direction(const struct eye *eye, int x)
{
    double aside = (x + 0.5 - eye->raster.width / 2.0) / eye->focal;
    return vector_sum(eye->ahead, aside, vector_right(eye->ahead));
}

/* Returns the row at which a height shows, at that distance ahead. */
static inline double eye_row(const struct eye *eye, double height, double depth)
{
    return eye->horizon + (eye->height - height) * eye->focal / depth;
}

/* Paints a column of pixels. Returns how many at the top are left for the sky. */
int terrain_paint(const struct eye *eye, int x);
