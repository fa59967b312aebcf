/* The A* that can be watched, against the oracle's shortest paths. */
#include <stdlib.h>

#include "grid/astar.h"
#include "support/oracle.h"

/* Checks every tile against what A* promises at any step. `least` and `left` are the oracle's. */
static void check_sets(const struct astar *astar, const int *least, const int *left)
{
    const struct grid *grid = &astar->grid;
    uint32_t last_f = astar_cost(astar, astar->current) + astar_estimate(astar, astar->current);
    assert_int_equal(plane_count(&astar->open), astar->open_count);
    assert_int_equal(plane_count(&astar->closed), astar->closed_count);
    EACH_TILE(grid, 1, tile) {
        int index = grid_slot(grid, tile);
        uint32_t g = astar_cost(astar, tile), h = astar_estimate(astar, tile);
        assert_true(left[index] < 0 || h <= (uint32_t)left[index]);
        if (plane_get(&astar->closed, tile)) {
            assert_int_equal(g, least[index]);
            assert_true(g + h <= last_f);
            assert_false(plane_get(&astar->open, tile));
        } else if (plane_get(&astar->open, tile)) {
            assert_true(least[index] >= 0 && g >= (uint32_t)least[index] && g + h >= last_f);
        }
    }
}

static void every_step_agrees_with_the_shortest_paths(void **state)
{
    (void)state;
    struct rng rng = {17};
    int arrivals = 0, failures = 0;
    EACH_SHAPE(shape) {
        for (int trial = 0; trial < 40; trial++) {
            struct grid grid = oracle_random_grid(shape, 20, &rng);
            struct plane floor = oracle_random_plane(&grid, 50 + trial, &rng);
            struct tile from = grid_random_tile(&grid, &rng), goal = grid_random_tile(&grid, &rng);
            plane_put(&floor, from, true);
            plane_put(&floor, goal, true);
            int *least = oracle_costs(&grid, &floor, from),
                *left = oracle_costs(&grid, &floor, goal);
            int wanted = least[grid_slot(&grid, goal)];

            struct astar astar = astar_start(&grid, floor, from, goal);
            while (astar_expand(&astar))
                check_sets(&astar, least, left);
            assert_int_equal(astar_has_arrived(&astar), wanted >= 0);

            struct plane way = plane_make(&grid);
            int moves = astar_put_way(&astar, &way);
            assert_int_equal(plane_count(&way), moves + 1);
            if (wanted >= 0)
                PLANE_EACH(&way, tile)
                    assert_int_equal(least[grid_slot(&grid, tile)] + left[grid_slot(&grid, tile)],
                                     wanted);
            arrivals += wanted >= 0;
            failures += wanted < 0;
            plane_free(&way);
            astar_free(&astar);
            free(least);
            free(left);
        }
    }
    assert_true(arrivals > 20 && failures > 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_step_agrees_with_the_shortest_paths)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
