/* Where a layer's algorithms stand. With the settings, it is all that they need to go on. */
#pragma once

#include <limits.h>

#include "algorithms/graph.h"
#include "grid/automaton.h"
#include "tiles/tile_map.h"

/* A point in the making of a layer. A stage is one entry of `algorithm`. Both count from 0. */
struct moment {
    int stage, step;
};

/* The step at which a stage ends, and the end of the last stage, wherever those are. */
#define STEP_END INT_MAX
#define MOMENT_FINISHED ((struct moment){INT_MAX, STEP_END})

struct state {
    struct moment at;
    int length;       /* the step at which this stage ends; an automaton can go past it */
    struct tile head; /* the tile that was last dug or decided, or NO_TILE */
    const struct catalogue *catalogue; /* a share of the one that its kinds are from */
    struct plane floor;                /* the tiles that are not like wall, before any joining */

    /* An automaton's live tiles. It is empty if they are the same as its floor. */
    struct plane live;

    /* The ages of the dying tiles under a Generations rule. They are empty under any other. */
    struct plane ages[AGE_PLANES];

    /*
     * A stage with `within` works on this plane, of which only the part in its regions is copied
     * to `floor`. It is empty for any other stage.
     */
    struct plane unmasked;

    /*
     * The other kinds, such as doors, and the things that the stages have put down. A kind like
     * wall counts only where `floor` is clear, and any other only where it is set, so an algorithm
     * that knows only wall and floor can ignore these.
     */
    struct kind_planes kinds;
    thing_list things;

    struct graph *graph; /* the rooms that a stage has planned, or NULL */
    note_list notes;     /* what the stages so far have to tell the user */

    /* The tiles that the stage has yet to decide. They count as wall. It is usually empty. */
    struct plane undecided;
};

enum { STATE_PLANES = KIND_BITS + 4 + AGE_PLANES };

/* Returns one of the planes by its number, from 0. Like strchr(), it drops the const. */
struct plane *state_plane(const struct state *state, int index);

/* Makes a state that has only wall and floor. It takes over the plane. */
struct state state_make(const struct catalogue *catalogue, struct plane floor);

/* Returns a new map of the state. The catalogue may differ from the state's in its colours. */
struct tile_map state_to_map(const struct state *state, const struct catalogue *catalogue);

struct state state_clone(const struct state *state);
void state_free(struct state *state);

/* Returns the memory that a state's planes take, in bytes. */
size_t state_size(const struct state *state);

enum tile_kind state_get(const struct state *state, struct tile tile);

/* Gives a kind to the interior tiles from `first` to `last` of a row, in every plane. */
void state_put_span(struct state *state, int row, int first, int last, enum tile_kind kind);

/* Turns the tiles of a plane into wall. */
void state_fill(struct state *state, const struct plane *tiles);

static inline bool state_is_undecided(const struct state *state, struct tile tile)
{
    return state->undecided.words && plane_get(&state->undecided, tile);
}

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
