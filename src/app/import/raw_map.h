/*
 * A map as a reader finds it in a file. It may still break hexcave's rules, by an open edge or a
 * thing on a wall; raw_map_freeze() mends that. Every tile here is in the file's own coordinates,
 * so that messages can name it.
 */
#ifndef HEXCAVE_IMPORT_RAW_MAP_H
#define HEXCAVE_IMPORT_RAW_MAP_H

#include "base/progress.h"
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

struct raw_object {
    enum object_type type;
    struct tile at; /* It may be anywhere. */
    char *name;
    int lock; /* of a key or a lock, from 0 */
    struct location location;
};

enum { UNKNOWN_ISLANDS = -1 };

struct raw_layer {
    int source; /* which of the layers in `settings` it is */
    struct location location;
    uint8_t *kinds, *biomes, *heights; /* by raw_map_index(); NO_KIND is an empty cell */
    LIST_OF(struct raw_object) objects;
    int islands;
};

struct raw_map {
    struct location location;
    enum shape shape;
    struct tile first; /* the top left cell, which may be negative */
    int width, height;
    bool other_stagger; /* the even rows, or the odd columns, are the shifted ones */
    struct config settings;
    const struct config *options;      /* from the command line */
    const struct catalogue *catalogue; /* by which the cells are numbered */
    LIST_OF(struct raw_layer) layers;
    struct error *notes;             /* takes what was changed or left out */
    const struct progress *progress; /* may be NULL */
};

/*
 * Adds a layer of empty cells, once the size is set. The pointer is valid until the next layer is
 * added. Returns NULL if the layer would pass a limit.
 */
struct raw_layer *raw_map_add_layer(struct raw_map *raw, int source, struct location location,
                                    struct error *error);

/* Adds an object to the last layer, with a copy of its name, unless that would pass the limit. */
bool raw_map_add_object(struct raw_map *raw, struct raw_object object, const char *name,
                        struct error *error);

/* Notes that an object is left out, and why. */
void raw_map_leave_out(const struct raw_map *raw, const struct raw_object *object, const char *name,
                       const char *cause);

/*
 * Fills an empty config with the map's settings and a frozen layer for each of its own, or leaves
 * it empty after a mistake. `notes` gets a line for each layer that cannot be solved.
 */
bool raw_map_freeze(struct raw_map *raw, struct config *config, struct error *notes,
                    struct error *error);

void raw_map_free(struct raw_map *raw);

static inline bool raw_map_contains(const struct raw_map *raw, struct tile tile)
{
    return tile.col >= raw->first.col && tile.col - raw->first.col < raw->width &&
           tile.row >= raw->first.row && tile.row - raw->first.row < raw->height;
}

static inline size_t raw_map_index(const struct raw_map *raw, struct tile tile)
{
    return (size_t)(tile.row - raw->first.row) * (size_t)raw->width +
           (size_t)(tile.col - raw->first.col);
}

#endif
