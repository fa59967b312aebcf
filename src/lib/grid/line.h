/* Straight lines that can be walked: each tile shares a side with the last, none is in the ring. */
#ifndef HEXCAVE_GRID_LINE_H
#define HEXCAVE_GRID_LINE_H

#include "grid/grid.h"

/* The tile after `at` on the line between two interior tiles. `at` is not yet `to`. */
struct tile line_next(const struct grid *grid, struct tile from, struct tile to, struct tile at);

#endif
