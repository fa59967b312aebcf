/* A tile as a solid, for the views in three dimensions: how high it is and what it is made of. */
#ifndef HEXCAVE_VIEWS_3D_BLOCK_H
#define HEXCAVE_VIEWS_3D_BLOCK_H

#include "views/raster.h"
#include "views/scene.h"

/* Heights are in tiles. The lowest wall is under eye level, so its top shows. */
#define BLOCK_LOWEST_WALL 0.35
#define BLOCK_HIGHEST_WALL 2.5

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

/* Rays that lie side by side cross the same tiles, so a frame keeps the blocks that it has met. */
struct blocks;

/* The scene is one from scene_begin(), which it borrows. Release the result with free(). */
struct blocks *blocks_make(const struct scene *scene);

/* Returns the block of a tile on the grid. It lasts until the next call. */
const struct block *blocks_at(struct blocks *blocks, struct tile tile);

/* Returns only the height of a block's top, which takes much less work. */
double block_top(const struct scene *scene, struct tile tile);

/* Returns the pixel for a block's stone, or for another of its colours, under that lighting. */
struct pixel block_shade(const struct scene *scene, const struct block *block, colour base,
                         const struct lighting *lighting);

/* Returns a random number from -1 to 1 that is always the same for the same two numbers. */
static inline double block_noise(int a, int b)
{
    uint64_t bits = ((uint64_t)(uint32_t)a << 32 | (uint32_t)b) * 0x9E3779B97F4A7C15U + 1;
    bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93U;
    return (int32_t)(bits >> 32) * 0x1p-31;
}

#endif
