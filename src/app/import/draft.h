/*
 * The layers of a file as its reader finds them, before they are made to keep the rules of a layer.
 * Every tile here is in the file's own coordinates, so that messages can name it.
 */
#ifndef HEXCAVE_IMPORT_DRAFT_H
#define HEXCAVE_IMPORT_DRAFT_H

#include "world/resolve.h"

enum object_type {
    OBJECT_START,
    OBJECT_EXIT,
    OBJECT_TREASURE,
    OBJECT_THING,
    OBJECT_KEY,
    OBJECT_LOCK,
    OBJECT_VAULT,
};

/* The names of those types, as in Tiled. The list ends with NULL. */
extern const char *const object_type_names[];

struct draft_object {
    enum object_type type;
    struct tile at; /* It may be anywhere. */
    char *name;
    int lock; /* of a key or a lock, from 0 */
    struct location location;
};

enum { NO_KIND = TILE_KINDS, UNKNOWN_ISLANDS = -1 };

struct draft_layer {
    int source; /* which of the layers in `settings` it is */
    struct location location;
    uint8_t *kinds, *biomes, *heights; /* by draft_index(); NO_KIND is an empty cell */
    LIST_OF(struct draft_object) objects;
    int islands;
};

struct draft {
    struct location location;
    enum shape shape;
    struct tile first; /* the top left cell, which may be negative */
    int width, height;
    bool other_stagger; /* the even rows, or the odd columns, are the shifted ones */
    bool letters_free;  /* the file gives only the order of the locks, and not their letters */
    struct config settings;
    LIST_OF(struct draft_layer) layers;
    struct error *notes; /* takes what was changed or left out */
};

/*
 * Adds a layer of empty cells, once the size is set. It lasts until the next is added. Returns NULL
 * if that passes a limit.
 */
struct draft_layer *draft_add_layer(struct draft *draft, int source, struct location location,
                                    struct error *error);

/* Adds an object with a copy of its name. */
void draft_add_object(struct draft_layer *layer, struct draft_object object, const char *name);

void draft_free_cells(struct draft_layer *layer);
void draft_free(struct draft *draft);

static inline bool draft_contains(const struct draft *draft, struct tile tile)
{
    return tile.col >= draft->first.col && tile.col - draft->first.col < draft->width &&
           tile.row >= draft->first.row && tile.row - draft->first.row < draft->height;
}

static inline size_t draft_index(const struct draft *draft, struct tile tile)
{
    return (size_t)(tile.row - draft->first.row) * (size_t)draft->width +
           (size_t)(tile.col - draft->first.col);
}

#endif
