#include "world/pipeline.h"

struct moment pipeline_edit_moment(const struct pipeline *pipeline, const struct state *state,
                                   struct edit_time time)
{
    const struct settings *settings = pipeline->settings;
    struct moment at = time.at;
    int last = settings->stage_count - 1;
    if (time.algorithm == ANY_ALGORITHM)
        at.stage = MIN(at.stage, last);
    else if (at.stage > last || time.algorithm != settings->stages[at.stage].number)
        return MOMENT_FINISHED;

    /* Only an automaton in the last stage can get to a step beyond its length. */
    bool endless = at.stage == last && settings->stages[last].algorithm->generations;
    if (at.stage == state->at.stage && (at.step == STEP_END || !endless))
        at.step = MIN(at.step, state->length);
    return at;
}

struct edit_time pipeline_edit_time(const struct pipeline *pipeline, const struct state *state)
{
    const struct stage *stage = &pipeline->settings->stages[state->at.stage];
    /* What is drawn at generation 0 is a pattern to be stepped, even if no steps are set yet. */
    bool seeds_automaton = stage->algorithm->generations && state->at.step == 0;
    if (state->at.step == state->length && !seeds_automaton)
        return (struct edit_time){{state->at.stage, STEP_END}, ANY_ALGORITHM};
    return (struct edit_time){state->at, stage->number};
}
