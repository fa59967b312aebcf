/*
 * An edit puts one material on some tiles by hand. Edits form a list from the newest back to the
 * first. An edit never changes, so the worlds in the undo history share all that they can.
 */
#ifndef HEXCAVE_WORLD_EDITS_H
#define HEXCAVE_WORLD_EDITS_H

#include "algorithms/state.h"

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

#endif
