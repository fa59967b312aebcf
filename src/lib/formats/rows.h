/* Where tiles lie when a layer is written as offset rows of characters. */
#ifndef HEXCAVE_FORMATS_ROWS_H
#define HEXCAVE_FORMATS_ROWS_H

#include "config/config.h"

/* The characters that one tile covers, across and down: 2x1, or 3x2 on flat hexes. */
struct point rows_tile_size(const struct grid *grid);

/* A tile's top left character, and the one that holds its glyph. The others are spaces. */
struct point rows_corner(const struct grid *grid, struct tile tile);
struct point rows_glyph(const struct grid *grid, struct tile tile);

/* The tile that covers a character. It may be off the grid. */
struct tile rows_locate(const struct grid *grid, struct point character);

/* The characters that the whole grid covers. */
struct point rows_extent(const struct grid *grid);

/* The largest grid, within the limits on its sides, that fits in `room` characters. */
struct grid rows_fit(enum shape shape, struct point room);

/* Gives that size, in PRIORITY_COMMAND, to a config that has no size, layout or tile of its own. */
void rows_fit_config(struct config *config, struct point room);

#endif
