/* The things and the vaults of a layer in a saved map, and the things that were collected there. */
#ifndef HEXCAVE_FORMATS_MAP_THINGS_H
#define HEXCAVE_FORMATS_MAP_THINGS_H

#include "world/layer.h"
#include "yaml/emit.h"
#include "yaml/tree.h"

/* Writes `thing_kinds`, `taken`, `keys`, `things` and `vaults`, each only if it has any. */
void map_things_write(struct emitter *emitter, const struct layer *layer);

/* Reads those from a layer's mapping. If the layer has tiles, they must have been read already. */
void map_things_read(const struct node *mapping, struct layer *layer, struct error *error);

#endif
