/*
 * libhexcave makes caves on hexes or squares. A preset and a seed give the same cave on every
 * machine, and the same as the hexcave program gives. hexcave(3) is the manual.
 *
 * Layers count from 1. Columns and rows count from 0, with row 0 on top. An array with an entry for
 * each tile is indexed by row * hexcave_width() + col.
 *
 * A world may be used by any thread, but by one at a time. Worlds share nothing with each other.
 */
#ifndef HEXCAVE_H
#define HEXCAVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if !defined HEXCAVE_BUILDING
#define HEXCAVE_API
#elif defined _WIN32
#define HEXCAVE_API __declspec(dllexport)
#else
#define HEXCAVE_API __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The library as a whole */

/* Returns the version of the library, such as "0.1.0". */
HEXCAVE_API const char *hexcave_version(void);

/* The first two work as realloc() and free() do. Both are given, or both are NULL. */
typedef struct hexcave_allocator {
    void *(*resize)(void *context, void *memory, size_t size);
    void (*release)(void *context, void *memory);
    void (*out_of_memory)(void *context); /* If this is NULL or returns, the process aborts. */
    void *context;
} hexcave_allocator;

/* Copies the allocator, or restores the default if it is NULL. Call it while no world exists. */
HEXCAVE_API void hexcave_set_allocator(const hexcave_allocator *allocator);

/* Returns the name of a built-in preset, counting from 0, or NULL after the last. */
HEXCAVE_API const char *hexcave_preset_name(int index);

/* Returns the YAML of a built-in preset, or NULL if none has that name. */
HEXCAVE_API const char *hexcave_preset_text(const char *name);

/* Worlds */

typedef struct hexcave_world hexcave_world;

typedef struct hexcave_error {
    int line, column;   /* of the first mistake in the preset, from 1; 0 if it lies elsewhere */
    bool cancelled;     /* the progress callback stopped the work */
    char message[2048]; /* UTF-8, with a "place: cause" line for each mistake */
} hexcave_error;

/*
 * Reads and checks a preset, which is a built-in's name or YAML in UTF-8. `changes` is a list of
 * "KEY=VALUE", as for --set, that ends with NULL. With no seed here or there, one is picked at
 * random. `seed`, `changes` and `error` may be NULL. This returns NULL after a mistake.
 */
HEXCAVE_API hexcave_world *hexcave_make(const char *preset, const char *seed,
                                        const char *const *changes, hexcave_error *error);

/* Frees a world and all that was returned for it. It accepts NULL. */
HEXCAVE_API void hexcave_free(hexcave_world *world);

HEXCAVE_API const char *hexcave_seed(const hexcave_world *world);
HEXCAVE_API const char *hexcave_shape(const hexcave_world *world); /* pointy, flat or square */
HEXCAVE_API int hexcave_width(const hexcave_world *world);
HEXCAVE_API int hexcave_height(const hexcave_world *world);
HEXCAVE_API int hexcave_layers(const hexcave_world *world);

/* This is called often during slow work, and returns false to cancel. It must not use the world. */
typedef bool hexcave_progress(void *context, const char *work, int64_t done, int64_t total);
HEXCAVE_API void hexcave_set_progress(hexcave_world *world, hexcave_progress *progress,
                                      void *context);

/* Returns why the last function that failed on this world did so. */
HEXCAVE_API const hexcave_error *hexcave_last_error(const hexcave_world *world);

/*
 * Layers
 *
 * Each function that takes a layer first makes it, and those above it, if need be. If that fails
 * or is cancelled, it returns false, NULL, -1, a count of 0, NaN or the tile {-1, -1}, and the
 * world can still be used. A returned pointer lasts until hexcave_step() or hexcave_free().
 */

typedef struct hexcave_tile {
    int col, row;
} hexcave_tile;

/* Makes a layer now, so that reading it cannot fail later. */
HEXCAVE_API bool hexcave_make_layer(hexcave_world *world, int layer);

/* Each returns an entry for each tile. The two that are text have a NUL after the last. */
HEXCAVE_API const char *hexcave_tiles(hexcave_world *world, int layer);  /* its kind's glyph */
HEXCAVE_API const char *hexcave_biomes(hexcave_world *world, int layer); /* its biome's initial */
HEXCAVE_API const uint8_t *hexcave_heights(hexcave_world *world, int layer);
HEXCAVE_API const int *hexcave_distances(hexcave_world *world,
                                         int layer); /* from the start, or -1 */
HEXCAVE_API const int *hexcave_tile_chambers(hexcave_world *world, int layer); /* an index, or -1 */

/* These explain the characters above. An unknown one gives NULL or false. */
HEXCAVE_API const char *hexcave_kind_name(char glyph);
HEXCAVE_API bool hexcave_is_walkable(char glyph);
HEXCAVE_API bool hexcave_is_opaque(char glyph);
HEXCAVE_API const char *hexcave_biome_name(char initial);

/* A layer that has no start or no exit gives {-1, -1}. */
HEXCAVE_API hexcave_tile hexcave_start(hexcave_world *world, int layer);
HEXCAVE_API hexcave_tile hexcave_exit(hexcave_world *world, int layer);

/* Returns "exit", or "treasure" if that is what lies on the exit's tile. */
HEXCAVE_API const char *hexcave_goal(hexcave_world *world, int layer);

/* Returns the algorithm of one of a layer's stages, counting from 0, or NULL after the last. */
HEXCAVE_API const char *hexcave_algorithm(hexcave_world *world, int layer, int stage);

/* Returns the way from the start to the exit, both included, which fetches the keys in order. */
HEXCAVE_API const hexcave_tile *hexcave_route(hexcave_world *world, int layer, int *count);

typedef enum hexcave_thing_type {
    HEXCAVE_ITEM,
    HEXCAVE_KEY,
    HEXCAVE_LOCKED_DOOR,
} hexcave_thing_type;

typedef struct hexcave_thing {
    const char *name;
    hexcave_tile at;
    hexcave_thing_type type;
    int lock; /* which lock a key or a door belongs to, from 0; -1 for an item */
    char glyph;
} hexcave_thing;

typedef struct hexcave_vault {
    const char *name;
    hexcave_tile at;
} hexcave_vault;

typedef struct hexcave_chamber {
    hexcave_tile centre;
    const char *biome;
    const int *neighbours; /* the indices of the chambers that it touches */
    int neighbour_count;
    int size;     /* in tiles */
    int distance; /* of its nearest tile from the start, or -1 */
} hexcave_chamber;

HEXCAVE_API const hexcave_thing *hexcave_things(hexcave_world *world, int layer, int *count);
HEXCAVE_API const hexcave_vault *hexcave_vaults(hexcave_world *world, int layer, int *count);
HEXCAVE_API const hexcave_chamber *hexcave_chambers(hexcave_world *world, int layer, int *count);

/* Returns the name of a metric, counting from 0, or NULL after the last. */
HEXCAVE_API const char *hexcave_metric_name(int index);

/* Returns a metric of hexcave-survey(1), or NaN if it needs a route and there is none. */
HEXCAVE_API double hexcave_metric(hexcave_world *world, int layer, const char *name);

enum { HEXCAVE_ALL_LAYERS = 0 };
enum { HEXCAVE_WITH_DISTANCE = 1, HEXCAVE_WITH_CHAMBER = 2 };

/*
 * Returns the JSON export of one layer or of all, which holds the settings too. `with` is a set of
 * the flags above. The next call of this function also frees the text.
 */
HEXCAVE_API const char *hexcave_json(hexcave_world *world, int layer, unsigned with);

/* Geometry. `size` is the distance between the centres of neighbours, and y runs down. */

typedef struct hexcave_point {
    double x, y;
} hexcave_point;

enum { HEXCAVE_MOST_NEIGHBOURS = 8, HEXCAVE_MOST_CORNERS = 6 };

/* Writes a tile's neighbours on the grid, those across a side first, and returns their count. */
HEXCAVE_API int hexcave_neighbours(const hexcave_world *world, hexcave_tile tile,
                                   hexcave_tile neighbours[HEXCAVE_MOST_NEIGHBOURS]);

/* Returns the size of the box that holds every tile. Its top left corner is the origin. */
HEXCAVE_API hexcave_point hexcave_extent(const hexcave_world *world, double size);

/* Returns a tile's centre, or NaNs if it is off the grid. */
HEXCAVE_API hexcave_point hexcave_centre(const hexcave_world *world, hexcave_tile tile,
                                         double size);

/* Writes a tile's corners clockwise, and returns their count, which is 0 off the grid. */
HEXCAVE_API int hexcave_corners(const hexcave_world *world, hexcave_tile tile, double size,
                                hexcave_point corners[HEXCAVE_MOST_CORNERS]);

/* Returns the tile that holds a point, or {-1, -1}. */
HEXCAVE_API hexcave_tile hexcave_tile_at(const hexcave_world *world, hexcave_point point,
                                         double size);

/* Playing. `keys` has the bit 1 << lock for each key that is held. */

enum { HEXCAVE_ALL_KEYS = 0xFF };

/* Writes the neighbours to which one can move from a tile, and returns their count. */
HEXCAVE_API int hexcave_moves(hexcave_world *world, int layer, hexcave_tile from, unsigned keys,
                              hexcave_tile moves[HEXCAVE_MOST_NEIGHBOURS]);

/*
 * Returns a shortest way between two tiles, both included. The count is 0 if there is none. The
 * next call of this function also frees the array.
 */
HEXCAVE_API const hexcave_tile *hexcave_find_route(hexcave_world *world, int layer,
                                                   hexcave_tile from, hexcave_tile to,
                                                   unsigned keys, int *count);

/*
 * Returns the tiles that can be seen from one within a radius, each once and in reading order. The
 * next call of this function also frees the array.
 */
HEXCAVE_API const hexcave_tile *hexcave_sight(hexcave_world *world, int layer, hexcave_tile from,
                                              int radius, int *count);

typedef struct hexcave_player {
    hexcave_tile at;
    unsigned keys;
} hexcave_player;

/*
 * Takes a layer's last algorithm so many steps on, or back if that is negative, and returns the
 * step that it is then at. An automaton can go past its `generations`. If `player` is not NULL, the
 * exit stays where it is and can still be reached, for which the player may be moved or given keys.
 * After a failure nothing has changed. To honour `play.pace`, call it once in so many moves.
 */
HEXCAVE_API int hexcave_step(hexcave_world *world, int layer, int steps, hexcave_player *player);

#ifdef __cplusplus
}
#endif

#endif
