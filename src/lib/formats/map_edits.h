/* The blocks of a saved map that list what was drawn and painted on a layer by hand. */
#ifndef HEXCAVE_FORMATS_MAP_EDITS_H
#define HEXCAVE_FORMATS_MAP_EDITS_H

#include "formats/map_things.h"

/* Writes `edits`, `paint` and `frozen_paint`, each only if it has any. */
void map_edits_write(struct emitter *emitter, const struct layer_changes *changes,
                     const thing_kinds *kinds);

void map_edits_read(const struct node *mapping, struct layer_changes *changes,
                    const thing_kinds *kinds, struct error *error);

#endif
