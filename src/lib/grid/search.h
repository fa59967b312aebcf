/* The search behind routes, and behind distances where moves differ in cost. */
#ifndef HEXCAVE_GRID_SEARCH_H
#define HEXCAVE_GRID_SEARCH_H

#include "grid/plane.h"

enum { SEARCH_WALL = -1, SEARCH_UNSEEN = INT32_MAX };

/*
 * The cost of walking from the floor tile `from` to each slot. With a `goal` other than NO_TILE,
 * only the costs along the shortest ways to it are sure to be the least. The caller frees it.
 */
int32_t *search_costs(const struct grid *grid, const struct plane *floor, struct tile from,
                      struct tile goal);

#endif
