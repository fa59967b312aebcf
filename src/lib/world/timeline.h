/*
 * Runs a layer's algorithms to any moment, forward or back. Going back is replay from a checkpoint.
 * A timeline is only a cache: what it gives depends on the pipeline alone.
 */
#pragma once

#include "world/settings.h"

/* All that decides the states of one layer. A pipeline owns nothing that it points to. */
struct pipeline {
    const struct grid *grid;
    const struct settings *settings;
    struct stage_list stages;
    int stream; /* the number of its random streams */
    struct tile start;
    const uint8_t *biomes; /* by slot; needed only if a stage has `within` */
    struct edit *edits;
};

/* Whether an edit of that time has been applied on the way to a state. */
bool pipeline_has_applied(const struct pipeline *pipeline, const struct state *state,
                          struct edit_time time);

/* Returns the time to give an edit that is made on that state. */
struct edit_time pipeline_edit_time(const struct pipeline *pipeline, const struct state *state);

struct timeline;

enum { TIMELINE_BUDGET = 48 << 20 };

/* It keeps at most `budget` bytes of checkpoints. With 0, going back starts from the beginning. */
struct timeline *timeline_make(size_t budget);
void timeline_free(struct timeline *timeline);

/* The next two functions take a NULL timeline too, and then keep nothing for later. */

/*
 * Replaces *state with the one at `target`, or the nearest that exists. On entry *state is zeroed,
 * or a state of this pipeline to go on from. It is untouched if the work fails or is cancelled.
 */
bool timeline_seek(struct timeline *timeline, const struct pipeline *pipeline, struct moment target,
                   struct state *state, const struct progress *progress, struct error *error);

/* Applies the pipeline's newest edit, which has just been made on *state, without a replay. */
bool timeline_apply_edit(struct timeline *timeline, const struct pipeline *pipeline,
                         struct state *state, const struct progress *progress, struct error *error);

/*
 * Fills an empty trace with the work of the step after `state`. It stays empty if the stage has
 * ended, or if its algorithm has nothing to show.
 */
bool timeline_trace(struct timeline *timeline, const struct pipeline *pipeline,
                    const struct state *state, struct trace *trace, const struct progress *progress,
                    struct error *error);

/*
 * Returns the plan of a stage, which lasts until the timeline is next used. Returns NULL if the
 * stage has none, or if making it fails.
 */
const struct plan *timeline_plan(struct timeline *timeline, const struct pipeline *pipeline,
                                 int stage, const struct progress *progress, struct error *error);

/* Returns after how many generations an automaton repeats (1: settled), or 0 if not soon. */
int timeline_period(const struct pipeline *pipeline, const struct state *state);
