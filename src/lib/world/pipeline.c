#include "world/pipeline.h"

#include <stdlib.h>

struct moment pipeline_edit_moment(const struct pipeline *pipeline, const struct state *state,
                                   struct edit_time time)
{
    struct moment at = time.at;
    int last = pipeline->stages.count - 1;
    if (time.algorithm == ANY_ALGORITHM)
        at.stage = MIN(at.stage, last);
    else if (at.stage > last || time.algorithm != pipeline->stages.items[at.stage].number)
        return MOMENT_FINISHED;

    /* Only an automaton in the last stage can get to a step beyond its length. */
    bool endless = at.stage == last && pipeline->stages.items[last].algorithm->generations;
    if (at.stage == state->at.stage && (at.step == STEP_END || !endless))
        at.step = MIN(at.step, state->length);
    return at;
}

struct edit_time pipeline_edit_time(const struct pipeline *pipeline, const struct state *state)
{
    const struct stage *stage = &pipeline->stages.items[state->at.stage];
    /* What is drawn at generation 0 is a pattern to be stepped, even if no steps are set yet. */
    bool seeds_automaton = stage->algorithm->generations && state->at.step == 0;
    if (state->at.step == state->length && !seeds_automaton)
        return state->at.stage == pipeline->stages.count - 1
                   ? EDIT_AT_END
                   : (struct edit_time){{state->at.stage, STEP_END}, ANY_ALGORITHM};
    return (struct edit_time){state->at, stage->number};
}

static int compare_edits(const void *first, const void *second)
{
    const struct edit *a = *(const struct edit *const *)first;
    const struct edit *b = *(const struct edit *const *)second;
    if (a->time.at.step != b->time.at.step)
        return a->time.at.step < b->time.at.step ? -1 : 1;
    return (a->count > b->count) - (a->count < b->count);
}

struct edit_queue edit_queue_make(const struct pipeline *pipeline, const struct state *state)
{
    struct edit_queue queue = {0};
    for (const struct edit *edit = pipeline->edits; edit; edit = edit->earlier)
        if (pipeline_edit_moment(pipeline, state, edit->time).stage == state->at.stage &&
            edit->time.at.step > state->at.step)
            LIST_ADD(queue.edits, edit);
    if (queue.edits.count)
        qsort(queue.edits.items, queue.edits.count, sizeof(const struct edit *), compare_edits);
    return queue;
}

int edit_queue_next_step(const struct edit_queue *queue, const struct pipeline *pipeline,
                         const struct state *state)
{
    if (queue->next == queue->edits.count)
        return STEP_END;
    /* The last edit may be for the end of the stage, which an automaton can be stepped beyond. */
    const struct edit *const candidates[] = {queue->edits.items[queue->next],
                                             queue->edits.items[queue->edits.count - 1]};
    int next = STEP_END;
    for (int i = 0; i < COUNT_OF(candidates); i++) {
        int step = pipeline_edit_moment(pipeline, state, candidates[i]->time).step;
        if (step > state->at.step)
            next = MIN(next, step);
    }
    return next;
}

static bool apply_if_due(const struct edit *edit, const struct pipeline *pipeline,
                         struct state *state)
{
    bool due = moment_same(pipeline_edit_moment(pipeline, state, edit->time), state->at);
    if (due)
        edit_apply(edit, state);
    return due;
}

bool edit_queue_apply(struct edit_queue *queue, const struct pipeline *pipeline,
                      struct state *state)
{
    /* Edits for later steps fall due at the end of a stage too, so there all are looked through. */
    bool search_all = !queue || state->at.step == state->length, applied = false;
    for (; queue && queue->next < queue->edits.count; queue->next++) {
        const struct edit *edit = queue->edits.items[queue->next];
        if (edit->time.at.step > state->at.step)
            break;
        if (!search_all)
            applied |= apply_if_due(edit, pipeline, state);
    }
    if (search_all && pipeline->edits) {
        struct edit **edits = edits_in_order(pipeline->edits);
        for (size_t i = 0; i < edits_count(pipeline->edits); i++)
            applied |= apply_if_due(edits[i], pipeline, state);
        free(edits);
    }
    return applied;
}
