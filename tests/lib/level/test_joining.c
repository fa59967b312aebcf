/* Tunnels, the four ways of joining, and where the start and the exit go. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "grid/tunnel.h"
#include "support/worlds.h"

static const char *const methods[] = {"nearest", "centroid", "route"};

/* The walls between two tiles of an empty grid. */
static int gap(const struct grid *grid, struct tile a, struct tile b)
{
    return (grid->shape == SHAPE_SQUARE ? abs(a.col - b.col) + abs(a.row - b.row)
                                        : grid_moves(grid, a, b)) -
           1;
}

/* The length of the shortest tree of tunnels, by Prim's algorithm over all floor tiles. */
static int shortest_tree(const struct grid *grid, const struct plane *floor)
{
    struct plane left = plane_clone(floor);
    int *gaps = alloc_array(grid_slots(grid), sizeof *gaps), total = 0;
    PLANE_EACH(floor, tile)
        gaps[grid_slot(grid, tile)] = INT_MAX;
    for (struct tile last = plane_next(floor, (struct tile){0, 0}); tile_exists(last);) {
        plane_put(&left, last, false);
        struct tile next = NO_TILE;
        int least = INT_MAX;
        PLANE_EACH(&left, tile) {
            int *known = &gaps[grid_slot(grid, tile)];
            *known = MIN(*known, gap(grid, last, tile));
            next = *known < least ? tile : next;
            least = MIN(least, *known);
        }
        total += tile_exists(next) ? least : 0;
        last = next;
    }
    free(gaps);
    plane_free(&left);
    return total;
}

static void tunnels_form_the_shortest_tree(void **state)
{
    (void)state;
    struct rng rng = {1};
    EACH_SHAPE(shape) {
        for (int trial = 0; trial < 150; trial++) {
            struct grid grid = trial % 10 ? oracle_random_grid(shape, 26, &rng)
                                          : grid_make(shape, 62 + trial * 3 / 2, 6);
            struct plane floor = oracle_random_plane(&grid, 1 + trial % 50, &rng);
            struct plane joined = plane_clone(&floor);
            struct islands islands = islands_find(&grid, &floor);
            struct link *links = alloc_array((size_t)islands.count, sizeof *links);
            oracle_use_simd(trial % ORACLE_SIMD_LEVELS);
            assert_true(
                tunnel_join(&grid, &islands, NULL, &joined, links, NULL, &(struct error){0}));

            int length = 0;
            for (int i = 0; i < islands.count - 1; i++) {
                assert_true(plane_get(&floor, links[i].from) && plane_get(&floor, links[i].to));
                length += gap(&grid, links[i].from, links[i].to);
            }
            assert_int_equal(length, shortest_tree(&grid, &floor));
            assert_in_range(plane_count(&joined) - plane_count(&floor), 0, length);
            assert_int_equal(oracle_count_islands(&grid, &joined), MIN(islands.count, 1));
            EACH_TILE(&grid, 0, tile)
                assert_true(grid_is_interior(&grid, tile) || !plane_get(&joined, tile));
            free(links);
            islands_free(&islands);
            plane_free(&floor);
            plane_free(&joined);
        }
    }
}

/* By improving every tile from its neighbours until none can be improved. */
static int fewest_walls(const struct grid *grid, const struct plane *floor, struct link link)
{
    int *walls = alloc_array(grid_slots(grid), sizeof *walls);
    EACH_TILE(grid, 0, tile)
        walls[grid_slot(grid, tile)] = tile_same(tile, link.from) ? !plane_get(floor, tile) : 9999;
    for (bool improved = true; improved;) {
        improved = false;
        EACH_TILE(grid, 1, tile) {
            for (int side = 0; side < grid->facts->side_count; side++) {
                int way =
                    walls[grid_slot(grid, grid_side(grid, tile, side))] + !plane_get(floor, tile);
                improved |= way < walls[grid_slot(grid, tile)];
                walls[grid_slot(grid, tile)] = MIN(walls[grid_slot(grid, tile)], way);
            }
        }
    }
    int fewest = walls[grid_slot(grid, link.to)];
    free(walls);
    return fewest;
}

static void a_route_opens_the_fewest_walls(void **state)
{
    (void)state;
    struct rng rng = {2};
    EACH_SHAPE(shape) {
        for (int trial = 0; trial < 200; trial++) {
            struct grid grid = oracle_random_grid(shape, 30, &rng);
            struct plane floor = oracle_random_plane(&grid, trial % 70, &rng);
            struct link link = {.from = grid_random_tile(&grid, &rng)};
            link.to = grid_random_tile(&grid, &rng);
            int expected = plane_count(&floor) + fewest_walls(&grid, &floor, link);
            tunnel_between(&grid, NULL, &floor, link);
            assert_int_equal(plane_count(&floor), expected);
            assert_true(oracle_connected(&grid, &floor, link.from, link.to));
            plane_free(&floor);
        }
    }
}

static void awkward_islands_become_one_cave(void **state)
{
    (void)state;
    static const char *const layouts[] = {
        ".####/#####/####.", /* islands of one tile */
        "........./.#######./.#######./.##...##./.##...##./.##...##./.#######./.#######./.........",
        ".......##./.#########/.#########/.#########/.......###", /* a centroid that is wall */
        "#######/#######/#######/#######/#######",
    };
    EACH_SHAPE(shape) {
        for (int i = 0; i < COUNT_OF(layouts); i++) {
            for (int method = 0; method < COUNT_OF(methods); method++) {
                struct world world = worlds_make(
                    "grid.shape=%s algorithm=none join.min_island=0 join.method=%s layout=%s",
                    shape_names[shape], methods[method], layouts[i]);
                const struct tile_map *map = &world.layers[0].map;
                assert_true(oracle_connected(&world.grid, &map->walkable, map->start, map->exit));
                assert_false(tile_same(map->start, map->exit));
                if (method != JOIN_ROUTE)
                    assert_int_equal(oracle_count_islands(&world.grid, &map->walkable), 1);
                world_free(&world);
            }
        }
    }
}

static void the_goal_can_be_reached_from_wherever_the_player_stands(void **state)
{
    (void)state;
    struct rng rng = {3};
    struct error error = {0};
    for (int trial = 0; trial < 90; trial++) {
        struct world world = worlds_make("seed=%d grid.shape=%s join.method=%s life.rule=B3/S23",
                                         trial, shape_names[trial % 3], methods[trial / 3 % 3]);
        struct layer *layer = &world.layers[0];
        struct tile goal = layer->map.exit;
        world_hold_exits(&world, 1);
        for (int step = 0; step < 10; step++) {
            struct tile player = grid_random_tile(&world.grid, &rng), kept = player;
            assert_true(world_seek(&world, 0, (struct moment){0, step}, &(struct build_context){0},
                                   &error));
            assert_tile_equal(layer->map.exit, goal);
            making_keep_joined(layer, &kept, &(unsigned){0});
            assert_tile_equal(kept, player);
            assert_true(oracle_connected(&world.grid, &layer->map.walkable, player, goal));
            assert_true(
                oracle_connected(&world.grid, &layer->map.walkable, layer->map.start, goal));
        }
        world_free(&world);
    }
}

static void assert_row(const struct world *world, int row, const char *expected)
{
    char glyphs[GRID_MAX_SIDE + 1] = "";
    tile_map_glyph_row(&world->layers[0].map, row, glyphs);
    assert_string_equal(glyphs, expected);
}

static void small_islands_are_filled_but_not_the_largest_or_a_drawn_one(void **state)
{
    (void)state;
    struct world world =
        worlds_make("grid.shape=square algorithm=none join.min_island=9 layout=<..##..##.##");
    assert_row(&world, 1, "#...,,..,,.###");
    world_free(&world);

    world = worlds_make("seed=1 life.generations=0 life.fill=20%% join.min_island=999");
    const struct layer *layer = world.layers;
    struct tile drawn = {2, 2};
    while (plane_get(&layer->state.floor, drawn))
        drawn.col++;
    assert_true(layer->islands > 20);
    assert_true(plane_count(&layer->map.walkable) < plane_count(&layer->state.floor) / 2);
    struct error error = {0};
    assert_true(world_toggle(&world, 0, drawn, &(struct build_context){0}, &error));
    assert_int_equal(tile_map_get(&layer->map, drawn), TILE_FLOOR);
    world_free(&world);
}

static void without_joining_nothing_changes_and_the_start_moves_to_floor(void **state)
{
    (void)state;
    struct world world = worlds_make(
        "grid.shape=square algorithm=none join.method=none start=[5,1] layout=.#####...#..");
    assert_row(&world, 1, "#.#####...#..#");
    assert_tile_equal(world.layers[0].map.start, ((struct tile){7, 1}));
    assert_tile_equal(world.layers[0].map.exit, ((struct tile){9, 1}));
    world_free(&world);

    world = worlds_make("life.fill=0 join.method=none layers=2");
    assert_false(tile_exists(world.layers[1].map.start) || tile_exists(world.layers[1].map.exit));
    assert_true(layer_check_floor(&world.layers[1], &(struct error){0}));
    world_free(&world);
}

static void the_exit_is_the_first_of_the_farthest_tiles(void **state)
{
    (void)state;
    for (int trial = 0; trial < 180; trial++) {
        struct world world = worlds_make("seed=%d grid.shape=%s join.method=%s start=random", trial,
                                         shape_names[trial % 3], methods[trial / 3 % 3]);
        const struct tile_map *map = &world.layers[0].map;
        int *costs = oracle_costs(&world.grid, &map->walkable, map->start), most = 0;
        struct tile farthest = NO_TILE;
        PLANE_EACH(&map->walkable, tile) {
            int far = costs[grid_slot(&world.grid, tile)];
            if (trial / 3 % 3 == JOIN_ROUTE)
                far = tile_map_get(map, tile) == TILE_TUNNEL
                          ? 0
                          : grid_separation(&world.grid, map->start, tile);
            farthest = far > most ? tile : farthest;
            most = MAX(most, far);
        }
        assert_tile_equal(map->exit, farthest);
        free(costs);
        world_free(&world);
    }
}

static bool cancel_joining(void *context, const char *work, int64_t done, int64_t total)
{
    (void)context;
    assert_in_range(done, 0, total);
    return strcmp(work, "joining") != 0;
}

static void joining_a_large_map_can_be_cancelled_and_done_later(void **state)
{
    (void)state;
    struct build_context impatient = {.progress = &(struct progress){cancel_joining, NULL}};
    for (int method = JOIN_NEAREST; method <= JOIN_CENTROID; method++) {
        struct world world =
            worlds_make("seed=1 grid.width=700 grid.height=700 join.method=%s", methods[method]);
        struct world before = world_clone(&world);
        struct error error = {0};
        assert_false(world_seek(&world, 0, MOMENT_FINISHED, &impatient, &error));
        assert_true(error.cancelled && !layer_is_made(&world.layers[0]));
        assert_true(world_need(&world, 0, &(struct build_context){0}, &error));
        assert_true(worlds_same_cave(&world.layers[0], &before.layers[0]));
        world_free(&world);
        world_free(&before);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tunnels_form_the_shortest_tree),
        cmocka_unit_test(a_route_opens_the_fewest_walls),
        cmocka_unit_test(awkward_islands_become_one_cave),
        cmocka_unit_test(the_goal_can_be_reached_from_wherever_the_player_stands),
        cmocka_unit_test(small_islands_are_filled_but_not_the_largest_or_a_drawn_one),
        cmocka_unit_test(without_joining_nothing_changes_and_the_start_moves_to_floor),
        cmocka_unit_test(the_exit_is_the_first_of_the_farthest_tiles),
        cmocka_unit_test(joining_a_large_map_can_be_cancelled_and_done_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
