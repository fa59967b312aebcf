/*
 * Straight lines that can be walked: each tile shares a side with the one before, and none is in
 * the ring.
 */
#ifndef HEXCAVE_GRID_LINE_H
#define HEXCAVE_GRID_LINE_H

#include "grid/grid.h"

/* Returns the tile after `at` on the line between two interior tiles. `at` must not be `to`. */
struct tile line_next(const struct grid *grid, struct tile from, struct tile to, struct tile at);

#endif
