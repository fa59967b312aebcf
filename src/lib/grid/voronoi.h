/* Gives each tile the value of the site nearest to it by true distance. */
#pragma once

#include "grid/grid.h"

struct voronoi_site {
    struct tile tile;
    uint8_t value;
};

/* `values` is by slot. A tie goes to the first site in reading order, then to the lowest value. */
void voronoi_fill(const struct grid *grid, const struct voronoi_site *sites, int count,
                  uint8_t *values);
