/*
 * Says which tiles of a level would be the best places for things. Each function returns a new
 * array by slot, in which a higher rank is better and 0 rules a tile out. `route` is the walk from
 * the start to the exit.
 */
#ifndef HEXCAVE_LEVEL_RANKS_H
#define HEXCAVE_LEVEL_RANKS_H

#include "grid/route.h"
#include "level/pass.h"

/* Ranks the ends of side passages by their depth, so that the longest detours pay first. */
uint8_t *ranks_of_dead_ends(const struct level *level, const struct route *route);

/* Ranks the route's tiles so that things break up its longest stretches with nothing to see. */
uint8_t *ranks_along_route(const struct level *level, const struct route *route);

/*
 * Ranks every walkable tile as a place for a locked prize: first the far end of each pocket behind
 * a side lock, then the rest of those pockets, and then whatever lies off the route.
 */
uint8_t *ranks_of_prizes(const struct level *level, const struct route *route);

#endif
