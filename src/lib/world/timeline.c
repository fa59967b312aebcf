#include "world/timeline.h"

#include "world/checkpoints.h"

enum {
    TILES_PER_REPORT = 1 << 24, /* of an automaton */
    STEPS_PER_REPORT = 64,      /* of any other algorithm */
    WORTH_WATCHING = 16,        /* with more generations to go, it pays to look for a cycle */
    LONGEST_PERIOD = 64,        /* that timeline_period() waits for */
};

struct timeline {
    const struct pipeline *pipeline; /* valid only during a call */
    uint64_t hash;                   /* of the pipeline, without its edits */
    struct run run;
    const struct algorithm *open; /* the algorithm whose `work` the run holds, or NULL */
    int open_stage;
    struct plane regions; /* the tiles that the open stage may change, if it has `within` */
    struct plan plan;     /* of the open stage, if `planned` */
    bool planned;
    uint64_t plan_edits; /* a hash of the edits to earlier stages that the plan builds on */
    struct checkpoints checkpoints;
};

/* When edits are applied */

/*
 * Returns the moment at which an edit of that time is applied, or MOMENT_FINISHED if it never is.
 * The step is exact only within the stage of `state`, since no other stage's length is known.
 */
static struct moment edit_moment(const struct pipeline *pipeline, const struct state *state,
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

bool pipeline_has_applied(const struct pipeline *pipeline, const struct state *state,
                          struct edit_time time)
{
    return !moment_before(state->at, edit_moment(pipeline, state, time));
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

struct due_edit {
    int step;
    const struct edit *edit;
};

/* The edits that lie ahead in one stage, with the next to be applied at the end. */
typedef LIST_OF(struct due_edit) edit_queue;

static int compare_due_edits(const void *first, const void *second)
{
    const struct due_edit *a = first, *b = second;
    return a->step != b->step ? b->step - a->step : a->edit->count < b->edit->count ? 1 : -1;
}

/* Queues the edits that are due in the state's stage from step `first` on. */
static edit_queue queue_edits(const struct pipeline *pipeline, const struct state *state, int first)
{
    edit_queue queue = {0};
    for (const struct edit *edit = pipeline->edits; edit; edit = edit->earlier) {
        struct moment at = edit_moment(pipeline, state, edit->time);
        if (at.stage == state->at.stage && at.step >= first)
            LIST_ADD(queue, (struct due_edit){at.step, edit});
    }
    LIST_SORT(queue, compare_due_edits);
    return queue;
}

static int next_edit_step(const edit_queue *queue)
{
    return queue->count ? LIST_LAST(*queue).step : STEP_END;
}

/* Running the stages */

struct timeline *timeline_make(size_t budget)
{
    struct timeline *timeline = alloc_zeroed(1, sizeof *timeline);
    timeline->checkpoints.budget = budget;
    return timeline;
}

static void close_stage(struct timeline *timeline)
{
    if (timeline->open && timeline->open->close)
        timeline->open->close(timeline->run.work);
    timeline->open = NULL;
    timeline->run.work = NULL;
    plane_free(&timeline->regions);
    plan_free(&timeline->plan);
    timeline->planned = false;
}

/* Drops the run, as when its stage could not be opened or planned. Returns false. */
static bool abandon_run(struct timeline *timeline)
{
    close_stage(timeline);
    state_free(&timeline->run.state);
    return false;
}

static void forget(struct timeline *timeline)
{
    abandon_run(timeline);
    plane_free(&timeline->run.spare);
    checkpoints_clear(&timeline->checkpoints);
}

void timeline_free(struct timeline *timeline)
{
    if (timeline)
        forget(timeline);
    free(timeline);
}

/* Returns a hash of the edits that have gone into a state. */
static uint64_t hash_edits(const struct pipeline *pipeline, const struct state *state)
{
    struct rng hash = {0};
    for (const struct edit *edit = pipeline->edits; edit; edit = edit->earlier)
        if (pipeline_has_applied(pipeline, state, edit->time))
            hash = rng_branch(hash, edit->hash);
    return hash.state;
}

/* Makes the timeline work for a pipeline, and forgets what it knew if that is another one. */
static void use_pipeline(struct timeline *timeline, const struct pipeline *pipeline,
                         const struct progress *progress)
{
    struct rng hash = {settings_hash(pipeline->settings, PART_ALGORITHMS)};
    hash = rng_branch_pair(hash, pipeline->start.col, pipeline->start.row);
    hash = rng_branch(hash, (uint64_t)pipeline->stream);
    if (hash.state != timeline->hash)
        forget(timeline);
    timeline->pipeline = pipeline;
    timeline->hash = hash.state;

    struct run *run = &timeline->run;
    run->grid = pipeline->grid;
    run->seed = pipeline->settings->seed;
    run->layer = pipeline->stream;
    run->start = pipeline->start;
    run->progress = progress;
    if (!run->spare.words)
        run->spare = plane_make(pipeline->grid);
}

static const struct stage *current_stage(const struct timeline *timeline)
{
    return &timeline->pipeline->stages.items[timeline->run.state.at.stage];
}

/* Points a run at the stage of its state, and at the plane that the stage works on. */
static void attach_stage(struct run *run, const struct stage *stage)
{
    bool masked = stage->masked && !stage->algorithm->plan;
    if (!masked)
        plane_free(&run->state.unmasked);
    else if (!run->state.unmasked.words)
        run->state.unmasked = plane_clone(&run->state.floor);
    run->floor = masked ? &run->state.unmasked : &run->state.floor;
    run->params = &stage->params;
    run->blank = stage->blank;
    run->most_steps = stage->steps;
}

static struct plane find_regions(const struct pipeline *pipeline, uint64_t biomes)
{
    const struct grid *grid = pipeline->grid;
    struct plane regions = plane_make(grid);
    EACH_TILE(grid, 1, tile)
        plane_put(&regions, tile, biomes >> pipeline->biomes[grid_slot(grid, tile)] & 1);
    return regions;
}

/* Readies the run for the stage of its state. The algorithm's `work` is kept if it still suits. */
static bool open_stage(struct timeline *timeline, struct error *error)
{
    struct run *run = &timeline->run;
    const struct stage *stage = current_stage(timeline);
    attach_stage(run, stage);
    if (timeline->open && timeline->open_stage == run->state.at.stage)
        return true;
    close_stage(timeline);
    timeline->open = stage->algorithm;
    timeline->open_stage = run->state.at.stage;
    if (stage->masked)
        timeline->regions = find_regions(timeline->pipeline, stage->biomes);
    return !stage->algorithm->open || stage->algorithm->open(run, error) || abandon_run(timeline);
}

/* Tells the algorithm that the state has changed other than by a step, and asks for its length. */
static void resume(struct timeline *timeline)
{
    const struct stage *stage = current_stage(timeline);
    const struct algorithm *algorithm = stage->algorithm;
    struct run *run = &timeline->run;
    if (!algorithm->generations)
        plane_free(&run->state.live); /* only an edited file could have given it one */
    if (algorithm->plan)
        return; /* begin_plan() has set the length, and no edit changes it */
    plane_free(&run->state.undecided);
    if (algorithm->resume)
        algorithm->resume(run);
    int length = algorithm->length ? algorithm->length(run) : 0;
    run->state.length =
        algorithm->generations ? stage_generations(stage) : MIN(length, stage->steps);
}

/* Completes the moment that was just reached: masks it and applies its edits. */
static void arrive(struct timeline *timeline, edit_queue *queue)
{
    struct state *state = &timeline->run.state;
    if (state->unmasked.words)
        plane_copy_masked(&state->floor, &state->unmasked, &timeline->regions);
    if (state->at.step >= state->length)
        plane_free(&state->undecided);
    size_t queued = queue->count;
    while (queue->count && next_edit_step(queue) == state->at.step)
        edit_apply(queue->items[--queue->count].edit, state);
    if (queue->count < queued)
        resume(timeline);
}

static void keep_checkpoint(struct timeline *timeline)
{
    const struct state *state = &timeline->run.state;
    checkpoints_add(&timeline->checkpoints, state, hash_edits(timeline->pipeline, state));
}

/*
 * Turns what came before the open stage into the ground that its plan builds on, and returns a new
 * plane of the tiles that the plan may change.
 */
static struct plane prepare_rock(const struct timeline *timeline, struct state *state)
{
    const struct drawing *layout = timeline->pipeline->settings->layout;
    bool reworks = timeline->open->reworks;
    if (reworks && timeline->regions.words)
        return plane_clone(&timeline->regions);
    struct plane rock = reworks ? plane_make_like(&state->floor) : plane_clone(&state->floor);
    plane_invert(&rock);
    if (reworks)
        return rock;
    if (timeline->regions.words) {
        SCOPED(plane_free)
        struct plane drawn = layout ? tile_map_open_tiles(&layout->map) : plane_make_like(&rock);
        plane_remove(&drawn, &rock);
        plane_copy(&rock, &timeline->regions);
        plane_remove(&rock, &drawn);
    }
    state_fill(state, &rock);
    return rock;
}

static uint64_t hash_earlier_edits(const struct timeline *timeline)
{
    struct state before = {.at = {timeline->open_stage, -1}};
    return hash_edits(timeline->pipeline, &before);
}

static bool has_plan(const struct timeline *timeline)
{
    return timeline->planned && timeline->plan_edits == hash_earlier_edits(timeline);
}

/* Turns *state, which came before the open stage, into its step 0, and plans it if need be. */
static bool begin_plan(struct timeline *timeline, struct state *state, struct error *error)
{
    SCOPED(plane_free) struct plane rock = prepare_rock(timeline, state);
    if (!has_plan(timeline)) {
        struct run run = timeline->run;
        run.state = *state;
        run.rock = &rock;
        plan_free(&timeline->plan);
        timeline->planned = timeline->open->plan(&run, &timeline->plan, error);
        timeline->plan_edits = hash_earlier_edits(timeline);
    }
    state->length = MIN(plan_length(&timeline->plan), current_stage(timeline)->steps);
    state->undecided = plane_clone(&timeline->plan.undecided);
    notes_add_all(&state->notes, &timeline->plan.notes);
    if (timeline->plan.graph) {
        shared_release(state->graph);
        state->graph = shared_keep(timeline->plan.graph);
    }
    if (timeline->planned)
        plan_begin(&timeline->plan, state);
    return timeline->planned;
}

/* Readies a state at the end of one stage to begin another. */
static void enter_stage(struct state *state, int stage)
{
    plane_free(&state->live);
    for (int bit = 0; bit < AGE_PLANES; bit++)
        plane_free(&state->ages[bit]);
    plane_free(&state->unmasked);
    plane_free(&state->undecided);
    state->at = (struct moment){stage, 0};
    state->head = NO_TILE;
}

static bool begin_stage(struct timeline *timeline, int stage, struct error *error)
{
    struct run *run = &timeline->run;
    enter_stage(&run->state, stage);
    if (!open_stage(timeline, error))
        return false;
    if (timeline->open->plan && !begin_plan(timeline, &run->state, error))
        return abandon_run(timeline);
    if (timeline->open->begin)
        timeline->open->begin(run);
    resume(timeline);
    SCOPED_MEMORY edit_queue queue = queue_edits(timeline->pipeline, &run->state, 0);
    arrive(timeline, &queue);
    keep_checkpoint(timeline);
    return true;
}

/* Returns what comes before the first stage. */
static struct state first_state(const struct pipeline *pipeline)
{
    const struct settings *settings = pipeline->settings;
    const struct drawing *layout = settings->frozen ? settings->frozen : settings->layout;
    struct state state =
        state_make(layout ? layout->map.catalogue : settings->catalogue,
                   layout ? tile_map_open_tiles(&layout->map) : plane_make(pipeline->grid));
    if (layout)
        state.kinds = kind_planes_clone(&layout->map.kinds);
    return state;
}

static bool load_state(struct timeline *timeline, const struct state *state, struct error *error)
{
    struct state *own = &timeline->run.state;
    if (own->floor.words && moment_same(own->at, state->at) && own->length == state->length &&
        tile_same(own->head, state->head) && state_same_tiles(own, state))
        return open_stage(timeline, error);
    state_free(own);
    *own = state_clone(state);
    if (!open_stage(timeline, error))
        return false;
    resume(timeline);
    return true;
}

/* Goes to the latest state that is known and not after `target`: a checkpoint, or `given`. */
static bool rewind_to(struct timeline *timeline, struct moment target, const struct state *given,
                      struct error *error)
{
    struct checkpoint *saved;
    while ((saved = checkpoints_find(&timeline->checkpoints, target)) &&
           saved->edits != hash_edits(timeline->pipeline, &saved->state))
        checkpoints_drop(&timeline->checkpoints, saved);
    const struct state *best = saved ? &saved->state : NULL;
    if (given->floor.words && !moment_before(target, given->at) &&
        (!best || !moment_before(given->at, best->at)))
        best = given;
    if (best)
        return load_state(timeline, best, error);
    state_free(&timeline->run.state);
    timeline->run.state = first_state(timeline->pipeline);
    return begin_stage(timeline, 0, error);
}

/*
 * Brent's cycle finding: the state is compared with an earlier one that is replaced at doubling
 * intervals. Once an automaton repeats, whole periods can be skipped.
 */
static void skip_cycles(struct state *state, struct state *earlier, int *patience, int until)
{
    int period = state->at.step - earlier->at.step;
    if (earlier->floor.words && state_same_tiles(state, earlier)) {
        state->at.step += (until - state->at.step) / period * period;
    } else if (!earlier->floor.words || period >= *patience) {
        state_free(earlier);
        *earlier = state_clone(state);
        *patience *= 2;
    }
}

/* Steps to `until`, with no edit on the way. `end` is for the progress report. */
static bool run_steps(struct timeline *timeline, int until, int end, struct error *error)
{
    struct run *run = &timeline->run;
    const struct algorithm *algorithm = timeline->open;
    int interval = algorithm->generations ? 1 + TILES_PER_REPORT / (int)grid_slots(run->grid)
                                          : STEPS_PER_REPORT;
    SCOPED(state_free) struct state earlier = {0};
    for (int patience = 1, steps = 1; run->state.at.step < until; steps++) {
        algorithm->step(run);
        run->state.at.step++;
        if (algorithm->generations && until - run->state.at.step > WORTH_WATCHING)
            skip_cycles(&run->state, &earlier, &patience, until);
        if (steps % interval == 0 &&
            !progress_report(run->progress, algorithm->name, run->state.at.step, end, error))
            return false;
    }
    return true;
}

/* Plans a stage that was entered part of the way through, by replaying the stages before it. */
static bool recover_plan(struct timeline *timeline, struct error *error)
{
    int stage = timeline->open_stage;
    SCOPED(state_free)
    struct state state = stage ? (struct state){0} : first_state(timeline->pipeline);
    if (stage && !timeline_seek(NULL, timeline->pipeline, (struct moment){stage - 1, STEP_END},
                                &state, timeline->run.progress, error))
        return false;
    enter_stage(&state, stage);
    return begin_plan(timeline, &state, error);
}

/* Runs to the next step at which an edit is due, or to `checkpoint` if that comes first. */
static bool run_to_stop(struct timeline *timeline, edit_queue *queue, int checkpoint, int end,
                        struct error *error)
{
    struct state *state = &timeline->run.state;
    int stop = MIN(next_edit_step(queue), checkpoint);
    bool ok = true;
    if (timeline->open->plan)
        plan_play(&timeline->plan, state, stop);
    else
        ok = run_steps(timeline, stop, end, error);
    /* After a run that was cancelled, another try goes on from where it stopped. */
    arrive(timeline, queue);
    if (!ok || stop == checkpoint)
        keep_checkpoint(timeline);
    return ok;
}

static bool run_stage(struct timeline *timeline, int step, struct error *error)
{
    const struct state *state = &timeline->run.state;
    int end = timeline->open->generations && step != STEP_END ? step : MIN(step, state->length);
    if (state->at.step >= end)
        return true;
    bool ok = !timeline->open->plan || has_plan(timeline) || recover_plan(timeline, error);
    SCOPED_MEMORY edit_queue queue = queue_edits(timeline->pipeline, state, state->at.step + 1);
    while (ok && state->at.step < end) {
        /* With checkpoints at half the way, three quarters and so on, a step back is quick. */
        int checkpoint = timeline->checkpoints.budget ? end - (end - state->at.step) / 2 : end;
        while (ok && state->at.step < checkpoint)
            ok = run_to_stop(timeline, &queue, checkpoint, end, error);
    }
    return ok;
}

/* Limits a target to the stages that there are and, for an automaton, to its generations. */
static struct moment clamp_target(struct stage_list stages, struct moment target)
{
    int last = stages.count - 1;
    if (target.stage > last)
        target = (struct moment){last, STEP_END};
    int generations = stage_generations(&stages.items[target.stage]);
    bool endless = target.stage == last && target.step != STEP_END;
    if (generations >= 0)
        target.step = MIN(target.step, endless ? MAX_GENERATIONS : generations);
    return target;
}

static void copy_state_out(const struct timeline *timeline, struct state *state)
{
    state_free(state);
    *state = state_clone(&timeline->run.state);
}

bool timeline_seek(struct timeline *timeline, const struct pipeline *pipeline, struct moment target,
                   struct state *state, const struct progress *progress, struct error *error)
{
    SCOPED(forget) struct timeline own = {0};
    timeline = timeline ? timeline : &own;
    use_pipeline(timeline, pipeline, progress);
    target = clamp_target(pipeline->stages, target);
    if (!rewind_to(timeline, target, state, error))
        return false;
    for (int stage = timeline->run.state.at.stage; stage < target.stage; stage++)
        if (!run_stage(timeline, STEP_END, error) || !begin_stage(timeline, stage + 1, error))
            return false;
    if (!run_stage(timeline, target.step, error))
        return false;
    copy_state_out(timeline, state);
    return true;
}

bool timeline_apply_edit(struct timeline *timeline, const struct pipeline *pipeline,
                         struct state *state, const struct progress *progress, struct error *error)
{
    SCOPED(forget) struct timeline own = {0};
    timeline = timeline ? timeline : &own;
    use_pipeline(timeline, pipeline, progress);
    if (!load_state(timeline, state, error))
        return false;
    edit_apply(pipeline->edits, &timeline->run.state);
    resume(timeline);
    copy_state_out(timeline, state);
    return true;
}

bool timeline_trace(struct timeline *timeline, const struct pipeline *pipeline,
                    const struct state *state, struct trace *trace, const struct progress *progress,
                    struct error *error)
{
    const struct algorithm *algorithm = pipeline->stages.items[state->at.stage].algorithm;
    if (!algorithm->trace || state->at.step >= state->length)
        return true;
    use_pipeline(timeline, pipeline, progress);
    if (!load_state(timeline, state, error))
        return false;
    if (state->at.step < timeline->run.state.length) /* An edited file may claim more steps. */
        algorithm->trace(&timeline->run, trace);
    return true;
}

const struct plan *timeline_plan(struct timeline *timeline, const struct pipeline *pipeline,
                                 int stage, const struct progress *progress, struct error *error)
{
    if (!pipeline->stages.items[stage].algorithm->plan)
        return NULL;
    use_pipeline(timeline, pipeline, progress);
    if (timeline->open && timeline->open_stage == stage && has_plan(timeline))
        return &timeline->plan;
    SCOPED(state_free) struct state state = {0};
    bool ok =
        timeline_seek(timeline, pipeline, (struct moment){stage, 0}, &state, progress, error) &&
        (has_plan(timeline) || recover_plan(timeline, error));
    return ok ? &timeline->plan : NULL;
}

int timeline_period(const struct pipeline *pipeline, const struct state *state)
{
    const struct stage *stage = &pipeline->stages.items[state->at.stage];
    if (!stage->algorithm->generations)
        return 0;
    struct run run = {
        .grid = pipeline->grid, .state = state_clone(state), .spare = plane_make(pipeline->grid)};
    attach_stage(&run, stage);
    if (stage->algorithm->resume)
        stage->algorithm->resume(&run);
    int patience = CLAMP(TILES_PER_REPORT / (int)grid_slots(pipeline->grid), 2, LONGEST_PERIOD);
    int period = 0;
    for (int steps = 1; !period && steps <= patience; steps++) {
        stage->algorithm->step(&run);
        period = state_same_tiles(&run.state, state) ? steps : 0;
    }
    state_free(&run.state);
    plane_free(&run.spare);
    return period;
}
