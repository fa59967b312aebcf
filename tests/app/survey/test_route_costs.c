/* Routes over kinds that cost more to cross, against a search that relaxes every move in turn. */
#include <stdlib.h>
#include <string.h>

#include "level/walkthrough.h"
#include "support/worlds.h"
#include "world/metrics.h"

enum { WIDTH = 24, HEIGHT = 16 };

/* Returns what a move costs, or 0 if it cannot be made. A corner move needs both its flanks. */
static int64_t cost_of_move(const struct layer *layer, struct tile from, int way)
{
    const struct grid *grid = &layer->grid;
    struct tile to = grid_side(grid, from, way);
    bool corner = way >= grid->facts->side_count;
    if (!plane_get(&layer->map.walkable, to) ||
        (corner && !(plane_get(&layer->map.walkable, (struct tile){from.col, to.row}) &&
                     plane_get(&layer->map.walkable, (struct tile){to.col, from.row}))))
        return 0;
    return (int64_t)tile_map_kind(&layer->map, to)->cost * (corner ? COST_CORNER : COST_SIDE);
}

static int64_t least_cost(const struct layer *layer)
{
    int64_t costs[HEIGHT][WIDTH] = {0};
    EACH_TILE(&layer->grid, 0, tile)
        costs[tile.row][tile.col] = tile_same(tile, layer->map.start) ? 0 : INT32_MAX;
    for (bool changed = true; changed;) {
        changed = false;
        EACH_TILE(&layer->grid, 1, tile) {
            for (int way = 0; way < layer->grid.facts->neighbour_count; way++) {
                struct tile to = grid_side(&layer->grid, tile, way);
                int64_t move = cost_of_move(layer, tile, way),
                        sum = costs[tile.row][tile.col] + move;
                if (move && sum < costs[to.row][to.col]) {
                    costs[to.row][to.col] = sum;
                    changed = true;
                }
            }
        }
    }
    return costs[layer->map.exit.row][layer->map.exit.col];
}

static int64_t cost_of_route(const struct layer *layer, const struct route *route)
{
    int64_t sum = 0;
    for (int i = 1; i < route->count; i++) {
        int way = 0;
        while (!tile_same(grid_side(&layer->grid, route->tiles[i - 1], way), route->tiles[i]))
            assert_true(++way < layer->grid.facts->neighbour_count);
        assert_true(cost_of_move(layer, route->tiles[i - 1], way) > 0);
        sum += cost_of_move(layer, route->tiles[i - 1], way);
    }
    return sum;
}

static void the_route_is_a_cheapest_one(void **state)
{
    (void)state;
    int detours = 0, count = worlds_seed_count(150);
    for (int seed = 0; seed < count; seed++) {
        struct world world = worlds_make(
            "seed=%d layers=1 grid.shape=%s grid.width=%d grid.height=%d life.fill=62%% "
            "tiles={mud:~{glyph:~_,cost:~%d},ice:~{glyph:~';',cost:~2}} algorithm=[life,rewrite] "
            "rewrite.rules=[{each:~'.->_',chance:~30%%},{each:~'.->;',chance:~30%%}]",
            seed, shape_names[seed % 3], WIDTH, HEIGHT, seed % 5 ? 3 + seed % 7 : MAX_COST);
        const struct layer *layer = &world.layers[0];
        const struct tile_map *map = &layer->map;
        struct route route = walkthrough_find(&layer->grid, map, map->start, 0);
        struct route shortest = route_find(&layer->grid, &map->walkable, map->start, map->exit);
        assert_true(tile_same(route.tiles[0], map->start) &&
                    tile_same(route.tiles[route.count - 1], map->exit));
        assert_int_equal(cost_of_route(layer, &route), least_cost(layer));
        assert_int_equal(metrics_measure(layer, METRICS_ALL).values[METRIC_ROUTE], route.count - 1);
        detours += route.count > shortest.count;
        route_free(&route);
        route_free(&shortest);
        world_free(&world);
    }
    assert_true(detours > count / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_route_is_a_cheapest_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
