/*
 * An algorithm changes a state one visible step at a time. It is one file, which defines
 * NAME_algorithm, and one line of the registry below. Its settings are those under its name.
 */
#ifndef HEXCAVE_ALGORITHMS_ALGORITHM_H
#define HEXCAVE_ALGORITHMS_ALGORITHM_H

#include "algorithms/state.h"
#include "base/progress.h"
#include "base/rng.h"
#include "config/settings.h"

/* Tab goes through them in this order. `none` stays last. */
#define ALGORITHM_REGISTRY(X) \
    X(walk)                   \
    X(worms)                  \
    X(dla)                    \
    X(life)                   \
    X(wolfram)                \
    X(none)

/* One stage at work. Chance comes from algorithm_rng(), so that a state holds none. */
struct run {
    const struct grid *grid;
    const struct settings *settings;
    int layer;
    struct tile start;
    bool blank; /* neither a layout nor another algorithm came before */
    struct state state;
    struct plane spare; /* scratch for the next generation */
    void *work;         /* the algorithm's own, for anything that it can work out again */
    const struct progress *progress;
};

/* Any function may be NULL. An automaton has no `work` and needs no length(). */
struct algorithm {
    const char *about;

    /* Of an automaton, which can go on for ever: its setting for the number of generations. */
    size_t generations;

    /* Makes `work` from the settings. False if cancelled; close() is called either way. */
    bool (*open)(struct run *run, struct error *error);
    void (*close)(void *work);

    /* Turns the floor that came before into step 0. */
    void (*begin)(struct run *run);

    /* Brings `work` and `state.live` into line with a floor that step() did not make. */
    void (*resume)(struct run *run);

    /* The step at which it ends. Strokes do not change that. */
    int (*length)(const struct run *run);

    /* Makes step `state.at.step + 1`. The caller counts it. */
    void (*step)(struct run *run);
};

#define ALGORITHM_DECLARE(name) extern const struct algorithm name##_algorithm;
ALGORITHM_REGISTRY(ALGORITHM_DECLARE)

/* An algorithm's number is its index in both arrays. The names end with "random", then NULL. */
#define ALGORITHM_NUMBER(name) ALGORITHM_##name,
enum { ALGORITHM_REGISTRY(ALGORITHM_NUMBER) ALGORITHM_RANDOM };
extern const struct algorithm *const algorithms[];
extern const char *const algorithm_names[];

/* Whether a list has an algorithm. "random" counts as each. */
bool algorithm_is_listed(const struct choice_list *list, int algorithm);

/* The algorithm that a setting belongs to, or -1. */
int algorithm_of_setting(const struct setting *setting);

/* Of an automaton, the setting for its number of generations; NULL for any other algorithm. */
const struct setting *algorithm_generations(int algorithm);

/* The rule that life follows: `life.rule`, or what its limits come to on that grid. */
struct rule life_rule(const struct settings *settings, const struct grid *grid);

/* An automaton's live tiles, and a way to exchange them for `spare` once that is filled in. */
struct plane *algorithm_live(struct run *run);
void algorithm_turn_over(struct run *run);

/* The stream of one part of one layer. `own_seed`, unless NULL, replaces the layer's seed. */
struct rng algorithm_stream(const struct settings *settings, int layer, const char *part,
                            const char *own_seed);

/* The stream of the current stage. Branch from it by step, so that no step needs the last one's. */
struct rng algorithm_rng(const struct run *run, const char *own_seed);

/* An interior tile, each as likely as another. */
struct tile algorithm_random_tile(const struct grid *grid, struct rng *rng);

/* Sets each tile of the interior with a chance of `share`, and clears the others. */
void algorithm_scatter(struct plane *plane, int share, struct rng rng);

/* Sets the interior tiles whose grid_separation() from `centre` is at most `separation`. */
void algorithm_open_disc(const struct grid *grid, struct plane *plane, struct tile centre,
                         int separation);

#endif
