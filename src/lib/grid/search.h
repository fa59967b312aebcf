/* The A* search that finds routes, and that measures distances where moves differ in cost. */
#ifndef HEXCAVE_GRID_SEARCH_H
#define HEXCAVE_GRID_SEARCH_H

#include "grid/plane.h"

/* Every move on hexes costs COST_SIDE. 99 / 70 is the square root of two, near enough. */
enum { COST_SIDE = 70, COST_CORNER = 99 };

/* The costs of a wall, and of floor that the search has not reached. */
enum { SEARCH_WALL = -1, SEARCH_UNSEEN = INT32_MAX };

/*
 * Returns the cost of walking from the floor tile `from` to each slot, in an array for the caller
 * to free. With a `goal` other than NO_TILE, only the costs along the shortest ways to it are sure
 * to be the least.
 */
int32_t *search_costs(const struct grid *grid, const struct plane *floor, struct tile from,
                      struct tile goal);

#endif
