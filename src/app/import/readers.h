/* The readers of the two sorts of file that import.h opens. Each fills a draft. */
#ifndef HEXCAVE_IMPORT_READERS_H
#define HEXCAVE_IMPORT_READERS_H

#include "import/data.h"
#include "import/draft.h"

bool own_json_read(const struct node *root, struct draft *draft, struct error *error);

/* `path` is the map's, from which its tilesets and templates are found, or NULL. */
bool tiled_map_read(const struct node *map, const char *path, struct draft *draft,
                    struct error *error);

#endif
