/* Islands, distances, routes and regions, each against a slow and obvious twin. */
#include <math.h>
#include <stdlib.h>

#include "algorithms/algorithm.h"
#include "base/alloc.h"
#include "grid/islands.h"
#include "grid/route.h"
#include "grid/voronoi.h"
#include "support/oracle.h"

/* Some are a few rows that cross several words and vectors. */
static struct grid some_grid(enum shape shape, int trial, struct rng *rng)
{
    static const int widths[] = {64, 65, 66, 129, 256, 257, 600};
    if (trial % 5 == 0)
        return grid_make(shape, widths[trial / 5 % COUNT_OF(widths)], 5 + rng_below(rng, 8));
    return oracle_random_grid(shape, 40, rng);
}

static void islands_are_those_of_a_flood_fill(void **state)
{
    (void)state;
    struct rng rng = {1};
    EACH_SHAPE(shape) {
        for (int trial = 0; trial <= 200; trial++) {
            struct grid grid = some_grid(shape, trial, &rng);
            struct plane floor = oracle_random_plane(&grid, trial / 2, &rng);
            oracle_use_simd(trial % ORACLE_SIMD_LEVELS);
            struct islands islands = islands_find(&grid, &floor);
            int count = 0, *expected = oracle_islands(&grid, &floor, &count);
            assert_int_equal(islands.count, count);
            EACH_TILE(&grid, 0, tile) {
                int island = expected[grid_slot(&grid, tile)];
                assert_int_equal(islands_at(&islands, tile), island);
                if (island >= 0)
                    islands.sizes[island]--;
            }
            for (int island = 0; island < count; island++)
                assert_int_equal(islands.sizes[island], 0);
            free(expected);
            islands_free(&islands);
            plane_free(&floor);
        }
    }
}

static void assert_islands_current(const struct grid *grid, const struct plane *floor,
                                   const struct islands *islands)
{
    struct islands found = islands_find(grid, floor);
    assert_int_equal(islands->count, found.count);
    assert_memory_equal(islands->sizes, found.sizes, (size_t)found.count * sizeof(int));
    assert_memory_equal(islands->row_starts, found.row_starts,
                        (size_t)(grid->height + 1) * sizeof(int));
    assert_memory_equal(islands->spans, found.spans,
                        (size_t)found.row_starts[grid->height] * sizeof *found.spans);
    islands_free(&found);
}

static void islands_keep_up_with_changes(void **state)
{
    (void)state;
    struct rng rng = {1};
    EACH_SHAPE(shape) {
        for (int trial = 0; trial < 80; trial++) {
            struct grid grid = oracle_random_grid(shape, 20, &rng);
            struct plane floor = oracle_random_plane(&grid, trial, &rng);
            struct islands islands = islands_find(&grid, &floor);

            bool *chosen = alloc_array((size_t)islands.count, sizeof *chosen);
            for (int island = 0; island < islands.count; island++)
                chosen[island] = rng_below(&rng, 3) == 0;
            islands_put(&islands, &grid, chosen, &floor, false);
            islands_drop(&islands, &grid, chosen);
            assert_islands_current(&grid, &floor, &islands);

            for (int i = 0; i < 20; i++) {
                struct tile tile = grid_random_tile(&grid, &rng);
                if (!plane_get(&floor, tile))
                    islands_add_tile(&islands, &grid, tile);
                plane_put(&floor, tile, true);
                assert_islands_current(&grid, &floor, &islands);
            }
            free(chosen);
            islands_free(&islands);
            plane_free(&floor);
        }
    }
}

/* Walks it by the rules, and frees it. -1 if it is empty. */
static int cost_of(const struct grid *grid, const struct plane *floor, struct route route,
                   struct tile from, struct tile to)
{
    int total = route.count ? 0 : -1;
    for (int i = 1; i < route.count; i++) {
        int cost = 0;
        for (enum direction way = NORTH; way <= NORTH_WEST; way++)
            if (tile_same(oracle_step(grid, route.tiles[i - 1], way), route.tiles[i]))
                cost = oracle_move_cost(grid, floor, route.tiles[i - 1], way);
        assert_true(cost > 0);
        total += cost;
    }
    if (route.count) {
        assert_tile_equal(route.tiles[0], from);
        assert_tile_equal(route.tiles[route.count - 1], to);
    }
    route_free(&route);
    return total;
}

static void check_distances(const struct grid *grid, const struct plane *floor, struct tile from,
                            struct rng *rng)
{
    int *expected = oracle_costs(grid, floor, from);
    struct distances distances = distances_measure(grid, floor, from);
    struct tile farthest = from;
    EACH_TILE(grid, 0, tile) {
        int cost = expected[grid_slot(grid, tile)];
        assert_int_equal(distances.costs[grid_slot(grid, tile)], (uint32_t)cost);
        farthest = cost > expected[grid_slot(grid, farthest)] ? tile : farthest;
    }
    assert_tile_equal(distances_farthest(grid, floor, from), farthest);
    assert_tile_equal(distances.farthest, farthest);

    for (int trial = 0; trial < 10; trial++) {
        struct tile to = trial ? grid_random_tile(grid, rng) : farthest;
        int cost = expected[grid_slot(grid, to)];
        assert_int_equal(cost_of(grid, floor, route_find(grid, floor, from, to), from, to), cost);
        assert_int_equal(cost_of(grid, floor, route_descend(grid, floor, &distances, to), to, from),
                         cost);
    }
    distances_free(&distances);
    free(expected);
}

static void distances_and_routes_are_those_of_dijkstra(void **state)
{
    (void)state;
    struct rng rng = {2};
    EACH_SHAPE(shape) {
        for (int trial = 0; trial <= 240; trial++) {
            struct grid grid = some_grid(shape, trial, &rng);
            struct plane floor = oracle_random_plane(&grid, 40 + trial / 4, &rng);
            struct tile from = grid_random_tile(&grid, &rng);
            plane_put(&floor, from, true);
            oracle_use_simd(trial % ORACLE_SIMD_LEVELS);
            check_distances(&grid, &floor, from, &rng);
            assert_int_equal(route_find(&grid, &floor, from, NO_TILE).count, 0);
            plane_free(&floor);
        }
    }
}

static void moves_without_walls_are_the_fewest(void **state)
{
    (void)state;
    EACH_SHAPE(shape) {
        struct grid grid = grid_make(shape, 14, 13);
        struct plane floor = oracle_random_plane(&grid, 100, &(struct rng){0});
        EACH_TILE(&grid, 1, tile) {
            struct route route = route_find(&grid, &floor, (struct tile){4, 7}, tile);
            assert_int_equal(grid_moves(&grid, (struct tile){4, 7}, tile), route.count - 1);
            route_free(&route);
        }
        plane_free(&floor);
    }
}

static int nearest_value(const struct grid *grid, const struct voronoi_site *sites, int count,
                         struct tile tile)
{
    const struct voronoi_site *best = sites;
    for (const struct voronoi_site *site = sites; site < sites + count; site++) {
        int gain =
            grid_separation(grid, tile, best->tile) - grid_separation(grid, tile, site->tile);
        bool first = tile_same(site->tile, best->tile) ? site->value < best->value
                                                       : tile_before(site->tile, best->tile);
        best = gain > 0 || (gain == 0 && first) ? site : best;
    }
    return best->value;
}

static void each_tile_takes_the_nearest_site(void **state)
{
    (void)state;
    struct rng rng = {3};
    EACH_SHAPE(shape) {
        for (int trial = 0; trial < 60; trial++) {
            struct grid grid = oracle_random_grid(shape, trial % 3 ? 20 : 120, &rng);
            if (trial < 4)
                grid = trial % 2 ? grid_make(shape, 4096, 5) : grid_make(shape, 5, 4096);
            struct voronoi_site sites[100] = {0};
            int count = 1 + rng_below(&rng, trial % 2 ? 5 : COUNT_OF(sites));
            for (int i = 0; i < count; i++)
                sites[i] = (struct voronoi_site){grid_random_tile(&grid, &rng), (uint8_t)(i * 37)};

            uint8_t *values = alloc_zeroed(grid_slots(&grid), 1);
            voronoi_fill(&grid, sites, count, values);
            EACH_TILE(&grid, 0, tile)
                assert_int_equal(values[grid_slot(&grid, tile)],
                                 nearest_value(&grid, sites, count, tile));
            free(values);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(islands_are_those_of_a_flood_fill),
        cmocka_unit_test(islands_keep_up_with_changes),
        cmocka_unit_test(distances_and_routes_are_those_of_dijkstra),
        cmocka_unit_test(moves_without_walls_are_the_fewest),
        cmocka_unit_test(each_tile_takes_the_nearest_site),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
