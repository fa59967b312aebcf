/*
 * What the tiles of a Tiled map stand for. That is read from their properties `kind`, `biome` and
 * `height`, so a tileset may be renumbered, and a user's own tiles may have a meaning too.
 */
#ifndef HEXCAVE_IMPORT_TILED_TILESETS_H
#define HEXCAVE_IMPORT_TILED_TILESETS_H

#include "import/json_document.h"
#include "import/raw_map.h"

/* A zeroed struct is a tile that has none of the three. */
struct tile_meaning {
    bool has_kind, has_biome, has_height;
    uint8_t kind, biome, height;
};

struct tiled_tilesets {
    LIST_OF(struct tile_meaning) meanings; /* by global id; free the items */
    struct error unread;                   /* why tilesets in other files could not be read */
};

/* `path` is the map's, or NULL. The struct is zeroed at first. */
bool tiled_tilesets_read(struct tiled_tilesets *tilesets, const struct node *map, const char *path,
                         struct error *error);

static inline struct tile_meaning tiled_meaning(const struct tiled_tilesets *tilesets, uint32_t id)
{
    return id < tilesets->meanings.count ? tilesets->meanings.items[id] : (struct tile_meaning){0};
}

#endif
