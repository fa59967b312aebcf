/* Reads one of Tiled's object layers. Each object goes to the tile under its centre. */
#ifndef HEXCAVE_IMPORT_TILED_OBJECTS_H
#define HEXCAVE_IMPORT_TILED_OBJECTS_H

#include "import/json_document.h"
#include "import/raw_map.h"

struct pixels {
    double x, y;
};

/* Where the tiles lie in Tiled's picture of a map. */
struct tiled_geometry {
    struct pixels size;  /* of a tile */
    struct pixels pitch; /* from one column, and one row, to the next */
};

/* Adds the objects to the raw map's last layer. `offset` is how far their layer has been moved. */
void tiled_objects_read(const struct json_document *document, const struct node *layer,
                        const struct tiled_geometry *geometry, struct pixels offset,
                        struct raw_map *raw, struct error *error);

#endif
