/* Shortest routes. */
#ifndef HEXCAVE_GRID_ROUTE_H
#define HEXCAVE_GRID_ROUTE_H

#include "grid/distance.h"

/* Both ends are included, so it takes count - 1 moves. The count is 0 if there is no way. */
struct route {
    struct tile *tiles;
    int count;
};

/* A* between two tiles, either of which may be wall or NO_TILE. */
struct route route_find(const struct grid *grid, const struct plane *floor, struct tile from,
                        struct tile to);

/* From `from` to where `distances` were measured from, in time proportional to its length. */
struct route route_descend(const struct grid *grid, const struct plane *floor,
                           const struct distances *distances, struct tile from);

void route_free(struct route *route);

#endif
