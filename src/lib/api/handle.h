/* What lies behind a hexcave_world, and the checks that the public functions share. */
#ifndef HEXCAVE_API_HANDLE_H
#define HEXCAVE_API_HANDLE_H

#include "api/hexcave.h"
#include "level/metric.h"
#include "world/world.h"

/* The arrays that have been handed out for one layer. Each is NULL until it is first asked for. */
struct layer_arrays {
    bool checked; /* the layer is made, and it and those above it have floor */
    char *tiles, *biomes;
    uint8_t *heights;
    int *distances, *tile_chambers;
    hexcave_tile *route;
    int route_count;
    hexcave_thing *things;
    hexcave_vault *vaults;
    hexcave_chamber *chambers;
    int chamber_count;
};

struct hexcave_world {
    struct world world;
    struct progress progress;
    struct timeline *timeline; /* NULL until the first step */
    struct layer_arrays arrays[MAX_LAYERS];
    hexcave_error last_error;

    /* The latest results of hexcave_json(), hexcave_find_route() and hexcave_sight(). */
    char *json;
    hexcave_tile *found_route, *seen;
};

/*
 * Heights and biomes are left out of a layer until they are needed, since many games use neither.
 */
enum needs { NEEDS_TILES, NEEDS_SCENERY };

/* Returns a layer by its number from 1, making it if need be; or NULL, with `last_error` set. */
const struct layer *handle_layer(hexcave_world *world, int number, enum needs needs);

/* Whether a tile is on the grid. If it is not, this sets `last_error`. */
bool handle_check_tile(hexcave_world *world, hexcave_tile tile);

/* Sets `last_error` to a cause that has no place in the preset, and returns false. */
bool handle_fail(hexcave_world *world, const char *format, ...) PRINTF_LIKE(2, 3);

/* Describes how the layers are to be built, with the progress callback if there is one. */
struct build_context handle_build_context(const hexcave_world *world, enum needs needs);

/* Frees all the arrays of the layers. */
void handle_forget_arrays(hexcave_world *world);

/* Copies as many whole lines of an error as fit. */
void handle_export_error(const struct error *error, hexcave_error *exported);

/* Returns a new array of the tiles, which is not NULL even if there are none. */
hexcave_tile *handle_export_tiles(const struct tile *tiles, int count);

static inline hexcave_tile tile_export(struct tile tile)
{
    return (hexcave_tile){tile.col, tile.row};
}

static inline struct tile tile_import(hexcave_tile tile)
{
    return (struct tile){tile.col, tile.row};
}

#endif
