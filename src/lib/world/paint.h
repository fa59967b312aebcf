/*
 * The setting `paint` is all that was done to one layer by hand. Its edits change the algorithms'
 * own tiles, each at its time. Its strokes go over the level after the passes, so that they change
 * exactly the painted tiles. It also names the cave that all this was done to, so that the layer
 * keeps that cave and the work never lands on another.
 *
 * An edit or a stroke puts one material on some tiles. Both form lists from the newest back to the
 * first, and never change, so the worlds in the undo history share all that they can.
 */
#pragma once

#include "algorithms/state.h"
#include "config/setting.h"

/* When several materials are put on one tile together, they go on in this order. */
enum material_type {
    MATERIAL_KIND,
    MATERIAL_BIOME,
    MATERIAL_NO_THING, /* takes away whatever lies on the tile */
    MATERIAL_START,
    MATERIAL_EXIT,
    MATERIAL_THING,
    MATERIAL_TYPES,
};

/* The fields that its type does not use are zero. */
struct material {
    enum material_type type;
    enum tile_kind kind;
    enum biome biome;
    struct thing thing; /* its tile has no meaning */
};

static inline struct material material_of_kind(enum tile_kind kind)
{
    return (struct material){MATERIAL_KIND, .kind = kind};
}

/* A painted thing belongs to no group, and has no data. */
struct material material_of_thing(const struct thing *thing);

bool material_same(const struct material *a, const struct material *b);

/* Returns the name of the kind, the biome or the thing, or else "nothing", "start" or "exit". */
const char *material_name(const struct material *material, const struct catalogue *catalogue);

enum { ANY_ALGORITHM = -1 };

/*
 * When an edit of the algorithms' own tiles is applied. One that was made at the end of a stage has
 * STEP_END and ANY_ALGORITHM, so it stays the last thing that happens there, whatever the settings
 * become. One that was made on the way waits, unused, while another algorithm has that stage.
 */
struct edit_time {
    struct moment at;
    int algorithm;
};

/* The end of whichever stage is the last. Strokes of paint, which need no time, have it too. */
#define EDIT_AT_END ((struct edit_time){MOMENT_FINISHED, ANY_ALGORITHM})

static inline bool edit_time_same(struct edit_time a, struct edit_time b)
{
    return moment_same(a.at, b.at) && a.algorithm == b.algorithm;
}

struct edit {
    atomic_int users;
    struct edit *earlier; /* NULL for the first */
    size_t count;         /* of this edit and all earlier ones */
    struct edit_time time;
    struct material material;
    uint64_t hash;      /* of this edit alone */
    uint64_t list_hash; /* of this edit and all earlier ones */
    size_t span_count;
    struct tile_span spans[]; /* in reading order; any that are off the grid are passed over */
};

/* Returns the list with one more edit. It takes over the caller's share of `earlier`. */
struct edit *edits_add(struct edit *earlier, struct edit_time time, struct material material,
                       const struct tile_span *spans, size_t span_count);

/* The same for the tiles of a plane. If there are none, the list stays as it is. */
struct edit *edits_add_plane(struct edit *earlier, struct edit_time time, struct material material,
                             const struct plane *tiles);

/* The same for a copy of each edit of another list. */
struct edit *edits_add_all(struct edit *earlier, struct edit *more);

/* These add and remove a user of a list. NULL is the empty list, here and below. */
struct edit *edits_share(struct edit *edits);
void edits_release(struct edit *edits);

static inline size_t edits_count(const struct edit *edits)
{
    return edits ? edits->count : 0;
}

static inline uint64_t edits_hash(const struct edit *edits)
{
    return edits ? edits->list_hash : 0;
}

/* Returns an array of the edits from the first to the newest. The caller frees it. */
struct edit **edits_in_order(struct edit *edits);

/* Whether any edit has that type of material. */
bool edits_have(const struct edit *edits, enum material_type type);

/* Gives an edit another time, or returns false to drop it. */
typedef bool edit_mover(const void *context, struct edit_time *time);

/* Returns a share of the list with each edit moved. It is the same list if none was. */
struct edit *edits_move(struct edit *edits, edit_mover *move, const void *context);

/* Sets or clears the edit's tiles in a plane. */
static inline void edit_put(const struct edit *edit, struct plane *plane, bool value)
{
    plane_put_spans(plane, edit->spans, edit->span_count, value);
}

/* Gives the edit's kind to its tiles in a state. */
void edit_apply(const struct edit *edit, struct state *state);

/* The most things that strokes may bring a layer to. */
enum { PAINT_MAX_THINGS = 100000 };

enum { NO_ROLL = -1, MAX_ROLLS = 1000000 };

/* What picks out one cave of those that a layer's settings can make. Any part may be unknown. */
struct cave {
    const char *seed;   /* or NULL, and then the paint goes on every seed's cave */
    int stream;         /* as the setting of that name, or 0 */
    int roll;           /* or NO_ROLL */
    struct tile size;   /* the grid's width and height, or 0, 0 */
    struct tile offset; /* how far that grid had moved the layout */
    struct tile origin; /* where the algorithms started, or NO_TILE */
    struct tile exit;   /* where the passes were told to put the exit, or NO_TILE */
};

#define ANY_CAVE ((struct cave){.roll = NO_ROLL, .origin = NO_TILE, .exit = NO_TILE})

struct paint {
    struct shared shared;
    const struct catalogue *catalogue; /* the one that its materials are from */
    struct cave cave;
    struct edit *edits, *strokes;
};

/* Reads and writes the text that hexcave(5) describes. */
extern const struct block_type paint_block;

/* Takes the time of an edit, as in `end`, `stage 1 end` or `stage 1 life step 4`. */
bool paint_parse_time(struct block_reader *block, struct edit_time *time);

/* Takes over the caller's shares of the two lists. Give the result to shared_release(). */
const struct paint *paint_make(const struct catalogue *catalogue, struct cave cave,
                               struct edit *edits, struct edit *strokes);

/*
 * Returns the paint for a grid that has moved the layout by `offset`, with the kinds and the biomes
 * of the same names in another catalogue. Returns NULL after reporting one that is lacking.
 */
const struct paint *paint_fit(const struct paint *paint, struct tile offset,
                              const struct catalogue *catalogue, struct location location,
                              struct error *error);

/* These return a list with one more stroke, as edits_add_plane() does. */
struct edit *paint_add(struct edit *earlier, struct material material, const struct plane *tiles);
struct edit *paint_add_tile(struct edit *earlier, struct material material, struct tile tile);

/* Adds strokes that give a map the kinds, the start and the exit of `after`, and no more things. */
struct edit *paint_add_difference(struct edit *earlier, const struct tile_map *before,
                                  const struct tile_map *after);

/*
 * Lays strokes on a map, from the first to the newest. `biomes` are those that the map shows if it
 * has none of its own. A thing goes only on a walkable tile, but a lock brings its door along. No
 * thing goes on the start or the exit.
 */
void paint_lay(struct edit *strokes, const struct grid *grid, const uint8_t *biomes,
               struct tile_map *map);

/* Returns a new plane of the tiles that the strokes give a kind to. */
struct plane paint_tiles(const struct edit *strokes, const struct grid *grid);
