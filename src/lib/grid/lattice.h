/*
 * Tiles as the cells of a square lattice, which is how Golly runs hexagonal rules: the grid is
 * sheared until each hex's neighbours are those of a square, less (+1, -1) and (-1, +1).
 */
#ifndef HEXCAVE_GRID_LATTICE_H
#define HEXCAVE_GRID_LATTICE_H

#include "grid/grid.h"

/*
 * These convert between tiles and cells, outside the grid too. A grid's cells run from 0, 0 to that
 * of its last tile.
 */
static inline struct point lattice_cell(const struct grid *grid, struct tile tile)
{
    return (struct point){tile.col + ((tile.row + 1) >> 1) * grid->facts->odd_row_shift,
                          tile.row + (tile.col >> 1) * grid->facts->even_col_drop};
}

static inline struct tile lattice_tile(const struct grid *grid, struct point cell)
{
    return (struct tile){cell.x - ((cell.y + 1) >> 1) * grid->facts->odd_row_shift,
                         cell.y - (cell.x >> 1) * grid->facts->even_col_drop};
}

/* Returns the offset from any cell to that of its neighbour, in a direction that the grid has. */
static inline struct point lattice_step(const struct grid *grid, enum direction direction)
{
    return lattice_cell(grid, grid_step(grid, (struct tile){0, 0}, direction));
}

/* Turns a cell about the origin by one side: a sixth of a turn on hexes, a quarter on squares. */
static inline struct point lattice_turn(const struct grid *grid, struct point cell)
{
    return (struct point){(grid->shape == SHAPE_SQUARE ? 0 : cell.x) - cell.y, cell.x};
}

/* Returns the offset from one tile's cell to another's. */
static inline struct point lattice_between(const struct grid *grid, struct tile from,
                                           struct tile to)
{
    return point_sum(lattice_cell(grid, to), -1, lattice_cell(grid, from));
}

/* Returns the tile whose cell lies at `offset` from that of `tile`. It may be off the grid. */
static inline struct tile lattice_offset(const struct grid *grid, struct tile tile,
                                         struct point offset)
{
    struct point cell = lattice_cell(grid, tile);
    return lattice_tile(grid, (struct point){cell.x + offset.x, cell.y + offset.y});
}

#endif
