/* Measures a layer. */
#pragma once

#include "world/layer.h"

/* Measures a layer that is made, doing only the work that the `wanted` set needs. */
struct metrics metrics_measure(const struct layer *layer, unsigned wanted);

/* Does the same for a caller that already has walkthrough_find()'s route from the start. */
struct metrics metrics_measure_along(const struct layer *layer, const struct route *route,
                                     unsigned wanted);

/* Measures what a filter tests, all its tallies, and the set `more`. */
struct metrics metrics_measure_for(const struct layer *layer, const struct filter *filter,
                                   unsigned more);

/*
 * Returns the length of the walk from the start to each tile, in a new array by slot. It is in
 * whole tiles and ignores locks, with -1 where there is no way.
 */
int *walks_measure(const struct layer *layer);
