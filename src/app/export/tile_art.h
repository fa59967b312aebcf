/* Paints the starter set's tiles: rock with cliffs, ground, pools with banks, doors and bridges. */
#ifndef HEXCAVE_EXPORT_TILE_ART_H
#define HEXCAVE_EXPORT_TILE_ART_H

#include "export/tileset.h"

/* Returns the colour at a point of a tile. Its centre is the origin, and neighbours are 1 apart. */
colour tile_art_colour(const struct grid *grid, const struct catalogue *catalogue,
                       const struct tile_traits *tile, struct vector at);

#endif
