#include <stdlib.h>
#include <string.h>

#include "formats/preset.h"
#include "level/metric.h"
#include "support/shell.h"
#include "world/metrics.h"
#include "world/world.h"

/* A world of one layer, from the text of a preset. */
static struct world make(const char *preset)
{
    struct error error = {0};
    struct yaml_tree tree;
    struct config config = {0};
    struct world world;
    if (!yaml_tree_parse(&tree, preset, strlen(preset), "test", &error) ||
        !preset_read(tree.root, &config, &error) || !world_make(&world, &config, &error) ||
        !world_need(&world, 0, &(struct build_context){.bare = true}, &error))
        fail_msg("%s", error.text);
    yaml_tree_free(&tree);
    config_free(&config);
    return world;
}

static void expect(const char *shape, const char *join, const char *rows, const char *expected)
{
    struct world world = make(shell_format("grid: {shape: %s}\nalgorithm: none\n"
                                           "join: {method: %s, min_island: 0}\nlayout: \"%s\"\n",
                                           shape, join, rows));
    struct metrics metrics = metrics_measure(&world.layers[0], METRICS_ALL);
    const char *row = "";
    for (int metric = 0; metric <= METRIC_SOLVABLE; metric++) {
        struct phrase value = metric_format((enum metric)metric, metrics.values[metric]);
        row = shell_format("%s%s%s", row, metric ? "," : "", value.text);
    }
    assert_string_equal(row, expected);
    world_free(&world);
}

/* floor, islands, carved, route, detour, dead_ends, loops, chokepoints, solvable */
static void drawn_layouts_have_their_known_answers(void **state)
{
    (void)state;
    const char *corridor = "#######\\n#######\\n#<...>#\\n#######\\n#######";
    expect("pointy", "none", corridor, "0.3333,1,0,4,1.000,2,0,3,1");
    expect("flat", "none", corridor, "0.3333,1,0,4,1.000,2,0,3,1");
    expect("square", "none", corridor, "0.3333,1,0,4,1.000,2,0,3,1");

    const char *gap = "#######\\n#######\\n#<.#.>#\\n#######\\n#######";
    expect("pointy", "none", gap, "0.2667,2,0,,,4,0,,0");
    expect("pointy", "nearest", gap, "0.3333,2,1,4,1.000,2,0,3,1");

    /* Six hexes around a pillar, with a tail on the way to the exit. */
    expect("pointy", "none", "#######\\n#..####\\n#<#..>#\\n#..####\\n#######",
           "0.5333,1,0,5,1.250,1,1,2,1");

    /* Two pillars that touch at a corner are one mass. Apart, they are two. */
    expect("square", "none", "######\\n#<...#\\n#.#..#\\n#..#.#\\n#...>#\\n######",
           "0.8750,1,0,5,1.667,0,1,0,1");
    expect("square", "none", "#######\\n#<....#\\n#.#.#.#\\n#....>#\\n#######",
           "0.8667,1,0,6,1.500,0,2,0,1");
}

/* Marks all that is `floor` or not and joined to `tile` by the first few of the shape's moves. */
static void flood(const struct layer *layer, struct tile tile, int neighbours, char *seen)
{
    const struct grid *grid = &layer->grid;
    bool floor = plane_get(&layer->map.walkable, tile);
    seen[tile.row * grid->width + tile.col] = 1;
    for (int i = 0; i < neighbours; i++) {
        struct tile next = grid_step(grid, tile, grid->facts->neighbours[i]);
        if (grid_contains(grid, next) && !seen[next.row * grid->width + next.col] &&
            plane_get(&layer->map.walkable, next) == floor)
            flood(layer, next, neighbours, seen);
    }
}

enum { WIDTH = 17, HEIGHT = 12 };

static bool reaches_exit_without(const struct layer *layer, struct tile blocked)
{
    char seen[WIDTH * HEIGHT] = {0};
    seen[blocked.row * WIDTH + blocked.col] = 1;
    flood(layer, layer->map.start, layer->grid.facts->side_count, seen);
    return seen[layer->map.exit.row * WIDTH + layer->map.exit.col];
}

/* Each metric counted just as the manual words it. */
static void compare_with_the_slow_way(const struct layer *layer, const struct metrics *metrics)
{
    const struct grid *grid = &layer->grid;
    const struct tile_map *map = &layer->map;
    bool solvable = metrics->values[METRIC_SOLVABLE];
    int masses = 0, dead_ends = 0, chokepoints = 0;
    char seen[WIDTH * HEIGHT] = {0};
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        struct tile tile = {i % WIDTH, i / WIDTH};
        if (!plane_get(&map->walkable, tile)) {
            masses += !seen[i];
            flood(layer, tile, grid->facts->neighbour_count, seen);
            continue;
        }
        int ways = 0;
        for (int side = 0; side < grid->facts->side_count; side++)
            ways += plane_get(&map->walkable, grid_side(grid, tile, side));
        dead_ends += ways == 1;
        if (solvable && !tile_same(tile, map->start) && !tile_same(tile, map->exit))
            chokepoints += !reaches_exit_without(layer, tile);
    }
    assert_int_equal(metrics->values[METRIC_LOOPS], masses - 1);
    assert_int_equal(metrics->values[METRIC_DEAD_ENDS], dead_ends);
    assert_int_equal(metrics->values[METRIC_CHOKEPOINTS], solvable ? chokepoints : METRIC_ABSENT);
}

static void random_caves_agree_with_the_definitions(void **state)
{
    (void)state;
    static const char *const joins[] = {"nearest", "none", "route", "centroid"};
    for (int seed = 0; seed < 600; seed++) {
        struct world world = make(shell_format(
            "{seed: %d, grid: {shape: %s, width: %d, height: %d}, join: {method: %s},"
            " life: {fill: %d%%, generations: 0}}",
            seed, shape_names[seed % 3], WIDTH, HEIGHT, joins[seed % 4], 30 + seed % 55));
        struct metrics all = metrics_measure(&world.layers[0], METRICS_ALL);
        compare_with_the_slow_way(&world.layers[0], &all);

        unsigned wanted = (unsigned)seed & METRICS_ALL;
        struct metrics some = metrics_measure(&world.layers[0], wanted);
        for (int metric = 0; metric < METRICS; metric++)
            assert_int_equal(some.values[metric],
                             wanted & METRIC_BIT(metric) ? all.values[metric] : METRIC_ABSENT);
        world_free(&world);
    }
}

static void a_layer_left_without_floor_is_unsolvable(void **state)
{
    (void)state;
    struct world world = make("life: {fill: 0%}");
    struct metrics metrics = metrics_measure(&world.layers[0], METRICS_ALL);
    assert_int_equal(metrics.values[METRIC_SOLVABLE], 0);
    assert_int_equal(metrics.values[METRIC_ROUTE], METRIC_ABSENT);
    world_free(&world);
}

static bool holds(const char *test)
{
    static const struct metrics metrics = {{[METRIC_FLOOR] = 4000,
                                            [METRIC_ROUTE] = 60,
                                            [METRIC_DETOUR] = 1250,
                                            [METRIC_CHOKEPOINTS] = METRIC_ABSENT}};
    struct filter filter = {0};
    struct error error = {0};
    if (!filter_add(&filter, test, NO_LOCATION, &error))
        fail_msg("%s", error.text);
    bool passed = filter_passes(&filter, &metrics);
    free(filter.conditions.items);
    return passed;
}

static void tests_compare_exactly(void **state)
{
    (void)state;
    static const char *const holding[] = {"route>=60",     "route=60",     " Route == 60 ",
                                          "route!=61",     "floor<=0.4",   "floor>=40%",
                                          "floor<0.40001", "detour>1.249", "dead-ends<1"};
    static const char *const failing[] = {"route>60",      "route<60",    "route!=60",
                                          "floor<0.4",     "detour>1.25", "chokepoints<5",
                                          "chokepoints!=5"};
    for (int i = 0; i < COUNT_OF(holding); i++)
        assert_true(holds(holding[i]));
    for (int i = 0; i < COUNT_OF(failing); i++)
        assert_false(holds(failing[i]));
}

static void the_manual_defines_every_metric(void **state)
{
    (void)state;
    const char *page = shell_ok("cat \"$HEXCAVE_SOURCE/man/hexcave-survey.1\"");
    for (int metric = 0; metric < METRICS; metric++)
        assert_contains(page, shell_format(".It Li %s\n", metric_table[metric].name));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(drawn_layouts_have_their_known_answers),
        SHELL_TEST(random_caves_agree_with_the_definitions),
        SHELL_TEST(a_layer_left_without_floor_is_unsolvable),
        SHELL_TEST(tests_compare_exactly),
        SHELL_TEST(the_manual_defines_every_metric),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
