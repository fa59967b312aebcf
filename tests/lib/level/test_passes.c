/* Each pass does what its settings say, on every shape. */
#include <stdlib.h>

#include "level/walkthrough.h"
#include "support/solver.h"
#include "support/worlds.h"
#include "world/metrics.h"

enum { SEEDS = 30 };

static struct world make(int seed, const char *words)
{
    return worlds_make("seed=%d grid.shape=%s grid.width=79 grid.height=29 %s", seed,
                       shape_names[seed % 3], words);
}

static int measure(const struct world *world, enum metric metric)
{
    return (int)metrics_measure(world->layers, METRIC_BIT(metric)).values[metric];
}

static void automatic_loops_give_several_circuits(void **state)
{
    (void)state;
    int circuits = 0, none = 0, count = 10 * SEEDS;
    for (int seed = 0; seed < count; seed++) {
        struct world world = make(seed, "join.loops=auto");
        circuits += measure(&world, METRIC_CIRCUITS);
        none += measure(&world, METRIC_CIRCUITS) == 0;
        world_free(&world);
    }
    assert_true(circuits >= 4 * count);
    assert_true(none < count / 20);
}

static void the_landing_is_open(void **state)
{
    (void)state;
    for (int seed = 0; seed < SEEDS; seed++) {
        struct world world = make(seed, "join.landing=3 algorithm=maze");
        const struct tile_map *map = &world.layers[0].map;
        EACH_TILE(&world.grid, 1, tile)
            assert_true(oracle_distance(&world.grid, tile, map->start) > 3.01 ||
                        plane_get(&map->walkable, tile));
        world_free(&world);
    }
}

/* No two tiles that are away from the start and the exit can block the way between those. */
static void passages_of_width_three_have_no_pair_of_chokepoints(void **state)
{
    (void)state;
    for (int seed = 0; seed < 6; seed++) {
        struct world world =
            worlds_make("seed=%d grid.shape=%s join.width=3", seed, shape_names[seed % 3]);
        const struct grid *grid = &world.grid;
        struct tile_map *map = &world.layers[0].map;
        struct route route = visit_route(NULL, world.layers, map->start);
        for (int i = 4; i < route.count - 4; i++) {
            for (int way = 0; way < DIRECTIONS; way++) {
                struct plane open = plane_clone(&map->walkable);
                plane_put(&open, route.tiles[i], false);
                plane_put(&open, oracle_step(grid, route.tiles[i], (enum direction)way), false);
                assert_true(oracle_connected(grid, &open, map->start, map->exit));
                plane_free(&open);
            }
        }
        route_free(&route);
        world_free(&world);
    }
}

static void pools_cover_their_share_and_water_has_a_shore(void **state)
{
    (void)state;
    int floor = 0, covered = 0, bridges = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        struct world world = make(seed, "pools.cover=30% pools.kind=water");
        const struct tile_map *map = &world.layers[0].map;
        EACH_TILE(&world.grid, 1, tile) {
            enum tile_kind kind = tile_map_get(map, tile);
            floor += kind != TILE_WALL;
            covered += kind == TILE_WATER || kind == TILE_SHALLOWS || kind == TILE_BRIDGE;
            bridges += kind == TILE_BRIDGE;
            for (int way = 0; kind == TILE_WATER && way < DIRECTIONS; way++) {
                struct tile beside = oracle_step(&world.grid, tile, (enum direction)way);
                assert_true(!oracle_touch(&world.grid, tile, beside) ||
                            tile_map_get(map, beside) != TILE_FLOOR);
            }
        }
        world_free(&world);
    }
    assert_in_range(100 * covered / floor, 26, 34);
    assert_true(bridges > SEEDS);
}

static void the_biome_chooses_the_kind_of_pool(void **state)
{
    (void)state;
    static const struct {
        const char *biome;
        enum tile_kind kind;
    } cases[] = {{"lava", TILE_LAVA}, {"rock", TILE_CHASM}, {"moss", TILE_WATER}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct world world =
            worlds_make("seed=1 pools.cover=30%% regions.biomes=%s", cases[i].biome);
        for (enum tile_kind kind = TILE_WATER; kind <= TILE_CHASM; kind++)
            assert_int_equal(tile_map_count(&world.layers[0].map, kind) > 0, kind == cases[i].kind);
        world_free(&world);
    }
}

/* Returns how many pairs of walkable neighbours differ in their biome. */
static int count_borders(const struct layer *layer)
{
    int borders = 0;
    EACH_TILE(&layer->grid, 1, tile) {
        for (int way = 0; plane_get(&layer->map.walkable, tile) && way < DIRECTIONS; way++) {
            struct tile beside = oracle_step(&layer->grid, tile, (enum direction)way);
            borders += plane_get(&layer->map.walkable, beside) &&
                       layer_biome(layer, tile) != layer_biome(layer, beside);
        }
    }
    return borders;
}

static void biomes_that_follow_chambers_meet_at_necks(void **state)
{
    (void)state;
    int by_sites = 0, by_chambers = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        struct world sites = make(seed, ""), chambers = make(seed, "regions.follow=chambers");
        assert_true(plane_same(&sites.layers[0].map.walkable, &chambers.layers[0].map.walkable));
        by_sites += count_borders(sites.layers);
        by_chambers += count_borders(chambers.layers);
        world_free(&sites);
        world_free(&chambers);
    }
    assert_in_range(by_chambers, 1, by_sites * 2 / 3);
}

static void a_far_exit_is_in_the_farthest_third(void **state)
{
    (void)state;
    int short_of_farthest = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        struct world world = make(seed, "exit=far");
        const struct tile_map *map = &world.layers[0].map;
        int *costs = oracle_costs(&world.grid, &map->walkable, map->start), most = 0;
        EACH_TILE(&world.grid, 1, tile)
            most = MAX(most, costs[grid_slot(&world.grid, tile)]);
        assert_in_range(costs[grid_slot(&world.grid, map->exit)], most * 2 / 3, most);
        short_of_farthest += costs[grid_slot(&world.grid, map->exit)] < most;
        free(costs);
        world_free(&world);
    }
    assert_true(short_of_farthest > SEEDS / 2);
}

static bool is_on_route(const struct route *route, struct tile tile)
{
    for (int i = 0; i < route->count; i++)
        if (tile_same(route->tiles[i], tile))
            return true;
    return false;
}

static void keys_lie_off_the_direct_way(void **state)
{
    (void)state;
    int locks = 0, on_the_way = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        struct world world = make(seed, "locks.count=2 join.loops=auto");
        const struct tile_map *map = &world.layers[0].map;
        struct route direct = route_find(&world.grid, &map->walkable, map->start, map->exit);
        LIST_EACH(map->things, thing)
            on_the_way += thing->type == THING_KEY && is_on_route(&direct, thing->at);
        assert_true(measure(&world, METRIC_ROUTE) > direct.count);
        locks += measure(&world, METRIC_LOCKS);
        route_free(&direct);
        world_free(&world);
    }
    assert_true(on_the_way <= 1); /* A lock with two doors can leave two ways to the next key. */
    assert_in_range(locks, 2 * SEEDS - 3, 2 * SEEDS);
}

/* Whether a walk comes within five moves of a key's door before it takes the key. */
static bool passes_door_first(const struct layer *layer, const struct route *route,
                              const struct thing *key)
{
    for (int i = 0; i < route->count && !tile_same(route->tiles[i], key->at); i++) {
        LIST_EACH(layer->map.things, door) {
            if (door->type != THING_LOCK || thing_lock(door) != thing_lock(key) ||
                oracle_distance(&layer->grid, door->at, route->tiles[i]) > 7.1)
                continue;
            struct route way =
                route_find(&layer->grid, &layer->map.walkable, route->tiles[i], door->at);
            bool near = way.count <= 6;
            route_free(&way);
            if (near)
                return true;
        }
    }
    return false;
}

static void most_doors_are_met_before_their_keys(void **state)
{
    (void)state;
    int keys = 0, met = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        struct world world = make(seed, "algorithm=rooms start=random locks.count=2 join.loops=8");
        struct route route =
            walkthrough_find(&world.grid, &world.layers[0].map, world.layers[0].map.start, 0);
        LIST_EACH(world.layers[0].map.things, thing) {
            keys += thing->type == THING_KEY;
            met += thing->type == THING_KEY && passes_door_first(world.layers, &route, thing);
        }
        route_free(&route);
        world_free(&world);
    }
    assert_true(keys > SEEDS && 100 * met >= 70 * keys);
}

static int count_ways(const struct layer *layer, struct tile tile)
{
    int ways = 0;
    for (int way = 0; way < DIRECTIONS; way++) {
        struct tile beside = oracle_step(&layer->grid, tile, (enum direction)way);
        ways += oracle_touch(&layer->grid, tile, beside) && plane_get(&layer->map.walkable, beside);
    }
    return ways;
}

static void check_thing(const struct layer *layer, const struct thing *thing,
                        const struct route *route)
{
    int sides = layer->grid.facts->side_count;
    struct layer probe = *layer;
    probe.map.exit = thing->at;
    if (thing->glyph == 'r')
        assert_true(is_on_route(route, thing->at));
    if (thing->glyph == 'o')
        assert_int_equal(count_ways(layer, thing->at), sides);
    if (thing->glyph == 'n')
        assert_true(count_ways(layer, thing->at) <= sides / 2);
    if (thing->glyph == 'l')
        assert_false(solver_wins(&probe, layer->map.start, 0, ~0U));
    assert_true(solver_wins(&probe, layer->map.start, 0, 0));
    LIST_EACH(layer->map.things, other)
        if (thing->glyph == 'o' && other->glyph == 'o' && other != thing)
            assert_true(oracle_distance(&layer->grid, thing->at, other->at) > 5.99);
}

static void things_lie_where_they_are_told(void **state)
{
    (void)state;
    for (int seed = 0; seed < SEEDS; seed++) {
        struct world world = make(seed, "locks.count=1 require=[locks>=1] things=["
                                        "{name:~guard,glyph:~r,count:~2,where:~route},"
                                        "{name:~statue,glyph:~o,count:~4,where:~chamber,apart:~6},"
                                        "{name:~gold,glyph:~n,count:~2,where:~dead_end},"
                                        "{name:~chest,glyph:~l,where:~locked}]");
        struct route route = visit_route(NULL, world.layers, world.layers[0].map.start);
        int items = 0;
        LIST_EACH(world.layers[0].map.things, thing) {
            items += thing->type == THING_ITEM;
            check_thing(world.layers, thing, &route);
        }
        assert_int_equal(items, 9);
        route_free(&route);
        world_free(&world);
    }
}

static void things_and_pools_stay_put_as_the_rock_changes(void **state)
{
    (void)state;
    static const char words[] = "pools.cover=20% pools.kind=lava things=[{name:~gem,count:~10}]";
    int things = 0, kept_things = 0, lava = 0, kept_lava = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
        struct world before = make(seed, words), after = world_clone(&before);
        assert_true(world_seek(&after, 0, (struct moment){0, 5}, &(struct build_context){0},
                               &(struct error){0}));
        const struct tile_map *old = &before.layers[0].map, *new = &after.layers[0].map;
        LIST_EACH(old->things, thing)
            kept_things += things_at(&new->things, thing->at) != NULL;
        things += (int)old->things.count;
        lava += tile_map_count(old, TILE_LAVA);
        EACH_TILE(&before.grid, 1, tile)
            kept_lava +=
                tile_map_get(old, tile) == TILE_LAVA && tile_map_get(new, tile) == TILE_LAVA;
        world_free(&before);
        world_free(&after);
    }
    assert_true(kept_things > things * 8 / 10);
    assert_true(kept_lava > lava * 8 / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(automatic_loops_give_several_circuits),
        cmocka_unit_test(the_landing_is_open),
        cmocka_unit_test(passages_of_width_three_have_no_pair_of_chokepoints),
        cmocka_unit_test(pools_cover_their_share_and_water_has_a_shore),
        cmocka_unit_test(the_biome_chooses_the_kind_of_pool),
        cmocka_unit_test(biomes_that_follow_chambers_meet_at_necks),
        cmocka_unit_test(a_far_exit_is_in_the_farthest_third),
        cmocka_unit_test(keys_lie_off_the_direct_way),
        cmocka_unit_test(most_doors_are_met_before_their_keys),
        cmocka_unit_test(things_lie_where_they_are_told),
        cmocka_unit_test(things_and_pools_stay_put_as_the_rock_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
