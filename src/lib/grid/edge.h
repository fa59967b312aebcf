/* What an automaton sees in the outer ring: dead tiles, live tiles, or the far side of the grid. */
#ifndef HEXCAVE_GRID_EDGE_H
#define HEXCAVE_GRID_EDGE_H

#include "grid/plane.h"

enum edge { EDGE_DEAD, EDGE_ALIVE, EDGE_WRAP };

extern const char *const edge_names[]; /* ends with NULL */

/*
 * Sets the bits of a plane's ring as the edge says, for a kernel to read. Nothing else may be done
 * with the plane until edge_clear_ring() has been called with the same edge.
 */
void edge_fill_ring(const struct grid *grid, enum edge edge, struct plane *live);
void edge_clear_ring(enum edge edge, struct plane *live);

/* Returns an interior tile's neighbourhood, as grid/neighbourhood.h numbers them. */
unsigned edge_neighbourhood(const struct grid *grid, enum edge edge, const struct plane *live,
                            struct tile tile);

#endif
