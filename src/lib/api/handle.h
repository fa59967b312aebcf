/* What lies behind a hexcave_world, and the checks that the public functions share. */
#pragma once

#include "api/hexcave.h"
#include "grid/sight.h"
#include "world/world.h"

/* The arrays that are handed out for a layer. A change to it outdates those from ARRAY_HEIGHTS. */
enum array_name {
    ARRAY_TILES,
    ARRAY_BIOMES,
    ARRAY_VAULTS,
    ARRAY_HEIGHTS,
    ARRAY_DISTANCES,
    ARRAY_TILE_CHAMBERS,
    ARRAY_CHAMBERS,
    ARRAY_ROUTE,
    ARRAY_THINGS,
    ARRAY_THING_JSON,
    ARRAY_MASKS,
    ARRAY_OPEN_OUTLINES,
    ARRAY_WALKABLE_OUTLINES,
    ARRAYS,
};

/* One block of memory, which also holds whatever its items point to. */
struct array {
    void *items; /* NULL until it is first asked for */
    int count;
    bool outdated;
};

struct layer_handle {
    bool checked; /* the layer is made, and it and those above it have floor */
    struct array arrays[ARRAYS];
    struct plane changed; /* the tiles that were set and are not yet paint; zeroed if none were */
};

struct hexcave_world {
    struct world world;
    struct progress progress;
    struct timeline *timeline; /* NULL until the first step */
    struct sight sight;
    struct layer_handle layers[MAX_LAYERS];
    hexcave_kind kinds[MAX_KINDS];
    hexcave_biome biomes[MAX_BIOMES];
    hexcave_error last_error;

    /* The latest results of the functions that free them when they are next called. */
    char *json, *saved;
    hexcave_tile *found_route, *line;
    note_list notes;
};

/*
 * Heights and biomes are left out of a layer until they are needed, since many games use neither.
 */
enum needs { NEEDS_TILES, NEEDS_SCENERY };

/*
 * Returns a layer by its number from 1, making it if need be; or NULL, with `last_error` set.
 * `world` may be NULL, here and in the next three functions.
 */
struct layer *handle_layer(hexcave_world *world, int number, enum needs needs);

/* Whether a tile is on the grid. If it is not, this sets `last_error`. */
bool handle_check_tile(hexcave_world *world, hexcave_tile tile);

/* Returns the layer, if the tile is on the grid too. */
struct layer *handle_layer_at(hexcave_world *world, int number, hexcave_tile tile);

/* Sets `last_error` to a cause that has no place in the preset, and returns false. */
bool handle_fail(hexcave_world *world, const char *format, ...) PRINTF_LIKE(2, 3);

/* Fails in the same way, because no kind of tile has a glyph. */
bool handle_fail_glyph(hexcave_world *world, char glyph);

/* Describes how the layers are to be built, with the progress callback if there is one. */
struct build_context handle_build_context(const hexcave_world *world, enum needs needs);

/* Frees all that is kept beside the layers. */
void handle_forget_layers(hexcave_world *world);

/* Copies as many whole lines of an error as fit. */
void handle_export_error(const struct error *error, hexcave_error *exported);

/* Frees a route, and returns its tiles in a new array, which is not NULL even if there are none. */
struct array handle_export_route(struct route route);

/* Writes the length of a result for the caller, who may not want it. */
static inline void handle_put_count(int *count, int value)
{
    if (count)
        *count = value;
}

static inline hexcave_tile tile_export(struct tile tile)
{
    return (hexcave_tile){tile.col, tile.row};
}

static inline struct tile tile_import(hexcave_tile tile)
{
    return (struct tile){tile.col, tile.row};
}
