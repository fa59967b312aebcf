/* Gives each tile the value of the site nearest to it by true distance. */
#ifndef HEXCAVE_GRID_VORONOI_H
#define HEXCAVE_GRID_VORONOI_H

#include "grid/grid.h"

struct site {
    struct tile tile;
    uint8_t value;
};

/* `values` is by slot. A tie goes to the first site in reading order, then to the lowest value. */
void voronoi_fill(const struct grid *grid, const struct site *sites, int count, uint8_t *values);

#endif
