/* Where tiles lie when a layer is written as offset rows of characters. */
#pragma once

#include "config/config.h"

/* Returns how many characters one tile covers, across and down: 2x1, or 3x2 on flat hexes. */
struct point rows_tile_size(const struct grid *grid);

/* Returns the place of the character that has a tile's glyph. */
struct point rows_glyph(const struct grid *grid, struct tile tile);

/* Returns how many characters the whole grid covers, across and down. */
struct point rows_extent(const struct grid *grid);

/* Returns the largest grid, within the limits on its sides, that fits in `room` characters. */
struct grid rows_fit(enum shape shape, struct point room);

/* Gives that size at PRIORITY_COMMAND, unless the config has a size, a drawing or a tile. */
void rows_fit_config(struct config *config, struct point room);
