/* Reads the layers' layouts, and decides the grid's size from them, the snapshots and `grid`. */
#ifndef HEXCAVE_WORLD_GRID_SIZE_H
#define HEXCAVE_WORLD_GRID_SIZE_H

#include "world/settings.h"

enum { MAX_WORLD_TILES = 1 << 27 };

/*
 * Sets *grid, and `layouts[layer]` for each layer from ALL_LAYERS on: a layout that is centred on
 * the grid, or NULL. Layers with the same drawing share one. Release them with grid_layouts_free(),
 * even after a mistake.
 */
bool grid_size_resolve(const struct config *config, int layer_count, struct grid *grid,
                       struct layout **layouts, struct error *error);

void grid_layouts_free(struct layout **layouts, int layer_count);

#endif
