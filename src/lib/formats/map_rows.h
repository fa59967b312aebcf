/* The blocks of a saved map that have a line for each row of the grid, out and in. */
#ifndef HEXCAVE_FORMATS_MAP_ROWS_H
#define HEXCAVE_FORMATS_MAP_ROWS_H

#include "world/layer.h"
#include "yaml/emit.h"
#include "yaml/tree.h"

/* Each plane's glyphs for a bit that is clear, and one that is set. */
#define FLOOR_GLYPHS "#."
#define LIVE_GLYPHS ".o"

void map_rows_write_plane(struct emitter *emitter, const char *key, const struct plane *plane,
                          const char *glyphs);

/* The layer's `tiles`, `heights` and `biomes`. */
void map_rows_write_layer(struct emitter *emitter, const struct layer *layer);

/* What these two make is the caller's to free, even after a mistake. They pass over a NULL node. */
void map_rows_read_plane(const struct node *node, const struct grid *grid, const char *glyphs,
                         struct plane *plane, struct error *error);
void map_rows_read_layer(const struct node *mapping, struct layer *layer, struct error *error);

#endif
