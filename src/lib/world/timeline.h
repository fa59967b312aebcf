/*
 * Runs a layer's algorithms to any moment, forward or back. Going back is replay from a
 * checkpoint. A timeline is only a cache: what it gives depends on the script alone.
 */
#ifndef HEXCAVE_WORLD_TIMELINE_H
#define HEXCAVE_WORLD_TIMELINE_H

#include "algorithms/algorithm.h"
#include "base/alloc.h"

/*
 * A tile toggled by hand at a moment, or at the end of its stage if that now comes sooner. It
 * waits, unused, while another algorithm has that stage.
 */
struct stroke {
    struct moment at;
    int algorithm;
    struct tile tile;
};

/* All that decides a layer's states. */
struct pipeline {
    const struct grid *grid;
    const struct settings *settings;
    int layer;
    struct choice_list stages;
    struct tile start;
    const struct stroke *strokes; /* in the order of their moments */
    size_t stroke_count;
};

/* The latest moment whose strokes have gone into a state. */
struct moment timeline_horizon(const struct pipeline *pipeline, const struct state *state);

struct timeline;

enum { TIMELINE_BUDGET = 48 << 20 };

/* It keeps at most `budget` bytes of checkpoints. With 0, going back starts from the beginning. */
struct timeline *timeline_make(size_t budget);
void timeline_free(struct timeline *timeline);

/*
 * Replaces *state with the one at `target`, or the nearest that exists. On entry *state is all
 * zeros, or a state of this script to go on from. It is untouched if the work is cancelled.
 */
bool timeline_seek(struct timeline *timeline, const struct pipeline *pipeline, struct moment target,
                   struct state *state, const struct progress *progress, struct error *error);

/* Toggles a tile of *state, as replay will once the script has that stroke. */
bool timeline_toggle(struct timeline *timeline, const struct pipeline *pipeline, struct tile tile,
                     struct state *state, const struct progress *progress, struct error *error);

/* Generations until an automaton's state comes round again (1: settled); 0 if not soon. */
int timeline_period(const struct pipeline *pipeline, const struct state *state);

#endif
