/* What the parts of the first-person view share: the camera, and the picture so far. */
#ifndef HEXCAVE_VIEWS_3D_EYE_H
#define HEXCAVE_VIEWS_3D_EYE_H

#include "views/3d/ray.h"
#include "views/raster.h"
#include "views/scene.h"

struct eye {
    const struct scene *scene;
    struct vector position, ahead;
    double height;  /* in tiles */
    double focal;   /* the pixels that one tile covers when it is one tile ahead */
    double horizon; /* in pixels from the top */
    struct raster raster;
    float *depths; /* by pixel: how far ahead its surface is; infinite for the sky */
};

/* The way through a column of pixels, scaled to gain 1 ahead. */
static inline struct vector eye_direction(const struct eye *eye, int x)
{
    double aside = (x + 0.5 - eye->raster.width / 2.0) / eye->focal;
    return vector_along(eye->ahead, vector_right(eye->ahead), aside);
}

/* How far down the picture a height is, at that distance ahead. */
static inline double eye_row(const struct eye *eye, double height, double depth)
{
    return eye->horizon + (eye->height - height) * eye->focal / depth;
}

/* How far across the picture an offset from the eye is. It lies ahead. */
static inline double eye_column(const struct eye *eye, struct vector offset)
{
    double aside = vector_dot(offset, vector_right(eye->ahead));
    return eye->raster.width / 2.0 + aside * eye->focal / vector_dot(offset, eye->ahead);
}

#endif
