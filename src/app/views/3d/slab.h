/* One layer as a slab seen from above and to one side, without perspective. */
#ifndef HEXCAVE_VIEWS_3D_SLAB_H
#define HEXCAVE_VIEWS_3D_SLAB_H

#include "grid/geometry.h"
#include "views/raster.h"
#include "views/scene.h"

struct slab {
    struct rect tiles;    /* the columns and rows that it shows */
    struct vector middle; /* their centre, in the grid's geometry */
    struct vector size;   /* from the first one's centre to the last one's */
    double scale;         /* pixels to a tile, across the picture */
    struct vector at;     /* the pixel in the middle of its picture */
    bool behind;          /* it is dim, and tilted away to take less room */
};

/*
 * Returns the largest slab whose picture fits in `room` pixels. It has all of the grid or, if that
 * would be too fine to read, a cutaway around `focus`. The caller then sets `at`.
 */
struct slab slab_fit(const struct grid *grid, struct tile focus, struct vector room);

/* Returns the size of the slab's picture in pixels, with its walls and base. */
struct vector slab_extent(const struct slab *slab);

/* Returns the most pixels that the slab covers in any one column. */
double slab_thickness(const struct slab *slab);

bool slab_shows(const struct slab *slab, struct tile tile);

/* Returns the pixel at which a place shows, if it is that high above the ground. */
struct vector slab_project(const struct slab *slab, struct vector position, double height);

void slab_paint(const struct slab *slab, const struct scene *scene, const struct raster *raster);

#endif
