/* Where a layer's algorithms stand. With the settings, it is all that they need to go on. */
#ifndef HEXCAVE_ALGORITHMS_STATE_H
#define HEXCAVE_ALGORITHMS_STATE_H

#include <limits.h>

#include "grid/plane.h"

/* A point in the making of a layer. A stage is one entry of `algorithm`. Both count from 0. */
struct moment {
    int stage, step;
};

/* The step at which a stage ends, and the end of the last stage, wherever those are. */
#define STEP_END INT_MAX
#define MOMENT_FINISHED ((struct moment){INT_MAX, STEP_END})

struct state {
    struct moment at;
    int length;         /* the step at which this stage ends; an automaton can go past it */
    struct tile head;   /* where a walker or a worm last dug, or NO_TILE */
    struct plane floor; /* the tiles that are not wall, before any joining */

    /* An automaton's live tiles. It is empty if they are the same as its floor. */
    struct plane live;

    /*
     * A stage with `within` works on this plane, of which only the part in its regions is copied
     * to `floor`. It is empty for any other stage.
     */
    struct plane unmasked;
};

struct state state_clone(const struct state *state);
void state_free(struct state *state);

/* Whether two states have the same tiles in every plane. */
bool state_same_tiles(const struct state *a, const struct state *b);

static inline const struct plane *state_live(const struct state *state)
{
    return state->live.words ? &state->live : &state->floor;
}

static inline bool moment_same(struct moment a, struct moment b)
{
    return a.stage == b.stage && a.step == b.step;
}

static inline bool moment_before(struct moment a, struct moment b)
{
    return a.stage != b.stage ? a.stage < b.stage : a.step < b.step;
}

#endif
