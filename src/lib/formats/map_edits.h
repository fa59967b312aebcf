/* The block `edits` of a layer in a saved map. */
#ifndef HEXCAVE_FORMATS_MAP_EDITS_H
#define HEXCAVE_FORMATS_MAP_EDITS_H

#include "world/layer.h"
#include "yaml/emit.h"
#include "yaml/tree.h"

/* It writes nothing if there are no edits. */
void map_edits_write(struct emitter *emitter, struct edit *edits);

/* It reads from a layer's mapping. */
void map_edits_read(const struct node *mapping, struct layer *layer, struct error *error);

#endif
