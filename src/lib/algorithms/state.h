/* Where a layer's algorithms stand. With the settings, it is all that they need to go on. */
#ifndef HEXCAVE_ALGORITHMS_STATE_H
#define HEXCAVE_ALGORITHMS_STATE_H

#include <limits.h>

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
    int length;         /* the step at which this stage ends; an automaton can go past it */
    struct tile head;   /* the tile that was last dug or decided, or NO_TILE */
    struct plane floor; /* the tiles that are not wall, before any joining */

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
     * The tiles of each kind other than wall and floor, such as doors. A plane is empty until it is
     * needed, and counts only where `floor` is set, so an algorithm that knows only wall and floor
     * can ignore these.
     */
    struct plane kinds[TILE_KINDS];

    /* The tiles that the stage has yet to decide. They count as wall. It is usually empty. */
    struct plane undecided;
};

enum { STATE_PLANES = TILE_KINDS + 4 + AGE_PLANES };

/* Returns one of the planes by its number, from 0. Like strchr(), it drops the const. */
struct plane *state_plane(const struct state *state, int index);

/* Returns a state with the tiles of a map, but not its things. */
struct state state_from_map(const struct tile_map *map);

/* Returns a new map of the state's tiles. */
struct tile_map state_to_map(const struct state *state);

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

#endif
