/* The comparison of algorithms and the heat map of seeds, without a terminal. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "explorer/panels/samples.h"
#include "support/driver.h"

/* A panel that is driven directly, on a canvas of any size and by the real clock. */
struct bench {
    struct editor *editor;
    struct panel *panel;
};

static struct bench *show_panel(action *open, const char *preset)
{
    shell_write("p.yaml", preset);
    struct explorer *explorer = &driver_start("p.yaml", "")->explorer;
    open(explorer);
    struct bench bench = {&explorer->editor, explorer->panel};
    return shell_defer(free, alloc_copy(&bench, 1, sizeof bench));
}

/* Returns false once there is no more to do. */
static bool tick(struct bench *bench)
{
    bool changed = false;
    return panel_tick(bench->panel, clock_ms(), &changed) != APP_IDLE;
}

/* Returns whether the panel is still the one in view. */
static bool press(struct bench *bench, uint32_t key)
{
    struct explorer *explorer = bench->panel->explorer;
    panel_handle(bench->panel, (struct event){EVENT_KEY, .key = key});
    return explorer->panel == bench->panel;
}

static const char *screen(struct bench *bench, int width, int height)
{
    struct canvas canvas = canvas_make(width, height, false, 0);
    panel_draw(bench->panel, &canvas);
    char *text = canvas_to_text(&canvas);
    canvas_free(&canvas);
    return shell_defer(free, text);
}

/* Lets the panel do all its work for a screen of 80x24. */
static void finish(struct bench *bench)
{
    screen(bench, 80, 21);
    while (tick(bench))
        usleep(2000);
}

static int64_t measure(const struct bench *bench, enum metric metric)
{
    return metrics_measure(editor_layer(bench->editor), METRIC_BIT(metric)).values[metric];
}

/* `survey` is the oracle. */
static void each_algorithm_has_its_mean_over_a_hundred_seeds(void **state)
{
    (void)state;
    struct bench *bench = show_panel(open_compare, "{seed: x, grid: {width: 25, height: 15}}");
    finish(bench);
    assert_contains(screen(bench, 160, 42), "mean floor ");
    assert_false(press(bench, 'S'));
    panel_handle(bench->panel->explorer->panel, (struct event){EVENT_KEY, .key = PRESS_ENTER});
    assert_ptr_equal(bench->panel->explorer->panel, bench->panel);
    press(bench, PRESS_HOME);
    for (int algorithm = 0; algorithm < ALGORITHM_none; algorithm++) {
        const char *name = algorithm_names[algorithm];
        const char *figures = shell_ok("hexcave survey p.yaml --seeds 1..100 --set algorithm=%s "
                                       "--metrics route --summary | tail -1 | cut -d, -f3-6",
                                       name);
        assert_string_equal(shell_ok("grep ^%s, p-algorithms.csv | cut -d, -f15-18", name),
                            figures);
        char *rest;
        double mean = strtod(figures, &rest), deviation = strtod(rest + 1, NULL);
        const char *line =
            strstr(screen(bench, 80, 21), shell_format("%s, mean of 100 seeds ", name));
        assert_non_null(line);
        assert_true(fabs(strtod(strstr(line, "route ") + strlen("route "), &rest) - mean) < 0.51);
        assert_true(fabs(strtod(rest + strlen("+-"), NULL) - deviation) < 0.51);
        press(bench, PRESS_RIGHT);
    }
}

static void the_adopted_algorithm_is_the_one_that_was_shown(void **state)
{
    (void)state;
    struct bench *bench = show_panel(open_compare, "{seed: 11, grid: {width: 19, height: 9}}");
    finish(bench);
    press(bench, PRESS_LEFT);
    assert_contains(screen(bench, 80, 21), ">dla");
    struct canvas shown = canvas_make(80, 21, false, 0), adopted = canvas_make(19, 5, false, 0);
    panel_draw(bench->panel, &shown);
    assert_false(press(bench, PRESS_ENTER));
    assert_int_equal(layer_stage(editor_layer(bench->editor))->number, ALGORITHM_dla);

    thumbnail_draw(editor_layer(bench->editor), &adopted);
    struct canvas card = canvas_part(&shown, (struct rect){20 * ALGORITHM_dla, 1, 19, 5});
    assert_string_equal(shell_defer(free, canvas_to_text(&card)),
                        shell_defer(free, canvas_to_text(&adopted)));
    canvas_free(&shown);
    canvas_free(&adopted);
}

static void every_algorithm_has_a_card_at_80x24_and_space_enlarges_one(void **state)
{
    (void)state;
    struct bench *bench = show_panel(open_compare, "seed: 11\n");
    finish(bench);
    const char *cards = screen(bench, 80, 21);
    int starts = 0;
    for (const char *at = cards; (at = strchr(at, '<')); at++)
        starts++;
    assert_in_range(starts, ALGORITHM_none - 1, ALGORITHM_none); /* An exit may cover one. */
    for (int algorithm = 0; algorithm < ALGORITHM_none; algorithm++)
        assert_contains(cards, algorithm_names[algorithm]);
    press(bench, ' ');
    assert_contains(screen(bench, 80, 21), "chambers ");
}

static void an_algorithm_that_gives_no_map_says_so(void **state)
{
    (void)state;
    struct bench *bench = show_panel(
        open_compare, "{seed: 1, algorithm: maze, require: [loops<=0, floor>=40%], attempts: 3}");
    finish(bench);
    assert_contains(screen(bench, 80, 21), "its settings give");
}

/* All of these maps would take many minutes. */
static void keys_are_taken_while_maps_are_being_made(void **state)
{
    (void)state;
    for (int round = 0; round < 2; round++) {
        struct bench *bench = show_panel(
            round ? open_seed_plot : open_compare,
            "{seed: 1, grid: {width: 1000, height: 1000}, dla: {mode: outward, fill: 90%}}");
        screen(bench, 80, 21);
        for (int i = 0; i < 20; i++) {
            screen(bench, 80, 21);
            assert_true(tick(bench));
            assert_true(press(bench, PRESS_LEFT));
        }
        assert_contains(screen(bench, 80, 21), "...");
    }
}

static void every_sample_falls_in_the_cell_that_describes_it(void **state)
{
    (void)state;
    struct metrics samples[300] = {{{0}}};
    struct rng rng = {1};
    for (int round = 0; round < 200; round++) {
        int spread = 1 << rng_below(&rng, 20), total = 0;
        for (int i = 0; i < COUNT_OF(samples); i++) {
            samples[i].values[METRIC_FLOOR] = rng_below(&rng, MIN(spread, 10001));
            samples[i].values[METRIC_ROUTE] =
                i % 10 ? round + rng_below(&rng, spread) : METRIC_ABSENT;
        }
        struct point size = {20 + round, 5 + round % 50};
        struct heatmap heatmap =
            heatmap_make(samples, COUNT_OF(samples), METRIC_FLOOR, METRIC_ROUTE, size);
        for (int i = 0; i < heatmap.x.bins * heatmap.y.bins; i++)
            total += heatmap.counts[i];
        assert_int_equal(total, 270);

        struct point cell = heatmap_cell(&heatmap, &samples[1]);
        char *rest;
        long low = strtol(axis_describe(&heatmap.y, cell.y).text + strlen("route "), &rest, 10);
        assert_in_range(samples[1].values[METRIC_ROUTE], low,
                        *rest ? strtol(rest + 1, NULL, 10) : low);

        /* A click on the mark finds the cell that it was drawn for. */
        struct canvas canvas = canvas_make(size.x, size.y, false, 0);
        heatmap_draw(&heatmap, NO_CELL, cell, &canvas);
        int at = 0;
        while (canvas.cells[at].glyph != '@')
            at++;
        struct point found = heatmap_locate(&heatmap, (struct point){at % size.x, at / size.x});
        assert_memory_equal(&found, &cell, sizeof cell);
        canvas_free(&canvas);
        free(heatmap.counts);
    }
}

static void enter_opens_a_map_from_the_chosen_cell(void **state)
{
    (void)state;
    struct bench *bench = show_panel(open_seed_plot, "{seed: x, grid: {width: 21, height: 13}}");
    finish(bench);
    assert_contains(screen(bench, 80, 21), "@ the map in view");
    const char *mean = shell_ok("hexcave survey p.yaml --seeds 1..5000 --metrics route --summary | "
                                "tail -1 | cut -d, -f3");
    assert_contains(screen(bench, 80, 21),
                    shell_format("mean route %ld+-", lround(strtod(mean, NULL))));
    assert_contains(screen(bench, 80, 21), "5000 seeds");
    press(bench, PRESS_UP);
    press(bench, ' ');
    const char *text = screen(bench, 80, 21);
    const char *floor = strstr(text, "floor "), *route = strstr(floor, "route "),
               *seed = strstr(route, "seed ");

    assert_false(press(bench, PRESS_ENTER));
    assert_string_equal(world_seed(&bench->editor->document.game.world),
                        shell_format("%ld", strtol(seed + strlen("seed "), NULL, 10)));
    char *rest;
    long low = strtol(floor + strlen("floor "), &rest, 10);
    assert_in_range(measure(bench, METRIC_FLOOR), 100 * low, 100 * strtol(rest + 2, NULL, 10) - 1);
    low = strtol(route + strlen("route "), &rest, 10);
    assert_in_range(measure(bench, METRIC_ROUTE), low,
                    *rest == '-' ? strtol(rest + 1, NULL, 10) : low);
}

static void any_key_at_any_size_leaves_the_map_alone(void **state)
{
    (void)state;
    static const uint32_t keys[] = {PRESS_UP, PRESS_DOWN, PRESS_LEFT, PRESS_RIGHT, PRESS_END, 'x',
                                    'X',      'y',        'Y',        ' ',         'n'};
    static const char *const presets[] = {
        "{grid: {width: 5, height: 5}, life.fill: 0%, join.method: none}",
        "{seed: 1, layers: 2, grid.shape: flat, walk.size: 600}"};
    struct rng rng = {1};
    for (int round = 0; round < 4; round++) {
        struct bench *bench =
            show_panel(round % 2 ? open_seed_plot : open_compare, presets[round / 2]);
        unsigned version = bench->editor->version;
        for (int i = 0; i < 300; i++) {
            int width = rng_below(&rng, 120), height = rng_below(&rng, 40);
            screen(bench, width, height);
            struct event click = {EVENT_CLICK, .x = rng_below(&rng, 120), .y = i % 40};
            panel_handle(bench->panel, click);
            assert_true(press(bench, keys[rng_below(&rng, COUNT_OF(keys))]));
            if (i % 10 == 9 && screen(bench, width, height))
                tick(bench);
        }
        assert_int_equal(bench->editor->version, version);
    }
}

static void the_map_in_view_is_not_counted_among_the_unsolvable_seeds(void **state)
{
    (void)state;
    struct bench *bench = show_panel(
        open_seed_plot,
        "{grid: {width: 9, height: 7}, layers: 1, life: {fill: 0%}, join: {method: none}}");
    finish(bench);
    assert_contains(screen(bench, 80, 21), "5000 seeds, 5000 unsolvable");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(each_algorithm_has_its_mean_over_a_hundred_seeds),
        SHELL_TEST(the_adopted_algorithm_is_the_one_that_was_shown),
        SHELL_TEST(every_algorithm_has_a_card_at_80x24_and_space_enlarges_one),
        SHELL_TEST(an_algorithm_that_gives_no_map_says_so),
        SHELL_TEST(keys_are_taken_while_maps_are_being_made),
        SHELL_TEST(every_sample_falls_in_the_cell_that_describes_it),
        SHELL_TEST(enter_opens_a_map_from_the_chosen_cell),
        SHELL_TEST(any_key_at_any_size_leaves_the_map_alone),
        SHELL_TEST(the_map_in_view_is_not_counted_among_the_unsolvable_seeds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
