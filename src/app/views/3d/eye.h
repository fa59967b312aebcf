/* The parts of the first-person view, and what they share: the camera and the picture so far. */
#ifndef HEXCAVE_VIEWS_3D_EYE_H
#define HEXCAVE_VIEWS_3D_EYE_H

#include "views/3d/block.h"
#include "views/3d/ray.h"

struct eye {
    const struct scene *scene;
    struct blocks *blocks;
    struct vector position, ahead;
    double height;  /* in tiles */
    double focal;   /* the pixels that one tile covers when it is one tile ahead */
    double horizon; /* in pixels from the top */
    bool roofed;    /* there is rock overhead, and no sky */
    struct raster raster;
    float *depths; /* by pixel: how far ahead its surface is; infinite for the sky */
};

/* Returns the direction of a column's ray, scaled so that it advances 1 along `ahead`. */
static inline struct vector eye_direction(const struct eye *eye, int x)
{
    double aside = (x + 0.5 - eye->raster.width / 2.0) / eye->focal;
    return vector_along(eye->ahead, vector_right(eye->ahead), aside);
}

/* Returns the row at which a height shows, at that distance ahead. */
static inline double eye_row(const struct eye *eye, double height, double depth)
{
    return eye->horizon + (eye->height - height) * eye->focal / depth;
}

/* Returns the column at which a place shows, given its offset from the eye. It must lie ahead. */
static inline double eye_column(const struct eye *eye, struct vector offset)
{
    double aside = vector_dot(offset, vector_right(eye->ahead));
    return eye->raster.width / 2.0 + aside * eye->focal / vector_dot(offset, eye->ahead);
}

/* Paints a column of pixels and their depths. Returns how many at the top are left for the sky. */
int terrain_paint(const struct eye *eye, int x);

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

/*
 * Paints the signs, behind whatever is nearer. The goal also has a shaft of light, which under the
 * open sky shows from any distance.
 */
void sprite_paint_all(const struct eye *eye);

/* Paints the top `rows` pixels of a column, and their depths. Under a torch it is night. */
void sky_paint(const struct eye *eye, int x, int rows);

#endif
