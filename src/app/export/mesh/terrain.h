/*
 * A layer in three dimensions: rock, ground, pools, bridges, doors, and the shaft at its exit.
 * Lengths are in tiles, and the lowest floor is at a height of 0.
 */
#ifndef HEXCAVE_EXPORT_MESH_TERRAIN_H
#define HEXCAVE_EXPORT_MESH_TERRAIN_H

#include "export/mesh/site.h"

/* `below` is the next layer of the model, or NULL. The terrain borrows both layers. */
struct terrain terrain_make(const struct layer *layer, const struct layer *below, int smooth);
void terrain_free(struct terrain *terrain);

/* Returns how far a layer lies below the one above it. */
double terrain_drop(const struct layer *layer);

/* Returns the height at which one stands on the centre of an open tile. */
double terrain_floor(const struct terrain *terrain, struct tile tile);

/* Adds the tiles from `first` to `last`, in column and row, to a mesh for each part. */
void terrain_build(const struct terrain *terrain, struct tile first, struct tile last,
                   struct mesh meshes[PARTS]);

#endif
