/* The readers of the two sorts of file that import.h opens. Each fills a raw map. */
#ifndef HEXCAVE_IMPORT_READERS_H
#define HEXCAVE_IMPORT_READERS_H

#include "import/data.h"
#include "import/raw_map.h"

bool own_json_read(const struct node *root, struct raw_map *raw, struct error *error);

/* `path` is the map's, from which its tilesets and templates are found, or NULL. */
bool tiled_map_read(const struct node *map, const char *path, struct raw_map *raw,
                    struct error *error);

#endif
