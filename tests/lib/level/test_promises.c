/* Nothing that a user drew or asked for is lost in silence, and drawn places stay within reach. */
#include "support/shell.h"
#include "support/solver.h"
#include "support/worlds.h"
#include "world/metrics.h"

#define CELL "vaults=[{name:~cell,layout:~['#####','#.*.#','#...#','##+##'],legend:~{'*':~gold}}]"

/* Returns what `generate` prints, with the notes. */
static const char *generate(const char *preset)
{
    shell_write("preset.yaml", preset);
    return shell_ok("hexcave generate preset.yaml --seed 1 2>&1");
}

static void a_drawn_closet_keeps_its_thing(void **state)
{
    (void)state;
    assert_contains(generate("{algorithm: none, grid: {shape: square}, legend: {'&': idol},"
                             " layout: ['#########', '#<..#&.##', '#..>#####', '#########']}"),
                    "# < . . , & . # #");
}

static void losses_get_a_note_with_the_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"vaults: [{layout: ['#####', '#a..#', '##A##']}]", "its key lies behind its own door"},
        {"vaults: [{layout: ['#####', '#a..#', '##+##']}]", "no door of it is on the layer"},
        {"{algorithm: dla, dla: {fill: 2%}, join: {method: route}, exit: [21, 10], vaults: [{name: "
         "cell, at: [5, 5], layout: ['###', '#.+', '###']}]}",
         "the vault cell is out of reach, as join.method is route"},
        {"{algorithm: life, life: {rule: B/S}, join: {method: none}, legend: {x: rat}, layout: "
         "['.x.', '...', '...']}",
         "the rat that is drawn at"},
        {"{grid: {width: 12, height: 9}, locks: {count: 8}}", "locks.count is 8, but only"},
        {"{life: {fill: 100%}, locks: {side: 2}}", "locks.side is 2, but only 0 fit"},
        {"things: [{name: rat, count: 50, apart: 20}]", "of 50"},
        {"{algorithm: none, grid: {shape: square}, layout: [\"<.'.>\"]}",
         "the secret at [3, 1] is made plain"},
        {"{algorithm: rooms, rooms: {count: 500}}", "rooms.count is 500, but only"},
        {"{algorithm: flow, exit: [1, 1]}", "so it is not at the end of the path goal"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(generate(cases[i][0]), cases[i][1]);
}

static void a_sample_is_no_drawn_lock(void **state)
{
    (void)state;
    shell_write(
        "preset.yaml",
        "{algorithm: sample, sample: {layout: halls}, things: [{name: gold, where: locked}]}");
    assert_contains(shell_run("hexcave check preset.yaml").err, "locked");
}

static bool can_fetch(const struct layer *layer, struct tile tile, unsigned lost)
{
    struct layer probe = *layer;
    probe.map.walkable = plane_clone(&layer->map.walkable);
    plane_put(&probe.map.walkable, layer->map.exit, false);
    probe.map.exit = tile;
    bool fetched = solver_wins(&probe, layer->map.start, 0, lost);
    plane_free(&probe.map.walkable);
    return fetched;
}

static void no_exit_bars_the_way_to_a_vault(void **state)
{
    (void)state;
    for (int seed = 0; seed < worlds_seed_count(300); seed++) {
        struct world world = worlds_make(
            "seed=%d grid.shape=%s grid.width=27 grid.height=15 algorithm=rooms exit=%s " CELL,
            seed, shape_names[seed % 3], seed % 2 ? "far" : "farthest");
        assert_true(can_fetch(world.layers, world.layers[0].map.things.items[0].at, 0));
        world_free(&world);
    }
}

static void a_vault_that_has_only_a_lock_is_given_a_key(void **state)
{
    (void)state;
    for (int seed = 0; seed < 20; seed++) {
        struct world world = worlds_make(
            "seed=%d grid.shape=square vaults=[{layout:~['#####','#...#','##A##']}]", seed);
        const struct layer *layer = world.layers;
        assert_true(can_fetch(layer, layer->map.vaults.items[0].at, 0));
        assert_false(can_fetch(layer, layer->map.vaults.items[0].at, ALL_KEYS));
        assert_int_equal(layer->notes.count, 0);
        world_free(&world);
    }
}

static void locked_things_lie_behind_side_locks(void **state)
{
    (void)state;
    for (int seed = 0; seed < 30; seed++) {
        struct world world = worlds_make("seed=%d grid.shape=%s grid.width=60 grid.height=34 "
                                         "algorithm=rooms join.loops=4 locks.side=2 "
                                         "things=[{name:~chest,glyph:~x,count:~2,where:~locked}]",
                                         seed, shape_names[seed % 3]);
        const struct layer *layer = world.layers;
        assert_int_equal(layer->notes.count, 0);
        assert_true(solver_wins(layer, layer->map.start, 0, ALL_KEYS));
        unsigned needed = 0;
        LIST_EACH(layer->map.things, thing) {
            assert_true(thing->type == THING_LOCK || can_fetch(layer, thing->at, 0));
            for (int lock = 0; thing->type == THING_ITEM && lock < 2; lock++)
                needed |= (unsigned)!can_fetch(layer, thing->at, 1U << lock) << lock;
        }
        assert_int_equal(needed, 3);
        world_free(&world);
    }
}

static void the_layer_above_a_pinned_exit_starts_far_from_it(void **state)
{
    (void)state;
    shell_write("preset.yaml",
                "grid: {shape: square, width: 41, height: 21}\nalgorithm: rooms\nexit: random\n"
                "layers: [{}, {}, {frozen: \"square "
                "5x5\\ntiles\\n#####\\n#...#\\n#...#\\n#...#\\n#####\\nstart [1, 1]\\nexit [3, "
                "3]\\n\"}]\n");
    assert_string_equal(shell_ok("hexcave survey preset.yaml --seeds 1..60 --layer 2 --metrics "
                                 "route --where 'route<9' | tail -n +2"),
                        "");
}

static int count_straight_tunnel(const struct layer *layer)
{
    int count = 0;
    EACH_TILE(&layer->grid, 3, tile) {
        for (int side = 0; side < layer->grid.facts->side_count / 2; side++) {
            int length = 0;
            for (struct tile at = tile; length < 3 && tile_map_get(&layer->map, at) == TILE_TUNNEL;
                 length++)
                at = grid_side(&layer->grid, at, side);
            count += length == 3;
        }
    }
    return count;
}

static void tunnels_wander_and_open_no_new_way(void **state)
{
    (void)state;
    int straight[2] = {0};
    for (int seed = 0; seed < 30; seed++) {
        int loops[2];
        for (int wander = 0; wander < 2; wander++) {
            struct world world = worlds_make(
                "seed=%d grid.shape=%s grid.width=79 grid.height=39 life.fill=40%% join.wander=%s",
                seed, shape_names[seed % 2], wander ? "on" : "off");
            assert_int_equal(oracle_count_islands(&world.grid, &world.layers[0].map.walkable), 1);
            loops[wander] =
                (int)metrics_measure(world.layers, METRIC_BIT(METRIC_LOOPS)).values[METRIC_LOOPS];
            straight[wander] += count_straight_tunnel(world.layers);
            world_free(&world);
        }
        assert_int_equal(loops[0], loops[1]);
    }
    assert_true(4 * straight[1] < 3 * straight[0]);
}

/* A secret door that sticks out of its vault can be walked across, from one side to the other. */
static void pools_leave_no_secret_door_as_the_only_way(void **state)
{
    (void)state;
    for (int seed = 0; seed < worlds_seed_count(150); seed++) {
        struct world world = worlds_make("seed=%d pools.cover=40%% pools.kind=lava "
                                         "vaults=[{count:~6,legend:~{s:~secret},layout:~"
                                         "['?###?','#..s?','?###?']}]",
                                         seed);
        const struct tile_map *map = &world.layers[0].map;
        SCOPED(plane_free) struct plane vaults = tile_map_vault_tiles(map, NULL);
        SCOPED(plane_free) struct plane cave = plane_clone(&map->walkable);
        plane_remove(&cave, &vaults);
        assert_int_equal(oracle_count_islands(&world.grid, &cave), 1);
        world_free(&world);
    }
}

static void a_fork_gives_a_second_way_and_keeps_the_first(void **state)
{
    (void)state;
    int forks[2] = {0}; /* in caves without loops, and with many */
    for (int seed = 0; seed < 60; seed++) {
        const char *words =
            "seed=%d grid.shape=%s grid.width=79 grid.height=29 join.loops=%d join.fork=%s";
        struct world plain =
            worlds_make(words, seed, shape_names[seed % 3], 30 * (seed % 2), "off");
        struct world forked =
            worlds_make(words, seed, shape_names[seed % 3], 30 * (seed % 2), "on");
        const unsigned wanted = METRIC_BIT(METRIC_ROUTE) | METRIC_BIT(METRIC_LOOPS);
        struct metrics before = metrics_measure(plain.layers, wanted);
        struct metrics after = metrics_measure(forked.layers, wanted);
        SCOPED(plane_free) struct plane dug = plane_clone(&forked.layers[0].map.walkable);
        plane_remove(&dug, &plain.layers[0].map.walkable);
        assert_in_range(plane_count(&dug), 0, 9);
        assert_true(after.values[METRIC_LOOPS] >=
                    before.values[METRIC_LOOPS] + (plane_count(&dug) > 0));
        assert_true(10 * after.values[METRIC_ROUTE] >= 7 * before.values[METRIC_ROUTE]);
        forks[seed % 2] += plane_count(&dug) > 0;
        world_free(&plain);
        world_free(&forked);
    }
    assert_true(forks[0] >= 20 && forks[1] <= 10);
}

static void a_bridge_is_no_boardwalk(void **state)
{
    (void)state;
    int bridges = 0, by_walls = 0;
    for (int seed = 0; seed < 30; seed++) {
        struct world world = worlds_make(
            "seed=%d grid.shape=%s grid.width=79 grid.height=29 pools.cover=30%% pools.kind=lava",
            seed, shape_names[seed % 3]);
        const struct tile_map *map = &world.layers[0].map;
        EACH_TILE(&world.grid, 1, tile) {
            bool by_wall = false;
            for (int side = 0; side < world.grid.facts->side_count; side++)
                by_wall |= tile_map_is_wall(map, grid_side(&world.grid, tile, side));
            bridges += tile_map_get(map, tile) == TILE_BRIDGE;
            by_walls += tile_map_get(map, tile) == TILE_BRIDGE && by_wall;
        }
        world_free(&world);
    }
    assert_true(bridges > 100 && 5 * by_walls < bridges);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_drawn_closet_keeps_its_thing),
        SHELL_TEST(losses_get_a_note_with_the_cause),
        SHELL_TEST(a_sample_is_no_drawn_lock),
        cmocka_unit_test(no_exit_bars_the_way_to_a_vault),
        cmocka_unit_test(a_vault_that_has_only_a_lock_is_given_a_key),
        cmocka_unit_test(locked_things_lie_behind_side_locks),
        SHELL_TEST(the_layer_above_a_pinned_exit_starts_far_from_it),
        cmocka_unit_test(tunnels_wander_and_open_no_new_way),
        cmocka_unit_test(pools_leave_no_secret_door_as_the_only_way),
        cmocka_unit_test(a_fork_gives_a_second_way_and_keeps_the_first),
        cmocka_unit_test(a_bridge_is_no_boardwalk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
