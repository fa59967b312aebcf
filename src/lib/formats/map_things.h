/* The things and the vaults of a layer in a saved map, and the things that were collected there. */
#ifndef HEXCAVE_FORMATS_MAP_THINGS_H
#define HEXCAVE_FORMATS_MAP_THINGS_H

#include "world/layer.h"
#include "yaml/emit.h"
#include "yaml/tree.h"

/* One thing of each type, glyph and name. A line of a block names a thing by its number here. */
typedef LIST_OF(struct thing) thing_kinds;

/* Returns the index of a thing's kind, which must be among those from map_things_write(). */
size_t thing_kinds_find(const thing_kinds *kinds, const struct thing *thing);

/*
 * Writes `thing_kinds`, `taken`, `keys`, `things` and `vaults`, each only if it has any. Returns
 * the kinds, those of the layer's paint included. The caller frees their `items`.
 */
thing_kinds map_things_write(struct emitter *emitter, const struct layer *layer);

/*
 * Reads those from a layer's mapping, and returns the kinds likewise. If the layer has tiles, they
 * must have been read already.
 */
thing_kinds map_things_read(const struct node *mapping, struct layer *layer, struct error *error);

#endif
