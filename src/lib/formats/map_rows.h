/* Writes and reads the blocks of a saved map that have a line for each row of the grid. */
#ifndef HEXCAVE_FORMATS_MAP_ROWS_H
#define HEXCAVE_FORMATS_MAP_ROWS_H

#include "world/layer.h"
#include "yaml/emit.h"
#include "yaml/tree.h"

/* Each string has a plane's glyph for a bit that is clear, and then for one that is set. */
#define FLOOR_GLYPHS "#."
#define LIVE_GLYPHS ".o"

/* The keys of the planes that hold the ages of dying tiles, by the worth of each plane's bit. */
#define AGE_KEYS "age_1", "age_2", "age_4", "age_8", "age_16", "age_32", "age_64", "age_128"

void map_rows_write_plane(struct emitter *emitter, const char *key, const struct plane *plane,
                          const char *glyphs);

/* Writes the layer's `tiles`, `heights` and `biomes`. */
void map_rows_write_layer(struct emitter *emitter, const struct layer *layer);

/* The caller frees what these two read, even after a mistake. They ignore a NULL node. */
void map_rows_read_plane(const struct node *node, const struct grid *grid, const char *glyphs,
                         struct plane *plane, struct error *error);
void map_rows_read_layer(const struct node *mapping, struct layer *layer, struct error *error);

#endif
