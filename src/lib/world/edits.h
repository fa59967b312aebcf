/*
 * The tiles that a user has set by hand on one layer. Edits form a list from the newest back to the
 * first. An edit never changes, so the copies of a layer in the undo history share all they can.
 *
 * A layer has two kinds of list. One sets the algorithms' own tiles to wall or floor, each edit at
 * its time. The other is the paint that goes over the finished level, which paint.h describes.
 */
#ifndef HEXCAVE_WORLD_EDITS_H
#define HEXCAVE_WORLD_EDITS_H

#include <stddef.h>

#include "algorithms/state.h"
#include "tiles/material.h"

enum { ANY_ALGORITHM = -1 };

/*
 * When an edit is applied. One that was made at the end of a stage has STEP_END and ANY_ALGORITHM,
 * so it stays the last thing that happens there, whatever the settings become. One that was made on
 * the way waits, unused, while another algorithm has that stage.
 */
struct edit_time {
    struct moment at;
    int algorithm;
};

/* The time that paint is given, which is after every stage. */
#define EDIT_AT_END ((struct edit_time){MOMENT_FINISHED, ANY_ALGORITHM})

struct edit {
    int users;
    struct edit *earlier; /* NULL for the first */
    size_t count;         /* of this edit and all earlier ones */
    struct edit_time time;
    struct material material;
    uint64_t hash; /* of the material's kind and the spans */
    size_t span_count;
    struct tile_span spans[];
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

/* Returns an array of the edits from the first to the newest. The caller frees it. */
struct edit **edits_in_order(struct edit *edits);

/* Returns a share of the list without the edits of one type of material. */
struct edit *edits_without(struct edit *edits, enum material_type type);

/* Whether any edit has that type of material. */
bool edits_have(const struct edit *edits, enum material_type type);

/* Gives an edit another time, or returns false to drop it. */
typedef bool edit_mover(const void *context, struct edit_time *time);

/* Returns a share of the list with each edit moved. It is the same list if none was. */
struct edit *edits_move(struct edit *edits, edit_mover *move, const void *context);

/* Sets or clears the edit's tiles in a plane. */
void edit_put(const struct edit *edit, struct plane *plane, bool value);

/* Gives the edit's kind to its tiles in a state. */
void edit_apply(const struct edit *edit, struct state *state);

static inline bool edit_time_same(struct edit_time a, struct edit_time b)
{
    return moment_same(a.at, b.at) && a.algorithm == b.algorithm;
}

#endif
