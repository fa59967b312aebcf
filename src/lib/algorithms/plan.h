/*
 * A plan is the whole work of a stage, worked out in advance: the tiles that it sets, in order and
 * grouped into steps. An algorithm that makes one needs no code for stepping, edits or `within`.
 */
#pragma once

#include "algorithms/state.h"

struct planned_tile {
    unsigned col : 12, row : 12, kind : 8;
};

/* A zeroed struct is an empty plan. */
struct plan {
    LIST_OF(struct planned_tile) tiles;
    LIST_OF(uint32_t) step_ends; /* how many of the tiles are set by the end of each step */
    size_t opening;              /* how many are set at step 0 */
    thing_list things;           /* which are put down by the last step */

    /* The tiles that are shown as undecided until the plan sets them. It may be empty. */
    struct plane undecided;

    struct graph *graph; /* the rooms and links that the passes must keep, or NULL */
    note_list notes;     /* whatever was asked of the stage and could not be done */
    const void *record;  /* a shared object in which the algorithm explains its steps, or NULL */
};

void plan_free(struct plan *plan);

/* Adds a tile of the rock to the step that is being planned. */
static inline void plan_put(struct plan *plan, struct tile tile, enum tile_kind kind)
{
    _Static_assert(GRID_MAX_SIDE <= 1 << 12, "a planned tile has 12 bits for each coordinate");
    LIST_ADD(plan->tiles, (struct planned_tile){(unsigned)tile.col & 0xFFFU,
                                                (unsigned)tile.row & 0xFFFU, kind & 0xFFU});
}

/* Ends the step that is being planned, which has at least one tile. */
static inline void plan_end_step(struct plan *plan)
{
    LIST_ADD(plan->step_ends, (uint32_t)plan->tiles.count);
}

static inline int plan_length(const struct plan *plan)
{
    return (int)plan->step_ends.count;
}

/* Gives a state what the plan has at step 0. */
void plan_begin(const struct plan *plan, struct state *state);

/* Takes the state forward to step `until`. A tile that an edit has decided is left as it is. */
void plan_play(const struct plan *plan, struct state *state, int until);
