/* Finds a shortest route between two tiles. */
#ifndef HEXCAVE_GRID_ROUTE_H
#define HEXCAVE_GRID_ROUTE_H

#include "grid/distance.h"

/* A route includes both ends, so it takes count - 1 moves. The count is 0 if there is no way. */
struct route {
    struct tile *tiles;
    int count;
};

/* Finds a route by A*. Either tile may be wall or NO_TILE, and then there is none. */
struct route route_find(const struct grid *grid, const struct plane *floor, struct tile from,
                        struct tile to);

/*
 * Follows falling distances from `from` to the tile that they were measured from. The time is
 * proportional to the route's length.
 */
struct route route_descend(const struct grid *grid, const struct plane *floor,
                           const struct distances *distances, struct tile from);

void route_free(struct route *route);

#endif
