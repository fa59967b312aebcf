/*
 * The interface of an algorithm, which changes a floor one visible step at a time. An algorithm is
 * one file, which defines NAME_algorithm with its settings and checks, and one line of registry.h.
 * It only ever goes forward: world/timeline.h goes back by replaying it. It either has step(),
 * which changes the floor as it finds it, or plan(), which works out all the steps at once.
 */
#pragma once

#include "algorithms/plan.h"
#include "config/config.h"

enum { MAX_GENERATIONS = 1000000 };

/* One stage at work. */
struct run {
    const struct grid *grid;
    const void *params; /* the algorithm's own struct, filled in from its settings */
    const char *seed;
    int layer;
    struct tile start;
    bool blank; /* neither a layout nor another stage came before */
    struct state state;
    struct plane *floor;      /* the plane of `state` that the algorithm works on */
    struct plane spare;       /* scratch space for an automaton's next generation */
    void *work;               /* the algorithm's own, for anything that it can work out again */
    const struct plane *rock; /* for plan() only: the tiles that it may turn into others */
    int most_steps;           /* for plan() only: no step after this one will be used */
    const struct progress *progress;
};

/* The neighbours that an automaton's rule reads for one tile, and what it finds there. */
struct rule_inputs {
    int count;
    struct tile tiles[DIRECTIONS];
    bool alive[DIRECTIONS];
};

enum { TRACE_MOST_MOVES = 1 << 22, TRACE_MOST_AHEAD = 5 };

struct trace_move {
    struct tile tile; /* where the walker is after the move */
    bool back;        /* it has given up the tile that it was on */
};

/*
 * A trace is the work behind one step of an algorithm, such as the way that a walker wanders before
 * it sticks. An algorithm makes one only when it is asked, and making one changes no map.
 */
struct trace {
    LIST_OF(struct trace_move) moves;

    /* The tiles that a digger will come to next, and roughly the direction in which they lie. */
    struct tile ahead[TRACE_MOST_AHEAD];
    int ahead_count;
    enum direction heading;

    struct phrase caption; /* what is happening, in words */
};

void trace_free(struct trace *trace);

static inline bool trace_is_full(const struct trace *trace)
{
    return trace->moves.count >= TRACE_MOST_MOVES;
}

/* Adds one move, unless the trace is full. */
void trace_add(struct trace *trace, struct tile tile, bool back);

/* Adds the moves of a straight line from the last tile, if there is one, to an interior tile. */
void trace_go_to(struct trace *trace, const struct grid *grid, struct tile tile);

/* Only the name and `about` are required. */
struct algorithm {
    const char *name;
    const char *about;
    const struct setting *settings;

    /* An automaton can step for ever. This setting says after how many steps it is finished. */
    const struct setting *generations;

    /* The settings that hold an automaton's rule and its `enum edge`. */
    const struct setting *rule, *edge;

    /* Returns an automaton's rule as `life.rule` would spell it. */
    struct phrase (*rule_text)(const void *params, const struct grid *grid);

    /* Says what an automaton's next step does to an interior tile, in a new text, and from what. */
    char *(*forecast)(struct run *run, struct tile tile, struct rule_inputs *inputs);

    /* Works out any "auto" that depends on other settings, once they have all been read. */
    void (*complete)(void *params, struct config_view view);

    /* Reports settings that are each allowed but conflict with each other or with the grid. */
    void (*check)(const void *params, struct config_view view, struct error *error);

    /*
     * Plans the stage, in place of all the functions below. `state` is what came before, and the
     * plan builds round its open tiles. With `within`, the stage's regions have been filled with
     * rock, except for what the layout has there.
     */
    bool (*plan)(const struct run *run, struct plan *plan, struct error *error);

    /* The plan may change any tile, not only wall, and `within` fills no region with rock. */
    bool reworks;

    /* Makes `work` from the settings. close() is called afterwards even if this fails. */
    bool (*open)(struct run *run, struct error *error);
    void (*close)(void *work);

    /* Turns the floor that came before into step 0. */
    void (*begin)(struct run *run);

    /* Brings `work` and `state.live` up to date with a floor that was loaded or edited. */
    void (*resume)(struct run *run);

    /* Returns the step at which it ends, which edits must not change. Automata leave this out. */
    int (*length)(const struct run *run);

    /* Makes step `state.at.step + 1`, which the caller then counts. */
    void (*step)(struct run *run);

    /* Fills an empty trace with the work that the next step will do, and leaves the state alone. */
    void (*trace)(struct run *run, struct trace *trace);
};

/* Wraps forecast() and trace(), which the WebAssembly module never calls and so need not hold. */
#ifdef __wasm__
#define FOR_WATCHING(function) (false ? (function) : NULL)
#else
#define FOR_WATCHING(function) (function)
#endif

/* The setting `algorithm`: the list of stages, each of which may have its own settings. */
extern const struct setting algorithm_setting[];

/* Begins a row for a field of `struct NAME_params`, with the key "NAME.field". */
#define ALGORITHM_PARAM(name, field, ...) \
    PARAM(#name "." #field, struct name##_params, field), __VA_ARGS__, .list = algorithm_setting

/*
 * Returns the random stream of the current stage. `own_seed`, unless NULL, replaces the layer's
 * seed. Branch from the stream by step, so that a state needs to hold no random numbers.
 */
struct rng algorithm_rng(const struct run *run, const char *own_seed);

/* Returns a new plane of the rock that a plan can dig without touching any earlier open tile. */
struct plane algorithm_deep_rock(const struct run *run);

/* Returns an automaton's live tiles. */
struct plane *algorithm_live(struct run *run);

/*
 * Returns an interior tile's neighbourhood, as grid/automaton.h numbers them, and lists as
 * `inputs` the neighbours that are in the neighbourhood `read`.
 */
unsigned algorithm_read_neighbours(struct run *run, const struct grid *grid, enum edge edge,
                                   struct tile tile, unsigned read, struct rule_inputs *inputs);

/*
 * Returns the share of live tiles that an automaton should start with. The dead ring wears its
 * floor away, so a small grid needs more than the `permille` that suits an endless one. `wear` is
 * the extra percentage for a grid with as many tiles along its edges as it has in all.
 */
int algorithm_default_fill(const struct grid *grid, int permille, int wear);

/* Sets each tile of the interior with a chance of `share`, and clears the others. */
void algorithm_scatter(struct plane *plane, int share, struct rng rng);
