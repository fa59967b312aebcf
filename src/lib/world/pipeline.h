/* All that decides the states of one layer, and when each of its edits is applied. */
#ifndef HEXCAVE_WORLD_PIPELINE_H
#define HEXCAVE_WORLD_PIPELINE_H

#include "world/settings.h"

/* A pipeline owns nothing that it points to. */
struct pipeline {
    const struct grid *grid;
    const struct settings *settings;
    const struct drawing *first; /* what the first stage works on, or NULL for solid wall */
    struct stage_list stages;
    int stream; /* the number of its random streams */
    struct tile start;
    const uint8_t *biomes; /* by slot; needed only if a stage has `within` */
    struct edit *edits;
};

/*
 * Returns the moment at which an edit of that time is applied, or MOMENT_FINISHED if it never is.
 * The step is exact only within the stage of `state`, since no other stage's length is known.
 */
struct moment pipeline_edit_moment(const struct pipeline *pipeline, const struct state *state,
                                   struct edit_time time);

/* Whether an edit has been applied on the way to that state. */
static inline bool pipeline_has_applied(const struct pipeline *pipeline, const struct state *state,
                                        struct edit_time time)
{
    return !moment_before(state->at, pipeline_edit_moment(pipeline, state, time));
}

/* Returns the time to give an edit that is made on that state. */
struct edit_time pipeline_edit_time(const struct pipeline *pipeline, const struct state *state);

/*
 * The edits that lie ahead in one stage, in the order of their steps. With them, running the stage
 * need not look through all of a layer's edits each time that it stops for one.
 * Release it with free(queue.edits.items).
 */
struct edit_queue {
    LIST_OF(const struct edit *) edits; /* those of one step are in the order of their making */
    size_t next;                        /* the first that has not been taken */
};

/* Queues the edits that are for a later step of the state's stage. */
struct edit_queue edit_queue_make(const struct pipeline *pipeline, const struct state *state);

/* Returns the next step after the state's at which an edit is due, or STEP_END if there is none. */
int edit_queue_next_step(const struct edit_queue *queue, const struct pipeline *pipeline,
                         const struct state *state);

/*
 * Applies the edits that are due at the state's moment, and returns whether there were any. `queue`
 * is NULL at the first moment of a stage.
 */
bool edit_queue_apply(struct edit_queue *queue, const struct pipeline *pipeline,
                      struct state *state);

#endif
