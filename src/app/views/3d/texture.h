/* What each surface looks like in the first-person view, under the player's lamp. */
#ifndef HEXCAVE_VIEWS_3D_TEXTURE_H
#define HEXCAVE_VIEWS_3D_TEXTURE_H

#include "views/3d/block.h"
#include "views/3d/eye.h"

/* The place where one pixel's ray meets a block. */
struct spot {
    const struct eye *eye;
    const struct ray *ray; /* it is in the block's tile */
    const struct block *block;
    double depth, height;
    bool hidden; /* a wall keeps the torch's light from it */
};

/* The side of a block that rises from height `foot` to height `top`. */
struct pixel texture_side(const struct spot *spot, double foot, double top);

/* A door or a thicket. `up` runs from 0 at its foot to 1 at its top. */
struct pixel texture_door(const struct spot *spot, double up);

/* Floor, a pool, or the top of a wall. */
struct pixel texture_top(const struct spot *spot);

/* The roof: its underside or, with `upright`, a step in it. */
struct pixel texture_roof(const struct spot *spot, bool upright);

#endif
