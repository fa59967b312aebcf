/*
 * The edits that lie ahead in one stage, in the order of their steps. With it, running the stage
 * need not look through all of a layer's edits each time that it stops for one.
 */
#ifndef HEXCAVE_WORLD_EDIT_QUEUE_H
#define HEXCAVE_WORLD_EDIT_QUEUE_H

#include "world/pipeline.h"

/* Release it with free(queue.edits.items). */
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
