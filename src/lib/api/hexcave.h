/*
 * libhexcave makes caves on hexes or squares. A preset and a seed give the same cave on every
 * machine, and the same as the hexcave program gives. hexcave(3) is the manual.
 *
 * Layers count from 1. Columns and rows count from 0, with row 0 on top. An array with an entry for
 * each tile is indexed by row * hexcave_width() + col.
 *
 * A function that returns an array writes its length to `count`, which may be NULL. Any other NULL
 * that is not said to be allowed makes a function fail.
 *
 * A world may be used by any thread, but by one at a time. Worlds share nothing with each other.
 */
#ifndef HEXCAVE_H
#define HEXCAVE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The version of this header. The number is major * 10000 + minor * 100 + patch. */
#define HEXCAVE_VERSION "0.3.0"
#define HEXCAVE_VERSION_NUMBER 300
#define HEXCAVE_VERSION_MAJOR (HEXCAVE_VERSION_NUMBER / 10000)
#define HEXCAVE_VERSION_MINOR (HEXCAVE_VERSION_NUMBER / 100 % 100)
#define HEXCAVE_VERSION_PATCH (HEXCAVE_VERSION_NUMBER % 100)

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

/* Returns the HEXCAVE_VERSION of the library that is linked. */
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
 *
 * It also opens the text of a saved map, which takes neither a seed nor changes.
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
 * Returns what the preset's author should hear about the layers that have been made, such as things
 * that did not fit: a line for each note, and then NULL. The next call also frees the array.
 */
HEXCAVE_API const char *const *hexcave_notes(hexcave_world *world, int *count);

/*
 * Layers
 *
 * Each function that takes a layer first makes it, and those above it, if need be. If that fails
 * or is cancelled, it returns false, NULL, -1, a count of 0, NaN or the tile {-1, -1}, and the
 * world can still be used. A returned pointer lasts until hexcave_step() or hexcave_free(), or
 * until the same function is called again for a layer that has been changed.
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

/* A colour is 0xRRGGBB. A kind with this one takes the colour of the biome that it lies in. */
enum { HEXCAVE_BIOME_COLOUR = 1 << 24 };

typedef struct hexcave_kind {
    const char *name;
    const char *like; /* the name of the built-in kind that it is treated as */
    uint32_t colour;
    int cost; /* of a move onto it */
    char glyph;
    bool walkable, opaque, glows;
    bool optional; /* no way that the level guarantees crosses it */
    bool hidden;   /* it looks like wall, and no move enters it unless the rules give it a cost */
} hexcave_kind;

typedef struct hexcave_biome {
    const char *name;
    const char *like; /* the name of the built-in biome that it resembles */
    const char *pool; /* the name of the kind that fills its pools */
    uint32_t colour;
    char initial;
} hexcave_biome;

/* These explain the characters above, the preset's own included. An unknown one gives NULL. */
HEXCAVE_API const hexcave_kind *hexcave_kind_of(hexcave_world *world, char glyph);
HEXCAVE_API const hexcave_biome *hexcave_biome_of(hexcave_world *world, char initial);

/* These return a world's kinds and biomes, counting from 0, or NULL after the last. */
HEXCAVE_API const hexcave_kind *hexcave_nth_kind(hexcave_world *world, int index);
HEXCAVE_API const hexcave_biome *hexcave_nth_biome(hexcave_world *world, int index);

/* These need no world, and so know only the built-in ones. Any other gives NULL or false. */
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
    int lock; /* of a key or a door: 0 for the letter a, 1 for b, and so on; -1 for an item */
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

/* Returns the one of hexcave_things() that lies on a tile, or NULL. */
HEXCAVE_API const hexcave_thing *hexcave_thing_at(hexcave_world *world, int layer,
                                                  hexcave_tile tile);

/*
 * Returns a JSON object with the `name` of the thing on a tile, and its `group`, `vault` and `data`
 * if it has them, as in the export; or NULL if there is no thing.
 */
HEXCAVE_API const char *hexcave_thing_json(hexcave_world *world, int layer, hexcave_tile tile);

/* Returns the name of a metric, counting from 0, or NULL after the last. */
HEXCAVE_API const char *hexcave_metric_name(int index);

/*
 * Returns a metric of hexcave-survey(1), which may be a count such as "things.gold", or NaN if it
 * needs a route and there is none.
 */
HEXCAVE_API double hexcave_metric(hexcave_world *world, int layer, const char *name);

enum { HEXCAVE_ALL_LAYERS = 0 };
enum {
    HEXCAVE_WITH_DISTANCE = 1,
    HEXCAVE_WITH_CHAMBER = 2,
    HEXCAVE_WITH_OUTLINES = 4,
    HEXCAVE_WITH_MASK = 8,
    HEXCAVE_WITH_ROOM = 16,
};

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

/*
 * Returns the neighbour that lies most nearly along a heading, such as {0, -1} for up, or {-1, -1}
 * if that is off the grid. Of two that tie, it takes the one in the same column or row.
 */
HEXCAVE_API hexcave_tile hexcave_toward(const hexcave_world *world, hexcave_tile tile,
                                        hexcave_point heading);

/* Returns the fewest moves between two tiles if there were no walls, or -1 off the grid. */
HEXCAVE_API int hexcave_distance(const hexcave_world *world, hexcave_tile from, hexcave_tile to);

/*
 * Returns the straight line of those moves, with both ends. It has the same tiles from either end.
 * The next call of this function also frees the array.
 */
HEXCAVE_API const hexcave_tile *hexcave_line(hexcave_world *world, hexcave_tile from,
                                             hexcave_tile to, int *count);

/*
 * Returns for each tile a bit for each neighbour that is wall or off the grid, by which to pick its
 * art. Bit 0 is north, or north-east on pointy hexes, and the others follow clockwise.
 */
HEXCAVE_API const uint8_t *hexcave_masks(hexcave_world *world, int layer);

/* A closed ring of corners, with neighbours' centres 1 apart. The first is not repeated. */
typedef struct hexcave_ring {
    const hexcave_point *points;
    int count;
} hexcave_ring;

typedef enum hexcave_area { HEXCAVE_NOT_WALL, HEXCAVE_WALKABLE } hexcave_area;

/* Returns the rings that run clockwise around an area, and anticlockwise around its holes. */
HEXCAVE_API const hexcave_ring *hexcave_outlines(hexcave_world *world, int layer, hexcave_area area,
                                                 int *count);

/* Moving. `keys` has the bit 1 << lock for each key that is held. */

enum { HEXCAVE_ALL_KEYS = 0xFF };

/* On squares, a diagonal move passes between two tiles. This says which of them must be open. */
typedef enum hexcave_diagonals {
    HEXCAVE_DIAGONALS_BOTH_OPEN,
    HEXCAVE_DIAGONALS_ONE_OPEN,
    HEXCAVE_DIAGONALS_ALWAYS,
    HEXCAVE_DIAGONALS_NEVER,
} hexcave_diagonals;

/* What a move onto a kind of tile costs. At 0 it cannot be entered; at any other cost it can. */
typedef struct hexcave_cost {
    char glyph;
    uint8_t cost;
} hexcave_cost;

/* How someone moves. A zeroed struct, or NULL, is a walker with no keys. */
typedef struct hexcave_rules {
    unsigned keys;
    const hexcave_cost *costs; /* in place of those kinds' own */
    int cost_count;
    const uint8_t *extra_costs;  /* added for each tile, up to a sum of 255; it may be NULL */
    const hexcave_tile *blocked; /* these count as wall, except at the ends of a route */
    int blocked_count;
    hexcave_diagonals diagonals;
    float diagonal_cost; /* a factor from 1 to 2, or 0 for the square root of two */
    float limit;         /* a field leaves out the tiles that cost more than this, unless it is 0 */
} hexcave_rules;

/* These write the neighbours to which one can move from a tile, and return their count. */
HEXCAVE_API int hexcave_moves(hexcave_world *world, int layer, hexcave_tile from, unsigned keys,
                              hexcave_tile moves[HEXCAVE_MOST_NEIGHBOURS]);
HEXCAVE_API int hexcave_moves_with(hexcave_world *world, int layer, hexcave_tile from,
                                   const hexcave_rules *rules,
                                   hexcave_tile moves[HEXCAVE_MOST_NEIGHBOURS]);

/*
 * These return a cheapest way between two tiles, both included. The count is 0 if there is none.
 * The next call of either also frees the array.
 */
HEXCAVE_API const hexcave_tile *hexcave_find_route(hexcave_world *world, int layer,
                                                   hexcave_tile from, hexcave_tile to,
                                                   unsigned keys, int *count);
HEXCAVE_API const hexcave_tile *hexcave_find_route_with(hexcave_world *world, int layer,
                                                        hexcave_tile from, hexcave_tile to,
                                                        const hexcave_rules *rules, int *count);

typedef struct hexcave_source {
    hexcave_tile at;
    float cost; /* at which it begins. One that is lower draws followers from further away. */
} hexcave_source;

/* Writes for each tile the cost of the cheapest way to it from any source, or INFINITY. */
HEXCAVE_API bool hexcave_field(hexcave_world *world, int layer, const hexcave_source *sources,
                               int source_count, const hexcave_rules *rules, float *field);

/* Writes a field that leads away from the sources, and out of dead ends. */
HEXCAVE_API bool hexcave_flee_field(hexcave_world *world, int layer, const hexcave_source *sources,
                                    int source_count, const hexcave_rules *rules, float *field);

/* Returns the best move down a field, or `from` itself if no move leads lower. */
HEXCAVE_API hexcave_tile hexcave_follow(hexcave_world *world, int layer, const float *field,
                                        hexcave_tile from, const hexcave_rules *rules);

/*
 * Returns the tiles that can be seen from one within a radius, each once and in reading order. The
 * next call of this function also frees the array.
 */
HEXCAVE_API const hexcave_tile *hexcave_sight(hexcave_world *world, int layer, hexcave_tile from,
                                              int radius, int *count);

/* Changing a layer */

/*
 * Gives one tile inside the outer ring the kind with that glyph. The array of hexcave_tiles() stays
 * where it is and shows the change. A thing goes if its tile can no longer hold it. Nothing else
 * changes, so the exit may be cut off. The start and the exit themselves must stay walkable.
 */
HEXCAVE_API bool hexcave_set_tile(hexcave_world *world, int layer, hexcave_tile tile, char glyph);

/*
 * Puts a copy of a thing on a walkable tile, in place of any other, or with NULL clears the tile.
 * An item needs a `name` and a `glyph`, and a key or a door its `lock`. A locked door also makes
 * its tile a door. No thing can lie on the start or the exit. A copy of an item that still lies
 * where it is `at` has its group and data too, so to move one, set the new tile and clear the old.
 */
HEXCAVE_API bool hexcave_set_thing(hexcave_world *world, int layer, hexcave_tile tile,
                                   const hexcave_thing *thing);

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

/*
 * Returns the world with all its changes as a saved map, which hexcave_make() and the program open.
 * The next call of this function also frees the text.
 */
HEXCAVE_API const char *hexcave_save(hexcave_world *world);

#ifdef __cplusplus
}
#endif

#endif
