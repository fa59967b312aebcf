/* What the parts of the first-person view share: the camera, and the picture so far. */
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

#endif
