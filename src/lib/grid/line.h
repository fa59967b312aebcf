/* Straight lines of tiles. Each function returns the tile after `at`, which must not be `to`. */
#ifndef HEXCAVE_GRID_LINE_H
#define HEXCAVE_GRID_LINE_H

#include "grid/grid.h"

/* This line can be walked: each tile shares a side with the one before, and none is in the ring. */
struct tile line_next(const struct grid *grid, struct tile from, struct tile to, struct tile at);

/* This one has the fewest moves, across corners too, and is the same from either end. */
struct tile line_next_move(const struct grid *grid, struct tile from, struct tile to,
                           struct tile at);

#endif
