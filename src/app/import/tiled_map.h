/* Reads a Tiled map in JSON: a tmj export, as it was written or as Tiled has saved it since. */
#ifndef HEXCAVE_IMPORT_TILED_MAP_H
#define HEXCAVE_IMPORT_TILED_MAP_H

#include "import/json_document.h"
#include "import/raw_map.h"

/* `path` is the map's, from which tilesets in other files are found, or NULL. */
bool tiled_map_read(const struct json_document *document, const char *path, struct raw_map *raw,
                    struct error *error);

#endif
