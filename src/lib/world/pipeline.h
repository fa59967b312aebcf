/* All that decides the states of one layer, and when each of its edits is applied. */
#ifndef HEXCAVE_WORLD_PIPELINE_H
#define HEXCAVE_WORLD_PIPELINE_H

#include "world/edits.h"
#include "world/settings.h"

/* A pipeline owns nothing that it points to. */
struct pipeline {
    const struct grid *grid;
    const struct settings *settings;
    int layer;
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

#endif
