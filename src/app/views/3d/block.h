/* A tile as a solid, for the views in three dimensions: how high it is and what it is made of. */
#ifndef HEXCAVE_VIEWS_3D_BLOCK_H
#define HEXCAVE_VIEWS_3D_BLOCK_H

#include "views/raster.h"
#include "views/scene.h"

/* Heights are in tiles. The lowest wall is under eye level, so its top shows. */
#define BLOCK_LOWEST_WALL 0.35
#define BLOCK_HIGHEST_WALL 2.5

struct block {
    const struct ramp *ramp;
    colour tint; /* an overlay's colour, which replaces the ramp's; or 0 */
    int light;   /* from torch_light() */
    bool wall;
    bool marked;  /* it is on the route, or a landmark */
    double grain; /* from -1 to 1, and the tile's own for good */
};

extern const struct ramp block_gold, block_mint; /* the goal's and the start's */

/* These take a tile on the grid. The first is much the cheaper. */
double block_top(const struct scene *scene, struct tile tile);
struct block block_at(const struct scene *scene, struct tile tile);

struct pixel block_shade(const struct block *block, const struct raster *raster, double light);

/* From -1 to 1, and always the same for the same two numbers. */
double block_noise(int a, int b);

#endif
