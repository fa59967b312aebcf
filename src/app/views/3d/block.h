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
    colour tint; /* the colour of an overlay, the route or a landmark that covers it; or 0 */
    bool wall;
    bool marked;  /* it is on the route, or a landmark */
    double grain; /* a random number from -1 to 1 that is always the same for the tile */
};

/* These take a tile on the grid. The first is much the cheaper. */
double block_top(const struct scene *scene, struct tile tile);
struct block block_at(const struct scene *scene, struct tile tile);

/* Returns the height of the roof over a tile, which is above any player's head. */
double block_roof(const struct scene *scene, struct tile tile);

/* Returns the colour of a block of rock. */
colour block_stone(const struct scene *scene, const struct block *block);

/* Returns the pixel for one of a block's colours under that lighting. */
struct pixel block_shade(const struct scene *scene, const struct block *block, colour base,
                         struct lighting lighting);

/* Returns a random number from -1 to 1 that is always the same for the same two numbers. */
double block_noise(int a, int b);

#endif
