/* However a moment is reached, the state there is that of a fresh run. */
#include "support/worlds.h"
#include "world/checkpoints.h"

static const char *const scripts[] = {
    "algorithm=walk",
    "algorithm=walk walk.revisit=true",
    "algorithm=worms",
    "algorithm=dla",
    "algorithm=dla dla.mode=outward",
    "algorithm=dla dla.mode=central",
    "algorithm=life life.rule=B2/S34 life.alive=wall life.generations=30",
    "algorithm=wolfram wolfram.code=90 wolfram.fill=3% wolfram.trail=true",
    "algorithm=[worms,life,dla,wolfram] dla.fill=60%",
    "algorithm=[life,life,none,walk] life.alive=wall",
    "algorithm=[walk,rooms,maze] walk.size=30 rooms.count=4 maze.braid=50%",
    "algorithm=[life,maze,life] stages.2.within=[rock,ice] maze.method=wilson",
    "algorithm=[worms,sample] worms.count=1 sample.layout=crypt",
    "algorithm=[none,dla] layout=..#....../#..#...##/....#....",
};

static struct world some_world(int trial)
{
    return worlds_make("seed=%d grid.shape=%s %s", trial, shape_names[trial % 3],
                       scripts[trial / 3 % COUNT_OF(scripts)]);
}

static struct moment some_moment(const struct layer *layer, struct rng *rng)
{
    struct moment at = layer->state.at;
    switch (rng_below(rng, 6)) {
    case 0:
        return MOMENT_FINISHED;
    case 1:
        return (struct moment){at.stage, at.step + 1};
    case 2:
        return (struct moment){at.stage, MAX(at.step - 1, 0)};
    default:
        at.stage = rng_below(rng, layer->settings->stage_count);
        return (struct moment){at.stage,
                               rng_below(rng, 2) ? rng_below(rng, 6) : rng_below(rng, 300)};
    }
}

static void assert_as_if_fresh(const struct layer *layer, struct moment target)
{
    struct pipeline pipeline = layer_pipeline(layer);
    struct timeline *timeline = timeline_make(0);
    struct state fresh = {0};
    assert_true(timeline_seek(timeline, &pipeline, target, &fresh, NULL, &(struct error){0}));
    assert_true(worlds_same_state(&layer->state, &fresh));
    state_free(&fresh);
    timeline_free(timeline);
}

static bool cancel_at_random(void *context, const char *work, int64_t done, int64_t total)
{
    assert_true(work && done >= 0 && done <= total);
    return rng_below(context, 4) > 0;
}

static void seeking_drawing_undoing_and_cancelling_leave_no_trace(void **state)
{
    (void)state;
    static const size_t budgets[] = {0, 1400, 5000, TIMELINE_BUDGET};
    struct rng rng = {1};
    struct progress progress = {cancel_at_random, &rng};
    struct error error = {0};
    int cancelled = 0;
    for (int trial = 0; trial < 3 * COUNT_OF(scripts) * worlds_seed_count(1); trial++) {
        struct build_context build = {&progress, timeline_make(budgets[trial % 4]), .bare = true};
        struct world world = some_world(trial), undo = world_clone(&world);
        for (int turn = 0; turn < 30; turn++) {
            struct world before = world_clone(&world);
            struct moment target = some_moment(&world.layers[0], &rng);
            bool draws = rng_below(&rng, 4) == 0;
            struct tile tile = grid_random_tile(&world.grid, &rng);
            error_clear(&error);
            if (draws ? world_toggle(&world, 0, tile, &build, &error)
                      : world_seek(&world, 0, target, &build, &error)) {
                assert_as_if_fresh(&world.layers[0], draws ? before.layers[0].state.at : target);
            } else {
                assert_true(error.cancelled);
                SWAP(world, before);
                cancelled++;
            }
            world_free(&before);
            if (turn % 13 == 12) {
                before = world;
                world = undo;
                undo = before;
            }
        }
        world_free(&world);
        world_free(&undo);
        timeline_free(build.timeline);
    }
    assert_true(cancelled > 20);
}

static bool cancel_always(void *context, const char *work, int64_t done, int64_t total)
{
    (void)context, (void)work, (void)done, (void)total;
    return false;
}

static void work_that_is_cancelled_again_and_again_still_ends(void **state)
{
    (void)state;
    static const char *const slow[] = {
        "algorithm=[dla,life] life.rule=B2/S34 life.generations=2000"};
    struct error error = {0};
    for (int i = 0; i < COUNT_OF(slow); i++) {
        struct world world = worlds_make("seed=1 grid.width=80 grid.height=40 %s", slow[i]);
        struct pipeline pipeline = layer_pipeline(&world.layers[0]);
        struct timeline *timeline = timeline_make(TIMELINE_BUDGET);
        struct state reached = {0};
        int tries = 1;
        for (; !timeline_seek(timeline, &pipeline, MOMENT_FINISHED, &reached,
                              &(struct progress){cancel_always, NULL}, &error);
             error_clear(&error))
            assert_true(++tries < 10000);
        assert_true(tries > 1);
        assert_true(worlds_same_state(&reached, &world.layers[0].state));
        state_free(&reached);
        timeline_free(timeline);
        world_free(&world);
    }
}

static void stepping_to_a_generation_is_generating_it(void **state)
{
    (void)state;
    struct build_context build = {.timeline = timeline_make(TIMELINE_BUDGET)};
    struct error error = {0};
    for (int trial = 0; trial < 12; trial++) {
        const char *name = trial % 2 ? "life" : "wolfram", *shape = shape_names[trial % 3];
        struct world stepped =
            worlds_make("seed=%d grid.shape=%s layers=2 algorithm=%s", trial, shape, name);
        for (int step = 0; step < 40; step += 1 + step / 8) {
            struct world direct = worlds_make(
                "seed=%d grid.shape=%s layers=2 algorithm=%s layers.1.%s.generations=%d", trial,
                shape, name, name, step);
            assert_true(world_seek(&stepped, 0, (struct moment){0, step}, &build, &error));
            assert_true(world_need(&stepped, 1, &build, &error));
            bool rerolled = direct.layers[0].roll > 0; /* That generation has no floor. */
            assert_true(rerolled || worlds_same(&stepped, &direct));
            world_free(&direct);

            bool exact = false;
            struct config config = world_config(&stepped, &exact);
            direct = worlds_from_config(&config);
            assert_true(exact ? worlds_same(&stepped, &direct)
                              : plane_count(&stepped.layers[0].state.floor) < 2);
            config_free(&config);
            world_free(&direct);
        }
        world_free(&stepped);
    }
    timeline_free(build.timeline);
}

static void skipping_cycles_gives_what_single_steps_do(void **state)
{
    (void)state;
    struct error error = {0};
    for (int seed = 0; seed < 10; seed++) {
        struct world world = worlds_make("seed=%d grid.shape=square grid.width=16 grid.height=16 "
                                         "life.rule=B3/S23 life.generations=0",
                                         seed);
        for (int step = 1; step <= 500 + seed; step++)
            assert_true(world_seek(&world, 0, (struct moment){0, step}, &(struct build_context){0},
                                   &error));
        assert_as_if_fresh(&world.layers[0], (struct moment){0, 500 + seed});
        world_free(&world);
    }
}

static void periods_are_found(void **state)
{
    (void)state;
    static const struct {
        const char *rows;
        int period;
    } cases[] = {{"#####/#..##/#..##/#####/#####", 1},
                 {"#####/#####/#...#/#####/#####", 2},
                 {"#####/##.##/#####/#####/#####", 0}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct world world = worlds_make(
            "grid.shape=square life.rule=B3/S23 life.generations=0 layout=%s", cases[i].rows);
        struct pipeline pipeline = layer_pipeline(&world.layers[0]);
        assert_int_equal(timeline_period(&pipeline, &world.layers[0].state), cases[i].period);
        world_free(&world);
    }
}

static void checkpoints_keep_to_their_budget_and_crowd_around_the_latest(void **state)
{
    (void)state;
    struct world world = worlds_make("seed=1");
    struct state *saved = &world.layers[0].state;
    struct checkpoints checkpoints = {.budget =
                                          24 * 2 * plane_words(&saved->floor) * sizeof(uint64_t)};
    for (saved->at.step = 0; saved->at.step <= 5000; saved->at.step++) {
        checkpoints_add(&checkpoints, saved, 0);
        assert_in_range(checkpoints.saved.count, 1, 24);
    }
    for (int back = 1; back < 1000; back++)
        assert_in_range(
            checkpoints_find(&checkpoints, (struct moment){0, 5000 - back})->state.at.step,
            5000 - 4 * back, 5000 - back);
    checkpoints_clear(&checkpoints);
    world_free(&world);
}

/* What a saved map could hold if someone had edited it. */
static void tamper(struct layer *layer, struct rng *rng)
{
    static const int numbers[] = {0, 1, 7, 700, MAX_GENERATIONS, 1 << 26, INT_MAX - 1, INT_MAX};
    static const int fills[] = {0, 0, 1, 50, 99, 100};
    struct state *state = &layer->state;
    state_free(state);
    state->catalogue = &builtin_catalogue;
    state->at.stage = rng_below(rng, layer->settings->stage_count);
    state->at.step = numbers[rng_below(rng, COUNT_OF(numbers))];
    state->length = numbers[rng_below(rng, COUNT_OF(numbers))];
    state->head = rng_below(rng, 2) ? grid_random_tile(&layer->grid, rng) : NO_TILE;
    state->floor = oracle_random_plane(&layer->grid, fills[rng_below(rng, COUNT_OF(fills))], rng);
    if (rng_below(rng, 2))
        state->live =
            oracle_random_plane(&layer->grid, fills[rng_below(rng, COUNT_OF(fills))], rng);
}

static void any_loaded_state_can_be_stepped_and_drawn_on(void **state)
{
    (void)state;
    struct rng rng = {2};
    struct error error = {0};
    struct build_context build = {.timeline = timeline_make(TIMELINE_BUDGET)};
    for (int trial = 0; trial < 3 * COUNT_OF(scripts); trial++) {
        struct world world = some_world(trial);
        struct layer *layer = &world.layers[0];
        for (int turn = 0; turn < 12 * worlds_seed_count(1); turn++) {
            tamper(layer, &rng);
            struct pipeline pipeline = layer_pipeline(layer);
            assert_in_range(timeline_period(&pipeline, &layer->state), 0, 64);

            struct moment next = {layer->state.at.stage,
                                  MIN(layer->state.at.step, INT_MAX - 1) + 1};
            if (turn % 3 == 0)
                assert_true(
                    world_toggle(&world, 0, grid_random_tile(&world.grid, &rng), &build, &error));
            assert_true(world_seek(&world, 0, turn % 2 ? next : MOMENT_FINISHED, &build, &error));
            assert_true(oracle_connected(&world.grid, &layer->map.walkable, layer->map.start,
                                         layer->map.exit));
        }
        world_free(&world);
    }
    timeline_free(build.timeline);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeking_drawing_undoing_and_cancelling_leave_no_trace),
        cmocka_unit_test(work_that_is_cancelled_again_and_again_still_ends),
        cmocka_unit_test(stepping_to_a_generation_is_generating_it),
        cmocka_unit_test(skipping_cycles_gives_what_single_steps_do),
        cmocka_unit_test(periods_are_found),
        cmocka_unit_test(checkpoints_keep_to_their_budget_and_crowd_around_the_latest),
        cmocka_unit_test(any_loaded_state_can_be_stepped_and_drawn_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
