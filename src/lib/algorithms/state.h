/* Where a layer's algorithms stand. With the settings, it is all that they need to go on. */
#ifndef HEXCAVE_ALGORITHMS_STATE_H
#define HEXCAVE_ALGORITHMS_STATE_H

#include <limits.h>

#include "grid/plane.h"

/* A stage is one entry in the list of algorithms. Both count from 0. */
struct moment {
    int stage, step;
};

/* As a target: the step at which a stage ends, and the end of the last stage. */
#define STEP_END INT_MAX
#define MOMENT_FINISHED ((struct moment){INT_MAX, STEP_END})

struct state {
    struct moment at;
    int length;         /* the step at which this stage ends; an automaton can go past it */
    struct tile head;   /* where a carver last worked, or NO_TILE */
    struct plane floor; /* the algorithm's own map, before any joining */
    struct plane live;  /* an automaton's live tiles; no plane if they are the same as `floor` */
};

struct state state_clone(const struct state *state);
void state_free(struct state *state);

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
