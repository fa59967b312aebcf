/* Reads the custom properties of a Tiled map, a group or an object. */
#ifndef HEXCAVE_IMPORT_TILED_PROPERTIES_H
#define HEXCAVE_IMPORT_TILED_PROPERTIES_H

#include "import/json_document.h"
#include "import/raw_map.h"

/* Returns the value of one property, or NULL. */
const struct node *tiled_property(const struct node *owner, const char *name);

/* Returns the type of a tile or an object, which Tiled 1.9 calls its class, or "". */
const char *tiled_type(const struct node *owner);

/* Adds the properties that are settings to the raw map's, for one layer or for ALL_LAYERS. */
void tiled_read_settings(const struct node *owner, int layer, struct raw_map *raw);

#endif
