/* Levels with random settings keep every promise. HEXCAVE_SEEDS sets how many are tried. */
#include <stdlib.h>
#include <string.h>

#include "formats/preset.h"
#include "support/solver.h"
#include "support/worlds.h"
#include "world/metrics.h"

#define PICK(rng, words) (words)[rng_below(rng, COUNT_OF(words))]

static const char *const stages[] = {"life",  "life", "worms",        "walk",       "dla",
                                     "rooms", "maze", "[worms,life]", "[maze,dla]", "wolfram"};
static const char *const methods[] = {"nearest", "nearest", "centroid", "route"};
static const char *const exits[] = {"farthest", "far", "random"};
static const char *const loops[] = {"0", "auto", "auto", "30"};
static const char *const pools[] = {"biome", "water", "lava", "chasm"};
static const char *const places[] = {"anywhere", "chamber", "dead_end", "route", "locked"};
static const char *const vaults[] = {
    "[]",
    "[]",
    "[{name: cell, layout: \"###\\n#.+\\n###\", count: 2}]",
    "[{name: pond, layout: \"?..?\\n.~~.\\n?..?\", chance: 60%}]",
    "[{name: goal, layout: \"####\\n+.>#\\n####\"}]",
    "[{name: porch, layout: \"###\\n#<.\\n###\"}]",
    "[{name: hoard, layout: \"####\\n#..A\\n####\"}]",
    "[{name: safe, layout: \"####\\n#.Aa\\n####\"}]",
};

static struct config random_config(struct rng *rng, int seed)
{
    struct config config = {0};
    worlds_assign(&config, PRIORITY_PRESET, "seed=%d layers=%d", seed, 1 + (seed % 4 == 0));
    worlds_assign(&config, PRIORITY_PRESET, "grid.shape=%s", shape_names[rng_below(rng, 3)]);
    worlds_assign(&config, PRIORITY_PRESET, "grid.width=%d", 26 + rng_below(rng, 40));
    worlds_assign(&config, PRIORITY_PRESET, "grid.height=%d", 20 + rng_below(rng, 20));
    worlds_assign(&config, PRIORITY_PRESET, "algorithm=%s", PICK(rng, stages));
    worlds_assign(&config, PRIORITY_PRESET, "exit=%s", PICK(rng, exits));
    worlds_assign(&config, PRIORITY_PRESET, "start=%s", rng_below(rng, 2) ? "centre" : "random");
    worlds_assign(&config, PRIORITY_PRESET, "join.method=%s", PICK(rng, methods));
    worlds_assign(&config, PRIORITY_PRESET, "join.loops=%s", PICK(rng, loops));
    worlds_assign(&config, PRIORITY_PRESET, "join.width=%d", 1 + rng_below(rng, 5) / 2);
    worlds_assign(&config, PRIORITY_PRESET, "join.landing=%d", rng_below(rng, 4));
    worlds_assign(&config, PRIORITY_PRESET, "pools.cover=%d%%", 20 * rng_below(rng, 4));
    worlds_assign(&config, PRIORITY_PRESET, "pools.kind=%s", PICK(rng, pools));
    int locks = rng_below(rng, MAX_LOCKS + 1);
    worlds_assign(&config, PRIORITY_PRESET, "locks.count=%d", locks);
    worlds_assign(&config, PRIORITY_PRESET, "locks.side=%d join.wander=%s",
                  seed % 5 < 2 ? seed % 5 + 1 : 0, seed % 7 < 3 ? "on" : "off");
    worlds_assign(&config, PRIORITY_PRESET, "join.fork=%s", seed % 11 < 5 ? "on" : "off");
    worlds_assign(&config, PRIORITY_PRESET, "regions.follow=%s", seed % 3 ? "sites" : "chambers");
    worlds_assign(&config, PRIORITY_PRESET, "things=[{name:~gem,glyph:~x,count:~6,where:~%s}]",
                  locks ? PICK(rng, places) : "anywhere");
    bool planned = seed % 6 == 5; /* A plan leaves too little solid rock for most of the vaults. */
    if (planned)
        worlds_assign(&config, PRIORITY_PRESET, "algorithm=flow grid.width=64 flow.style=%s",
                      seed % 12 < 6 ? "cave" : "rooms");
    char *assignment =
        alloc_format("vaults=%s", planned ? vaults[seed % 24 == 5 ? 3 : 0] : PICK(rng, vaults));
    struct error error = {0};
    if (!preset_assign(&config, PRIORITY_PRESET, assignment, LOCATION_NAMED("test"), &error))
        fail_msg("%s", error.text);
    free(assignment);
    return config;
}

#define require(condition)                                                             \
    do {                                                                               \
        if (!(condition))                                                              \
            fail_msg("seed %s, layer %d: %s", layer->settings->seed, layer->index + 1, \
                     #condition);                                                      \
    } while (0)

/* Every key can be fetched, and only those of side locks can be left behind. */
static void check_locks(const struct layer *layer, int side_locks)
{
    const struct tile_map *map = &layer->map;
    unsigned keys;
    int optional = 0;
    require(solver_always_wins(layer, &keys));
    require(keys == things_locks(&map->things, THING_LOCK));
    LIST_EACH(map->things, thing) {
        require(plane_get(&map->walkable, thing->at));
        require(!tile_same(thing->at, map->start) && !tile_same(thing->at, map->exit));
        require(thing->type != THING_LOCK || tile_map_get(map, thing->at) == TILE_DOOR);
        if (thing->type == THING_KEY && !map->vaults.count && !layer->state.graph)
            optional += solver_wins(layer, map->start, 0, 1U << thing_lock(thing));
    }
    require(optional <= side_locks);
}

/* A door that hexcave placed has two ways out, which face each other and lead onto ground. */
static void check_doors(const struct layer *layer)
{
    const struct tile_map *map = &layer->map;
    struct plane drawn = tile_map_vault_tiles(map, NULL);
    EACH_TILE(&layer->grid, 1, tile) {
        if (tile_map_get(map, tile) != TILE_DOOR || plane_get(&drawn, tile))
            continue;
        int walls = 0;
        bool leads_through = false;
        for (int way = 0; way < DIRECTIONS; way++) {
            struct tile ahead = oracle_step(&layer->grid, tile, (enum direction)way);
            struct tile behind = oracle_step(&layer->grid, tile, (enum direction)((way + 4) % 8));
            if (!oracle_touch(&layer->grid, tile, ahead))
                continue;
            walls += tile_map_is_wall(map, ahead);
            leads_through |= plane_get(&map->walkable, ahead) && plane_get(&map->walkable, behind);
            require(tile_map_get(map, ahead) != TILE_DOOR);
            require(tile_map_is_wall(map, ahead) || plane_get(&map->walkable, ahead));
        }
        require(leads_through && walls >= 2);
    }
    plane_free(&drawn);
}

/* The route is one that a player can walk, picking up the keys as they go. */
static void check_route(const struct layer *layer)
{
    struct route route = visit_route(NULL, layer, layer->map.start);
    require(route.count > 1 && tile_same(route.tiles[route.count - 1], layer->map.exit));
    unsigned keys = 0;
    for (int i = 1; i < route.count; i++) {
        const struct thing *thing = things_at(&layer->map.things, route.tiles[i]);
        require(oracle_distance(&layer->grid, route.tiles[i - 1], route.tiles[i]) < 1.5);
        require(plane_get(&layer->map.walkable, route.tiles[i]));
        require(i == route.count - 1 || !tile_same(route.tiles[i], layer->map.exit));
        require(!thing || thing->type != THING_LOCK || keys >> thing_lock(thing) & 1);
        keys |= thing && thing->type == THING_KEY ? 1U << thing_lock(thing) : 0;
    }
    route_free(&route);
}

static void check_layer(const struct layer *layer, int side_locks)
{
    const struct tile_map *map = &layer->map;
    const struct join_params *join = settings_join(layer->settings);
    check_locks(layer, side_locks);
    check_doors(layer);
    check_route(layer);
    if (join->method != JOIN_ROUTE)
        require(oracle_count_islands(&layer->grid, &map->walkable) == 1);
    if (layer->index > 0)
        require(tile_same(map->start, layer[-1].map.exit));
    if (join->width > 1 && !map->vaults.count && !layer->state.graph &&
        !tile_map_count(map, TILE_DOOR))
        require(metrics_measure(layer, METRICS_ALL).values[METRIC_CHOKEPOINTS] == 0);
}

/* Returns how many locks the world of a seed has. */
static int check_world(int seed)
{
    struct rng rng = {(uint64_t)seed};
    struct config config = random_config(&rng, seed);
    struct world world;
    struct error error = {0};
    if (!world_make(&world, &config, &error) ||
        !world_need(&world, world.layer_count - 1, &(struct build_context){0}, &error))
        fail_msg("seed %d: %s", seed, error.text);
    int locks = 0;
    for (int i = 0; i < world.layer_count; i++) {
        check_layer(&world.layers[i], seed % 5 < 2 ? seed % 5 + 1 : 0);
        locks += __builtin_popcount(things_locks(&world.layers[i].map.things, THING_LOCK));
    }
    world_free(&world);
    config_free(&config);
    return locks;
}

static void a_solver_wins_every_world(void **state)
{
    (void)state;
    int count = worlds_seed_count(300), locks = 0;
    for (int seed = 0; seed < count; seed++)
        locks += check_world(seed);
    assert_true(locks > count);
}

/* On these seeds, the best barrier for a new lock would leave some key behind a shut door. */
static void new_locks_do_not_spoil_those_of_a_plan_or_a_vault(void **state)
{
    (void)state;
    static const int seeds[] = {11041, 17651, 21317, 32747, 32783, 44459, 91814};
    for (int i = 0; i < COUNT_OF(seeds); i++)
        assert_true(check_world(seeds[i]) >= 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solver_wins_every_world),
        cmocka_unit_test(new_locks_do_not_spoil_those_of_a_plan_or_a_vault)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
