/* The algorithms that build in rock: mazes and rooms. HEXCAVE_SEEDS sets how many seeds to try. */
#include <stdlib.h>

#include "support/worlds.h"

static const char *const methods[] = {"backtrack", "prim", "wilson"};
static const char *const room_shapes[] = {"mixed", "hexagon", "box", "blob"};

/* Returns settings for a grid whose size, shape and start depend on the seed. */
static const char *some_grid(int seed)
{
    struct rng rng = {(uint64_t)seed};
    int width = 5 + rng_below(&rng, 45), height = 5 + rng_below(&rng, 25);
    return shell_format("seed=%d grid.shape=%s grid.width=%d grid.height=%d start=%s", seed / 3,
                        shape_names[seed % 3], width, height, seed / 3 % 4 ? "random" : "centre");
}

static int open_sides(const struct grid *grid, const struct plane *floor, struct tile tile)
{
    int count = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        struct tile next = oracle_step(grid, tile, (enum direction)direction);
        count += oracle_touch(grid, tile, next) && plane_get(floor, next);
    }
    return count;
}

/* Counts the independent loops: the pairs of tiles that touch, less those that a forest needs. */
static int count_loops(const struct grid *grid, const struct plane *floor)
{
    int contacts = 0;
    PLANE_EACH(floor, tile)
        contacts += open_sides(grid, floor, tile);
    return contacts / 2 - plane_count(floor) + oracle_count_islands(grid, floor);
}

static int count_dead_ends(const struct grid *grid, const struct plane *floor)
{
    int count = 0;
    PLANE_EACH(floor, tile)
        count += open_sides(grid, floor, tile) == 1;
    return count;
}

static void an_unbraided_maze_is_a_tree_that_joining_leaves_alone(void **state)
{
    (void)state;
    for (int trial = 0; trial < 3 * worlds_seed_count(40); trial++) {
        for (int method = 0; method < COUNT_OF(methods); method++) {
            struct world world =
                worlds_make("%s algorithm=maze maze.method=%s", some_grid(trial), methods[method]);
            const struct layer *layer = &world.layers[0];
            assert_int_equal(oracle_count_islands(&world.grid, &layer->state.floor), 1);
            assert_int_equal(count_loops(&world.grid, &layer->state.floor), 0);
            assert_true(plane_same(&layer->map.walkable, &layer->state.floor));
            if (MIN(world.grid.width, world.grid.height) >= 13)
                assert_true(4 * plane_count(&layer->state.floor) > grid_interior(&world.grid));
            world_free(&world);
        }
    }
}

static void a_maze_on_squares_reaches_every_cell(void **state)
{
    (void)state;
    for (int trial = 0; trial < 30; trial++) {
        struct world world = worlds_make("seed=%d grid.shape=square algorithm=maze maze.method=%s",
                                         trial, methods[trial % 3]);
        assert_int_equal(plane_count(&world.layers[0].state.floor), 2 * 19 * 10 - 1);
        world_free(&world);
    }
}

/* Two by three cells have 15 spanning trees. */
static void wilson_makes_every_maze_equally_often(void **state)
{
    (void)state;
    enum { TREES = 15, EACH = 100 };
    int counts[1 << 15] = {0}, found = 0;
    for (int seed = 0; seed < TREES * EACH; seed++) {
        struct world world = worlds_make("seed=%d grid.shape=square grid.width=7 grid.height=5 "
                                         "start=[1,1] algorithm=maze maze.method=wilson",
                                         seed);
        int bits = 0;
        EACH_TILE(&world.grid, 1, tile)
            bits = 2 * bits + plane_get(&world.layers[0].state.floor, tile);
        counts[bits]++;
        world_free(&world);
    }
    for (int i = 0; i < COUNT_OF(counts); i++) {
        found += counts[i] > 0;
        assert_true(counts[i] == 0 || abs(counts[i] - EACH) < 35);
    }
    assert_int_equal(found, TREES);
}

static void braiding_turns_dead_ends_into_loops(void **state)
{
    (void)state;
    for (int trial = 0; trial < 18; trial++) {
        int dead_ends[3], loops[3];
        for (int i = 0; i < 3; i++) {
            struct world world =
                worlds_make("seed=%d grid.shape=%s grid.width=61 grid.height=41 "
                            "start=[1,1] algorithm=maze maze.method=%s "
                            "maze.braid=%d%%",
                            trial, shape_names[trial % 3], methods[trial / 6], 50 * i);
            dead_ends[i] = count_dead_ends(&world.grid, &world.layers[0].state.floor);
            loops[i] = count_loops(&world.grid, &world.layers[0].state.floor);
            world_free(&world);
        }
        assert_in_range(dead_ends[1], dead_ends[0] / 5, dead_ends[0] * 3 / 4);
        assert_in_range(dead_ends[2], 0, trial % 3 == SHAPE_SQUARE ? 0 : dead_ends[0] / 10);
        assert_true(loops[0] < loops[1] && loops[1] < loops[2]);
    }
}

/* With its doors shut, a level falls into its rooms, each with any corridor that leads to it. */
static int count_rooms(const struct layer *layer)
{
    return oracle_count_islands(&layer->grid, &layer->map.clear);
}

static void every_room_is_reached_through_a_door_of_its_own(void **state)
{
    (void)state;
    for (int trial = 0; trial < 3 * worlds_seed_count(40); trial++) {
        for (int shape = 0; shape < COUNT_OF(room_shapes); shape++) {
            struct world world = worlds_make("%s algorithm=rooms rooms.shape=%s join.method=none",
                                             some_grid(trial), room_shapes[shape]);
            const struct layer *layer = &world.layers[0];
            assert_int_equal(oracle_count_islands(&world.grid, &layer->map.walkable), 1);
            assert_true(plane_get(&layer->state.floor, layer->stairs.origin));
            assert_int_equal(count_rooms(layer), layer->state.length);
            assert_int_equal(tile_map_count(&layer->map, TILE_DOOR), layer->state.length - 1);
            world_free(&world);
        }
    }
}

static void rooms_have_the_count_and_size_that_are_asked_for(void **state)
{
    (void)state;
    for (int trial = 0; trial < 24; trial++) {
        int size = 4 + trial / 3 * 2;
        struct world world =
            worlds_make("seed=%d grid.shape=%s grid.width=200 grid.height=200 "
                        "algorithm=rooms rooms.count=12 rooms.size=%d "
                        "rooms.corridors=0%% rooms.shape=%s",
                        trial, shape_names[trial % 3], size, room_shapes[trial % 4]);
        assert_int_equal(count_rooms(&world.layers[0]), 12);
        assert_in_range(plane_count(&world.layers[0].map.clear) / 12, size * size / 3,
                        size * size * 3 / 2);
        world_free(&world);
    }
}

static void earlier_floor_is_kept_and_built_round(void **state)
{
    (void)state;
    for (int trial = 0; trial < 30; trial++) {
        const char *base = shell_format("seed=%d grid.shape=%s grid.width=60 grid.height=40 "
                                        "worms.count=2 join.method=none",
                                        trial, shape_names[trial % 3]);
        struct world worms = worlds_make("%s algorithm=worms", base);
        struct world both =
            worlds_make("%s algorithm=[worms,%s]", base, trial % 2 ? "maze" : "rooms");
        const struct plane *before = &worms.layers[0].state.floor;
        struct plane added = plane_clone(&both.layers[0].map.clear);
        plane_remove(&added, before);
        assert_true(plane_count(&added) > 200);
        assert_int_equal(plane_count(&added) + plane_count(before),
                         plane_count(&both.layers[0].map.clear));
        PLANE_EACH(&added, tile)
            assert_int_equal(open_sides(&both.grid, before, tile), 0);
        plane_free(&added);
        world_free(&worms);
        world_free(&both);
    }
}

static void within_makes_a_district_and_leaves_the_rest(void **state)
{
    (void)state;
    for (int trial = 0; trial < 30; trial++) {
        const char *base = shell_format("seed=%d grid.shape=%s grid.width=80 grid.height=50 "
                                        "join.method=none regions.biomes=[rock,moss]",
                                        trial, shape_names[trial % 3]);
        struct world cave = worlds_make("%s", base);
        struct world both = worlds_make("%s algorithm=[life,%s] stages.2.within=rock", base,
                                        trial % 2 ? "maze" : "rooms");
        const struct layer *layer = &both.layers[0];
        struct plane district = plane_make(&both.grid);
        int area = 0;
        EACH_TILE(&both.grid, 1, tile) {
            bool inside = layer_biome(layer, tile) == BIOME_ROCK;
            area += inside;
            if (inside)
                plane_put(&district, tile, plane_get(&layer->state.floor, tile));
            else
                assert_int_equal(tile_map_get(&layer->map, tile),
                                 tile_map_get(&cave.layers[0].map, tile));
        }
        assert_true(5 * plane_count(&district) > area);
        assert_true(trial % 2 == 0 || count_loops(&both.grid, &district) == 0);
        plane_free(&district);
        world_free(&cave);
        world_free(&both);
    }
}

static void doors_outlast_a_later_stage_but_not_an_edit(void **state)
{
    (void)state;
    struct world world = worlds_make("seed=1 algorithm=[rooms,life] life.rule=B/S0123456");
    const struct layer *layer = &world.layers[0];
    struct plane doors = tile_map_tiles_of(&layer->map, TILE_DOOR);
    struct tile door = plane_next(&doors, (struct tile){0, 0});
    plane_free(&doors);
    struct tile_span span = {(int16_t)door.row, (int16_t)door.col, (int16_t)door.col};
    KINDS_EACH(world.catalogue, kind) {
        assert_true(
            world_edit(&world, 0, kind, &span, 1, &(struct build_context){0}, &(struct error){0}));
        assert_int_equal(state_get(&layer->state, door), kind);
    }
    world_free(&world);
}

/* A change to any of these numbers changes people's maps, and so belongs in NEWS. */
static void a_seed_gives_the_same_tiles_on_every_machine(void **state)
{
    (void)state;
    static const struct {
        const char *words;
        uint32_t hash;
    } cases[] = {
        {"algorithm=maze maze.braid=20%", 0x48601D49},
        {"algorithm=maze maze.method=prim", 0x07B2CEBE},
        {"algorithm=maze maze.method=wilson", 0xEEEA8A7C},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        uint32_t hash = 0;
        EACH_SHAPE(shape) {
            oracle_use_simd((int)shape);
            struct world world =
                worlds_make("seed=7 grid.shape=%s %s", shape_names[shape], cases[i].words);
            EACH_TILE(&world.grid, 1, tile)
                hash = hash * 31 +
                       (uint32_t)builtin_catalogue.kinds[state_get(&world.layers[0].state, tile)]
                           .glyph;
            world_free(&world);
        }
        assert_int_equal(hash, cases[i].hash);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(an_unbraided_maze_is_a_tree_that_joining_leaves_alone),
        SHELL_TEST(a_maze_on_squares_reaches_every_cell),
        SHELL_TEST(wilson_makes_every_maze_equally_often),
        SHELL_TEST(braiding_turns_dead_ends_into_loops),
        SHELL_TEST(every_room_is_reached_through_a_door_of_its_own),
        SHELL_TEST(rooms_have_the_count_and_size_that_are_asked_for),
        SHELL_TEST(earlier_floor_is_kept_and_built_round),
        SHELL_TEST(within_makes_a_district_and_leaves_the_rest),
        SHELL_TEST(doors_outlast_a_later_stage_but_not_an_edit),
        SHELL_TEST(a_seed_gives_the_same_tiles_on_every_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
