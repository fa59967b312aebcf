/*
 * A tile's mask has a bit for each neighbour that is wall, by which a game picks the tile's art.
 * Bit 0 is north, or north-east on pointy hexes, and the rest follow clockwise: six bits on hexes,
 * and eight on squares. Whatever lies off the grid is wall.
 */
#ifndef HEXCAVE_GRID_MASK_H
#define HEXCAVE_GRID_MASK_H

#include "grid/plane.h"

/* Writes the mask of each tile of a row. The walls are the tiles that are not set in `open`. */
void mask_row(const struct grid *grid, const struct plane *open, int row, uint8_t *masks);

#endif
