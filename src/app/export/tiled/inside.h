/* What the files that write Tiled's formats share. */
#pragma once

#include "export/inside.h"

/* The tilesets that hexcave itself draws, in sheet.c */

struct tile_sheet {
    LIST_OF(struct tile_traits) tiles; /* by id, in whole rows; SCOPED_MEMORY frees them */
    const struct grid *grid;
    const struct catalogue *catalogue;
    struct point size; /* of a cell, in pixels */
    int side;          /* of a hexagon: the length of the two that are upright or level */
    struct point corners[MOST_SIDES]; /* from a cell's centre; each follows its side */
    int columns, rows, tallest;
    bool plain; /* it is not the starter set */
};

/*
 * The plain set has a column for each built-in biome. It begins with a row each for wall, floor and
 * tunnel, and a grey tile for each height from 0. Those numbers are documented, and so cannot move.
 * Any other kinds and biomes that the map needs follow.
 */
enum { SHEET_FIRST_HEIGHT = BUILTIN_BIOMES * (TILE_TUNNEL + 1) };
struct tile_sheet tile_sheet_plain(const struct output *output);

/* The starter set has every mask of each wall and pool, for the user to paint over. */
struct tile_sheet tile_sheet_starter(const struct output *output);

/* Choosing one of the user's tiles for each cell of a layer, in tileset.c */

/* One of the tileset's tiles that has the property `kind`. */
struct art {
    int id;
    const struct node *kind, *biome; /* The second may be NULL. */
    int mask, pool;
    double probability;
};

/*
 * Clears the bits of a square's corners that make no difference to its look. A corner counts only
 * between two sides that are like the tile itself, whose own bit would be `set`.
 */
int tileset_reduce_mask(const struct grid *grid, int mask, bool set);

/* Fails if the tileset was made for another shape of grid. */
bool tileset_check_shape(const struct tileset *tileset, const struct grid *grid,
                         struct error *error);

/* The dresser borrows both arguments. */
struct dresser *dresser_make(const struct output *output, const struct layer *layer);
void dresser_free(struct dresser *dresser);

struct dressed_cell {
    int art;    /* its index in the tileset's `arts`, or ABSENT if none will do */
    bool exact; /* the tile that it gets has just the cell's kind and biome */
};

/* Finds the tiles that fit the cells of a row best. */
void dresser_row(struct dresser *dresser, int row, const uint8_t *kinds,
                 struct dressed_cell *cells);
