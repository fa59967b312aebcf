/*
 * What the three files that read a Tiled map share. tiled_map.c finds hexcave's layers among
 * Tiled's, tiled_layers.c reads their cells and objects, and tiled_parts.c reads what those refer
 * to: tilesets, templates and custom properties.
 */
#ifndef HEXCAVE_IMPORT_TILED_READER_H
#define HEXCAVE_IMPORT_TILED_READER_H

#include "import/draft.h"
#include "import/import.h"

enum { TILED_ID_MASK = 0x0FFFFFFF }; /* The bits above the mask flip and turn a tile. */

/* Tilesets, templates and properties */

/* What a tile stands for, by the legend or else by its properties `kind`, `biome` and `height`. */
struct tile_meaning {
    const struct node *tile; /* its entry in its tileset, or NULL */
    bool ready;              /* the rest has been worked out */
    bool has_height;
    bool has_object;             /* the legend makes it the start, the exit or a thing */
    uint8_t kind, biome, height; /* The first two may be NO_KIND and NO_BIOME. */
};

/* An object, and the nodes that it inherits from. All but the first may be NULL. */
struct tiled_object {
    const struct node *own, *pattern; /* The second is the object in its template. */
    const struct node *tile, *tileset;
};

struct tiled_tileset {
    uint32_t first_id;
    const struct node *node; /* NULL if it could not be read */
};

/* A tileset or a template in a file of its own. */
struct tiled_file {
    char *path;
    struct yaml_tree tree;        /* It has no root if it could not be read. */
    bool is_template;             /* an object has named it, and so the next field is set */
    struct tiled_object template; /* without `own` */
};

struct tiled_parts {
    struct draft *draft;
    const char *path;          /* of the map, or NULL */
    const struct node *legend; /* or NULL */
    LIST_OF(struct tiled_tileset) tilesets;
    LIST_OF(struct tile_meaning) meanings; /* by global id */
    LIST_OF(struct tiled_file) files;
    size_t bytes;        /* of those files */
    struct error unread; /* why some of them could not be read */
};

/* Reads the tilesets into a zeroed struct. Free it even after a failure. */
bool tiled_parts_read(struct tiled_parts *parts, const struct node *map, const char *path,
                      struct draft *draft, struct error *error);
void tiled_parts_free(struct tiled_parts *parts);

/* Returns the meaning of a global id, which is valid until the next call. */
const struct tile_meaning *tiled_work_out_meaning(struct tiled_parts *parts, uint32_t id);
static inline const struct tile_meaning *tiled_meaning(struct tiled_parts *parts, uint32_t id)
{
    return id < parts->meanings.count && parts->meanings.items[id].ready
               ? &parts->meanings.items[id]
               : tiled_work_out_meaning(parts, id);
}

/* Adds the object that the legend gives an id to the draft's last layer. */
void tiled_add_legend_object(const struct tiled_parts *parts, uint32_t id, struct tile at,
                             struct location location, struct error *error);

/* Finds an object's template and tile. */
struct tiled_object tiled_object_of(struct tiled_parts *parts, const struct node *node);

/* Adds the properties that are settings to the draft's, for one layer or for ALL_LAYERS. */
void tiled_read_settings(const struct node *owner, int layer, struct draft *draft);

/* Cells and objects */

/*
 * Takes the global ids of cells that lie side by side, without their flips. An empty cell is 0. To
 * stop the reading, it adds to the error that tiled_cells_each() was given.
 */
typedef void cell_visitor(void *context, struct tile first, const uint32_t *ids, int count);

/* Calls visit() for each row of the layer or, in an infinite map, for each row of each chunk. */
bool tiled_cells_each(const struct node *layer, cell_visitor *visit, void *context,
                      struct error *error);

struct pixels {
    double x, y;
};

/* Where the tiles lie in Tiled's picture of a map. */
struct tiled_geometry {
    struct pixels size;  /* of a tile */
    struct pixels pitch; /* from one column, and one row, to the next */
    bool isometric;
};

/*
 * Adds the objects to the draft's last layer, each on the tile under its centre. `offset` is how
 * far their layer has been moved.
 */
void tiled_objects_read(struct tiled_parts *parts, const struct node *layer,
                        const struct tiled_geometry *geometry, struct pixels offset,
                        struct error *error);

#endif
