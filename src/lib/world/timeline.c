#include "world/timeline.h"

#include <stdlib.h>

#include "config/value.h"
#include "world/checkpoints.h"

enum {
    TILES_PER_REPORT = 1 << 24, /* of an automaton */
    STEPS_PER_REPORT = 64,      /* of any other algorithm */
    WORTH_WATCHING = 16,        /* generations to go, above which it pays to look for a cycle */
    LONGEST_PERIOD = 64,        /* that timeline_period() waits for */
};

struct timeline {
    const struct pipeline *pipeline; /* during a call */
    uint64_t digest;                 /* of the script but for its strokes */
    struct run run;
    const struct algorithm *open; /* whose `work` the run has, or NULL */
    int open_stage;
    struct checkpoints checkpoints;
};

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
}

static void forget(struct timeline *timeline)
{
    close_stage(timeline);
    state_free(&timeline->run.state);
    plane_free(&timeline->run.spare);
    checkpoints_clear(&timeline->checkpoints);
}

void timeline_free(struct timeline *timeline)
{
    if (timeline)
        forget(timeline);
    free(timeline);
}

static struct rng digest_pair(struct rng digest, int a, int b)
{
    return rng_branch(digest, (uint64_t)(uint32_t)a << 32 | (uint32_t)b);
}

struct moment timeline_horizon(const struct pipeline *pipeline, const struct state *state)
{
    int stage = state->at.stage;
    bool endless = stage == pipeline->stages.count - 1 &&
                   algorithms[pipeline->stages.items[stage]]->generations;
    return endless || state->at.step < state->length ? state->at : (struct moment){stage, STEP_END};
}

/* Of the strokes that a state depends on. */
static uint64_t digest_strokes(const struct pipeline *pipeline, const struct state *state)
{
    struct moment at = timeline_horizon(pipeline, state);
    struct rng digest = {0};
    for (size_t i = 0; i < pipeline->stroke_count && !moment_before(at, pipeline->strokes[i].at);
         i++) {
        const struct stroke *stroke = &pipeline->strokes[i];
        digest = digest_pair(digest, stroke->at.stage << 8 | stroke->algorithm, stroke->at.step);
        digest = digest_pair(digest, stroke->tile.col, stroke->tile.row);
    }
    return digest.state;
}

static void take_pipeline(struct timeline *timeline, const struct pipeline *pipeline,
                          const struct progress *progress)
{
    struct rng digest = {value_digest_all(pipeline->settings, EFFECT_ALGORITHM)};
    digest = digest_pair(digest, pipeline->start.col, pipeline->start.row);
    for (int stage = 0; stage < pipeline->stages.count; stage++)
        digest = digest_pair(digest, pipeline->layer, pipeline->stages.items[stage]);
    if (digest.state != timeline->digest)
        forget(timeline);

    timeline->pipeline = pipeline;
    timeline->digest = digest.state;
    timeline->run.grid = pipeline->grid;
    timeline->run.settings = pipeline->settings;
    timeline->run.layer = pipeline->layer;
    timeline->run.start = pipeline->start;
    timeline->run.progress = progress;
    if (!timeline->run.spare.words)
        timeline->run.spare = plane_make(pipeline->grid);
}

static int algorithm_now(const struct timeline *timeline)
{
    return timeline->pipeline->stages.items[timeline->run.state.at.stage];
}

/* Has the run's `work` be that of its state's stage. */
static bool open_stage(struct timeline *timeline, struct error *error)
{
    struct run *run = &timeline->run;
    if (timeline->open && timeline->open_stage == run->state.at.stage)
        return true;
    close_stage(timeline);
    timeline->open = algorithms[algorithm_now(timeline)];
    timeline->open_stage = run->state.at.stage;
    if (!timeline->open->open || timeline->open->open(run, error))
        return true;
    close_stage(timeline);
    state_free(&run->state);
    return false;
}

static int generations_of(const struct pipeline *pipeline, int stage)
{
    const struct setting *setting = algorithm_generations(pipeline->stages.items[stage]);
    return setting ? settings_get(pipeline->settings, setting).number : -1;
}

/* Called whenever the state has changed other than by a step. */
static void resume(struct timeline *timeline)
{
    const struct algorithm *algorithm = timeline->open;
    struct run *run = &timeline->run;
    if (!algorithm->generations)
        plane_free(&run->state.live); /* only an edited file could have given it one */
    if (algorithm->resume)
        algorithm->resume(run);
    run->state.length = algorithm->length
                            ? algorithm->length(run)
                            : MAX(generations_of(timeline->pipeline, run->state.at.stage), 0);
}

static void toggle(struct state *state, struct tile tile)
{
    bool open = !plane_get(&state->floor, tile);
    plane_put(&state->floor, tile, open);
    if (state->live.words)
        plane_put(&state->live, tile, open);
}

/* Applies the strokes of the moment that was just reached, and keeps a checkpoint. */
static void arrive(struct timeline *timeline)
{
    const struct pipeline *pipeline = timeline->pipeline;
    struct state *state = &timeline->run.state;
    struct moment horizon = timeline_horizon(pipeline, state);
    bool drawn = false;
    for (size_t i = 0; i < pipeline->stroke_count; i++) {
        const struct stroke *stroke = &pipeline->strokes[i];
        if (!moment_before(stroke->at, state->at) && !moment_before(horizon, stroke->at) &&
            stroke->algorithm == algorithm_now(timeline)) {
            toggle(state, stroke->tile);
            drawn = true;
        }
    }
    if (drawn)
        resume(timeline);
    checkpoints_add(&timeline->checkpoints, state, digest_strokes(pipeline, state));
}

static bool begin_stage(struct timeline *timeline, int stage, struct error *error)
{
    struct run *run = &timeline->run;
    plane_free(&run->state.live);
    run->state.at = (struct moment){stage, 0};
    run->state.head = NO_TILE;
    run->blank = stage == 0 && !run->settings->layout;
    if (!open_stage(timeline, error))
        return false;
    if (timeline->open->begin)
        timeline->open->begin(run);
    resume(timeline);
    arrive(timeline);
    return true;
}

static bool begin_pipeline(struct timeline *timeline, struct error *error)
{
    struct run *run = &timeline->run;
    state_free(&run->state);
    if (run->settings->layout) {
        struct layout *placed = layout_centre(run->settings->layout, run->grid);
        run->state.floor = plane_clone(&placed->floor);
        layout_free(placed);
    } else {
        run->state.floor = plane_make(run->grid);
    }
    return begin_stage(timeline, 0, error);
}

static bool same_tiles(const struct state *a, const struct state *b)
{
    return plane_same(state_live(a), state_live(b)) &&
           ((!a->live.words && !b->live.words) || plane_same(&a->floor, &b->floor));
}

static bool load_state(struct timeline *timeline, const struct state *state, struct error *error)
{
    struct state *own = &timeline->run.state;
    if (own->floor.words && moment_same(own->at, state->at) && own->length == state->length &&
        tile_same(own->head, state->head) && same_tiles(own, state))
        return true;
    state_free(own);
    *own = state_clone(state);
    if (!open_stage(timeline, error))
        return false;
    resume(timeline);
    return true;
}

/* Goes to the latest state that is known and not after `target`. */
static bool rewind_to(struct timeline *timeline, struct moment target, const struct state *given,
                      struct error *error)
{
    struct checkpoint *saved;
    while ((saved = checkpoints_find(&timeline->checkpoints, target)) &&
           saved->strokes != digest_strokes(timeline->pipeline, &saved->state))
        checkpoints_drop(&timeline->checkpoints, saved);

    const struct state *best = saved ? &saved->state : NULL;
    if (given->floor.words && !moment_before(target, given->at) &&
        (!best || !moment_before(given->at, best->at)))
        best = given;
    return best ? load_state(timeline, best, error) : begin_pipeline(timeline, error);
}

/*
 * Brent's cycle finding: compare with a state that is replaced at doubling intervals. Once an
 * automaton repeats, whole periods can be skipped.
 */
static void skip_cycles(struct state *state, struct state *earlier, int *patience, int until)
{
    int period = state->at.step - earlier->at.step;
    if (earlier->floor.words && same_tiles(state, earlier)) {
        state->at.step += (until - state->at.step) / period * period;
    } else if (!earlier->floor.words || period >= *patience) {
        state_free(earlier);
        *earlier = state_clone(state);
        *patience *= 2;
    }
}

/* Steps to `until`, with no stroke on the way. `end` is for the progress report. */
static bool run_steps(struct timeline *timeline, int until, int end, struct error *error)
{
    struct run *run = &timeline->run;
    bool automaton = timeline->open->generations, ok = true;
    int interval = automaton ? 1 + TILES_PER_REPORT / (int)grid_slots(run->grid) : STEPS_PER_REPORT;
    struct state earlier = {0};
    for (int patience = 1, countdown = interval; ok && run->state.at.step < until;) {
        timeline->open->step(run);
        run->state.at.step++;
        if (automaton && until - run->state.at.step > WORTH_WATCHING)
            skip_cycles(&run->state, &earlier, &patience, until);
        if (--countdown == 0) {
            countdown = interval;
            ok = progress_report(run->progress, algorithm_names[algorithm_now(timeline)],
                                 run->state.at.step, end, error);
        }
    }
    state_free(&earlier);
    return ok;
}

/* The next step at which there is a stroke to apply or a checkpoint to keep. */
static int next_stop(const struct timeline *timeline, int end)
{
    const struct pipeline *pipeline = timeline->pipeline;
    struct moment now = timeline->run.state.at;
    /* Checkpoints at half the way, three quarters and so on make every step back a short replay. */
    int stop = timeline->checkpoints.budget ? end - (end - now.step) / 2 : end;
    for (size_t i = 0; i < pipeline->stroke_count; i++)
        if (pipeline->strokes[i].at.stage == now.stage && pipeline->strokes[i].at.step > now.step)
            return MIN(stop, pipeline->strokes[i].at.step);
    return stop;
}

static bool run_stage(struct timeline *timeline, int step, struct error *error)
{
    const struct state *state = &timeline->run.state;
    int end = timeline->open->generations && step != STEP_END ? step : MIN(step, state->length);
    bool ok = true;
    while (ok && state->at.step < end) {
        ok = run_steps(timeline, next_stop(timeline, end), end, error);
        arrive(timeline); /* even if cancelled, so that another try goes on from here */
    }
    return ok;
}

/* The target within the list of stages and, for an automaton, within its generations. */
static struct moment within_pipeline(const struct pipeline *pipeline, struct moment target)
{
    int last = pipeline->stages.count - 1;
    if (target.stage > last)
        target = (struct moment){last, STEP_END};
    int generations = generations_of(pipeline, target.stage);
    if (generations >= 0)
        target.step =
            MIN(target.step,
                target.stage == last && target.step != STEP_END ? MAX_GENERATIONS : generations);
    return target;
}

static void hand_over(const struct timeline *timeline, struct state *state)
{
    state_free(state);
    *state = state_clone(&timeline->run.state);
}

bool timeline_seek(struct timeline *timeline, const struct pipeline *pipeline, struct moment target,
                   struct state *state, const struct progress *progress, struct error *error)
{
    take_pipeline(timeline, pipeline, progress);
    target = within_pipeline(pipeline, target);
    if (!rewind_to(timeline, target, state, error))
        return false;
    for (int stage = timeline->run.state.at.stage; stage < target.stage; stage++)
        if (!run_stage(timeline, STEP_END, error) || !begin_stage(timeline, stage + 1, error))
            return false;
    if (!run_stage(timeline, target.step, error))
        return false;
    hand_over(timeline, state);
    return true;
}

bool timeline_toggle(struct timeline *timeline, const struct pipeline *pipeline, struct tile tile,
                     struct state *state, const struct progress *progress, struct error *error)
{
    take_pipeline(timeline, pipeline, progress);
    if (!load_state(timeline, state, error))
        return false;
    toggle(&timeline->run.state, tile);
    resume(timeline);
    hand_over(timeline, state);
    return true;
}

int timeline_period(const struct pipeline *pipeline, const struct state *state)
{
    const struct algorithm *algorithm = algorithms[pipeline->stages.items[state->at.stage]];
    if (!algorithm->generations)
        return 0;
    struct run run = {.grid = pipeline->grid,
                      .settings = pipeline->settings,
                      .state = state_clone(state),
                      .spare = plane_make(pipeline->grid)};
    algorithm->resume(&run);
    int patience = CLAMP(TILES_PER_REPORT / (int)grid_slots(pipeline->grid), 2, LONGEST_PERIOD),
        period = 0;
    for (int steps = 1; !period && steps <= patience; steps++) {
        algorithm->step(&run);
        period = same_tiles(&run.state, state) ? steps : 0;
    }
    state_free(&run.state);
    plane_free(&run.spare);
    return period;
}
