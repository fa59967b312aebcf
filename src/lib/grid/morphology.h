/*
 * Grows and shrinks the shapes in a plane by one tile, counting neighbours across corners too. Each
 * function returns a new plane.
 */
#ifndef HEXCAVE_GRID_MORPHOLOGY_H
#define HEXCAVE_GRID_MORPHOLOGY_H

#include "grid/plane.h"

/* Returns the tiles that are set and have no neighbour that is not. */
struct plane morphology_erode(const struct grid *grid, const struct plane *plane);

/* Returns the tiles that are set or have a neighbour that is. */
struct plane morphology_dilate(const struct grid *grid, const struct plane *plane);

/* Returns the tiles that are set and have a neighbour that is not. */
struct plane morphology_edge(const struct grid *grid, const struct plane *plane);

/* Returns the tiles that are set in most of their neighbourhood, which rounds the shapes off. */
struct plane morphology_smooth(const struct grid *grid, const struct plane *plane);

#endif
