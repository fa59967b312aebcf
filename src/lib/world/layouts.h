/* Reads the layouts, the frozen layers and the paint, and decides the grid's size from them and
 * from `grid`.
 */
#ifndef HEXCAVE_WORLD_LAYOUTS_H
#define HEXCAVE_WORLD_LAYOUTS_H

#include "world/settings.h"

enum { MAX_WORLD_TILES = 1 << 27 };

/* What one layer is drawn with. Each is fitted to the grid, or is NULL. */
struct layer_drawings {
    const struct drawing *layout, *frozen;
    const struct paint *paint;
    struct tile offset; /* how far centring has moved the layout */
};

/*
 * Sets *grid, and fills in `drawings[layer]` for each layer from ALL_LAYERS on. The caller releases
 * the drawings, even after a mistake.
 */
bool layouts_resolve(const struct config *config, const struct catalogue *catalogue,
                     int layer_count, struct grid *grid, struct layer_drawings *drawings,
                     struct error *error);

#endif
