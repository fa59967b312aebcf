/*
 * The graph that is read back from the finished tiles equals the plan, whatever the passes add.
 * HEXCAVE_SEEDS sets how many random plans are tried.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "algorithms/flow/flow.h"
#include "base/sink.h"
#include "formats/preset.h"
#include "support/shell.h"
#include "support/solver.h"
#include "support/worlds.h"

enum { MOST_PATHS = 7, NONE = -1, MOST_ROOMS = 400 };

/* A path as this test writes it. An end's room is from 0, or NONE for any. */
struct wish {
    int rooms, from, from_room, to, to_room, key;
    enum link_kind enter, leave;
};

struct wishes {
    int count, exit;
    struct wish paths[MOST_PATHS];
};

#define require(condition)                                              \
    do {                                                                \
        if (!(condition))                                               \
            fail_msg("seed %s: %s", layer->settings->seed, #condition); \
    } while (0)

/* Reading the tiles */

static int room_at(const struct layer *layer, struct tile tile)
{
    return plane_get(&layer->map.walkable, tile)
               ? graph_room_at(layer->state.graph, &layer->grid, tile)
               : NO_ROOM;
}

static enum link_kind kind_of_tile(const struct layer *layer, struct tile tile)
{
    const struct thing *thing = things_at(&layer->map.things, tile);
    enum tile_kind kind = tile_map_get(&layer->map, tile);
    if (thing && thing->type == THING_LOCK)
        return LINK_LOCK;
    return kind == TILE_DOOR ? LINK_DOOR : kind == TILE_SECRET ? LINK_SECRET : LINK_OPEN;
}

/* For each pair of rooms, a bit for each kind of link by which their tiles touch. */
static uint8_t touching[MOST_ROOMS][MOST_ROOMS];

static void read_links(const struct layer *layer)
{
    memset(touching, 0, sizeof touching);
    EACH_TILE(&layer->grid, 1, tile) {
        require(!plane_get(&layer->map.walkable, tile) || room_at(layer, tile) != NO_ROOM);
        for (int way = 0; room_at(layer, tile) != NO_ROOM && way < DIRECTIONS; way++) {
            struct tile next = oracle_step(&layer->grid, tile, (enum direction)way);
            if (oracle_move_cost(&layer->grid, &layer->map.walkable, tile, (enum direction)way) &&
                room_at(layer, next) != room_at(layer, tile))
                touching[room_at(layer, tile)][room_at(layer, next)] |=
                    (uint8_t)(1 << MAX(kind_of_tile(layer, tile), kind_of_tile(layer, next)));
        }
    }
}

static struct tile key_of(const struct layer *layer, struct tile door)
{
    const struct thing *lock = things_at(&layer->map.things, door);
    LIST_EACH(layer->map.things, thing)
        if (lock && thing->type == THING_KEY && thing->glyph - 'a' == lock->glyph - 'A')
            return thing->at;
    return NO_TILE;
}

static bool lies_between(const struct layer *layer, struct tile tile, const int rooms[2])
{
    int found = 0;
    for (int way = 0; way < DIRECTIONS; way++) {
        int room = room_at(layer, oracle_step(&layer->grid, tile, (enum direction)way));
        found |= (room == rooms[0]) | (room == rooms[1]) << 1;
    }
    return found == 3;
}

/* A room leads to each of its links, and two rooms touch only as the graph says. */
static void check_tiles(const struct layer *layer)
{
    const struct graph *graph = layer->state.graph;
    require(graph && graph->rooms.count <= MOST_ROOMS);
    read_links(layer);
    for (size_t i = 0; i < graph->links.count; i++) {
        const struct room_link *link = &graph->links.items[i];
        enum link_kind kind = link->kind == LINK_GATE ? LINK_LOCK : link->kind;
        require(touching[link->rooms[0]][link->rooms[1]] == (kind == LINK_VIEW ? 0 : 1 << kind));
        require(lies_between(layer, link->at, link->rooms));
        require(kind != LINK_VIEW || tile_map_get(&layer->map, link->at) == TILE_CHASM);
        require(tile_same(key_of(layer, link->at), link->key));
        touching[link->rooms[0]][link->rooms[1]] = touching[link->rooms[1]][link->rooms[0]] = 0;
    }
    for (int room = 0; room < (int)graph->rooms.count; room++) {
        struct plane tiles = plane_make(&layer->grid);
        EACH_TILE(&layer->grid, 1, tile)
            plane_put(&tiles, tile, room_at(layer, tile) == room);
        for (size_t i = 0; i < graph->links.count; i++) {
            const struct room_link *link = &graph->links.items[i];
            if (link->kind == LINK_VIEW || (link->rooms[0] != room && link->rooms[1] != room))
                continue;
            plane_put(&tiles, link->at, true);
            require(
                oracle_connected(&layer->grid, &tiles, graph->rooms.items[room].centre, link->at));
        }
        plane_free(&tiles);
        for (size_t other = 0; other < graph->rooms.count; other++)
            require(!touching[room][other]);
    }
    unsigned keys;
    require(room_at(layer, layer->map.start) == 0);
    require(solver_always_wins(layer, &keys));
    require(keys == things_locks(&layer->map.things, THING_LOCK));
}

/* Comparing the graph with the paths */

static int room_of_path(const struct wishes *wishes, int path, int room)
{
    for (int i = 0; i < path; i++)
        room += wishes->paths[i].rooms;
    return room;
}

static int last_of_path(const struct wishes *wishes, int path)
{
    return room_of_path(wishes, path, wishes->paths[path].rooms - 1);
}

static bool is_end(const struct wishes *wishes, int room, int path, int index)
{
    int first = room_of_path(wishes, path, 0);
    return index == NONE ? room >= first && room <= last_of_path(wishes, path)
                         : room == first + index;
}

/* Checks link `n` of a path, where 0 is the way in and `rooms` the way out. */
static void check_link(const struct layer *layer, const struct wishes *wishes, int path, int n,
                       const struct room_link *link)
{
    const struct wish *wish = &wishes->paths[path];
    bool entering = n == 0 && (wish->rooms || wish->enter);
    require(n == 0 ? is_end(wishes, link->rooms[0], wish->from, wish->from_room)
                   : link->rooms[0] == room_of_path(wishes, path, n - 1));
    require(n == wish->rooms ? is_end(wishes, link->rooms[1], wish->to, wish->to_room)
                             : link->rooms[1] == room_of_path(wishes, path, n));
    require(link->kind == (entering ? wish->enter : n == wish->rooms ? wish->leave : LINK_OPEN));
    if (link->kind == LINK_LOCK)
        require(room_at(layer, link->key) == last_of_path(wishes, wish->key));
    if (link->kind == LINK_GATE)
        require(room_at(layer, link->key) == link->rooms[entering] &&
                oracle_touch(&layer->grid, link->key, link->at));
}

static void check_paths(const struct layer *layer, const struct wishes *wishes)
{
    const struct graph *graph = layer->state.graph;
    size_t links = 0;
    require((int)graph->rooms.count == room_of_path(wishes, wishes->count, 0));
    for (int path = 0; path < wishes->count; path++) {
        const struct wish *wish = &wishes->paths[path];
        for (int room = 0; room < wish->rooms; room++)
            require(graph->rooms.items[room_of_path(wishes, path, room)].path[1] == '0' + path);
        for (int n = path == 0; n < wish->rooms + (wish->to != NONE); n++) {
            require(links < graph->links.count);
            check_link(layer, wishes, path, n, &graph->links.items[links++]);
        }
    }
    require(links == graph->links.count);
    require(room_at(layer, layer->map.exit) == last_of_path(wishes, wishes->exit));
}

/* Random plans */

static int pick_path_with_rooms(const struct wishes *wishes, int before, struct rng *rng)
{
    int path = rng_below(rng, before);
    return wishes->paths[path].rooms ? path : 0;
}

static struct wish random_wish(const struct wishes *wishes, int index, struct rng *rng)
{
    static const enum link_kind entries[] = {LINK_OPEN, LINK_OPEN, LINK_DOOR, LINK_LOCK,
                                             LINK_SECRET};
    struct wish wish = {rng_between(rng, 1, 4), pick_path_with_rooms(wishes, index, rng),
                        .to = NONE};
    wish.from_room = rng_between(rng, NONE, wishes->paths[wish.from].rooms - 1);
    wish.key = pick_path_with_rooms(wishes, index, rng);
    wish.enter = entries[rng_below(rng, COUNT_OF(entries))];
    if (rng_below(rng, 2))
        return wish;
    wish.to = pick_path_with_rooms(wishes, index, rng);
    wish.to_room = rng_between(rng, NONE, wishes->paths[wish.to].rooms - 1);
    wish.leave = (enum link_kind)rng_below(rng, LINK_VIEW + 1);
    wish.rooms += wish.to == wish.from;
    if (!rng_below(rng, 5) && wish.to == wish.from && wishes->paths[wish.to].rooms > 2)
        return (struct wish){
            0,        wish.from,          0, wish.to, wishes->paths[wish.to].rooms - 1,
            wish.key, .leave = wish.leave};
    if (!rng_below(rng, 5)) { /* It is entered from its far end. */
        wish.leave = wish.enter;
        wish.enter = rng_below(rng, 2) ? LINK_GATE : LINK_VIEW;
    }
    return wish;
}

static void write_end(struct sink *text, const char *key, int path, int room)
{
    if (path != NONE)
        sink_format(text, room == NONE ? ", %s: p%d" : ", %s: p%d.%d", key, path, room + 1);
}

static char *write_paths(const struct wishes *wishes, struct rng *rng)
{
    static const char *const styles[] = {"auto", "auto", "auto", "cave", "rooms"};
    struct sink text = {0};
    sink_format(&text, "flow.paths=[");
    for (int i = 0; i < wishes->count; i++) {
        const struct wish *wish = &wishes->paths[i];
        sink_format(&text, "{name: p%d, rooms: %d, style: %s", i, wish->rooms,
                    styles[rng_below(rng, COUNT_OF(styles))]);
        write_end(&text, "from", wish->from, wish->from_room);
        write_end(&text, "to", wish->to, wish->to_room);
        sink_format(&text, ", enter: %s, leave: %s", link_kind_names[wish->enter],
                    link_kind_names[wish->leave]);
        if (wish->enter == LINK_LOCK || wish->leave == LINK_LOCK)
            sink_format(&text, ", key: p%d", wish->key);
        if (!rng_below(rng, 8))
            sink_format(&text, ", size: %d", rng_between(rng, 3, 11));
        sink_format(&text, ", exit: %s},", i == wishes->exit ? "true" : "false");
    }
    sink_format(&text, "]");
    return sink_take_text(&text);
}

static struct config random_passes(int seed, struct rng *rng)
{
    struct config config = {0};
    worlds_assign(&config, PRIORITY_PRESET,
                  "seed=%d algorithm=flow start=random grid.shape=%s flow.style=%s", seed,
                  shape_names[seed % 3], seed / 3 % 2 ? "cave" : "rooms");
    worlds_assign(&config, PRIORITY_PRESET, "grid.width=%d", rng_between(rng, 44, 80));
    worlds_assign(&config, PRIORITY_PRESET, "grid.height=%d", rng_between(rng, 34, 50));
    if (rng_below(rng, 2))
        worlds_assign(&config, PRIORITY_PRESET, "pools.cover=%d%%", rng_between(rng, 5, 50));
    if (rng_below(rng, 2))
        worlds_assign(&config, PRIORITY_PRESET, "join.loops=30 join.landing=4 join.width=%d",
                      rng_between(rng, 1, 3));
    return config;
}

static bool make_world(struct world *world, const struct config *config, struct error *error)
{
    *world = (struct world){0};
    return world_make(world, config, error) &&
           world_need(world, 0, &(struct build_context){0}, error);
}

/* Some random plans cannot be drawn flat, or hide the exit behind a secret. They must say so. */
static void the_tiles_equal_a_random_plan(void **state)
{
    (void)state;
    int wanted = worlds_seed_count(60), seed = 0;
    for (int made = 0; made < wanted; seed++) {
        struct rng rng = {(uint64_t)seed};
        struct config config = random_passes(seed, &rng);
        struct wishes wishes = {rng_between(&rng, 1, MOST_PATHS),
                                .paths = {{.from = NONE, .to = NONE}}};
        wishes.paths[0].rooms = rng_between(&rng, 2, 6);
        for (int i = 1; i < wishes.count; i++)
            wishes.paths[i] = random_wish(&wishes, i, &rng);
        wishes.exit = pick_path_with_rooms(&wishes, wishes.count, &rng);
        char *paths = write_paths(&wishes, &rng);
        struct error error = {0};
        struct world world;
        assert_true(preset_assign(&config, PRIORITY_PRESET, paths, LOCATION_NAMED("test"), &error));
        if (make_world(&world, &config, &error)) {
            check_tiles(world.layers);
            check_paths(world.layers, &wishes);
            made++;
        } else {
            assert_contains(error.text, "the path p");
        }
        world_free(&world);
        config_free(&config);
        free(paths);
    }
    print_message("%d of %d plans were made\n", wanted, seed);
    assert_true(5 * wanted > 4 * seed - 40);
}

static void every_cycle_fits_a_window_and_can_be_won(void **state)
{
    (void)state;
    int cycles = 0;
    while (cycle_names[cycles])
        cycles++;
    assert_true(cycles >= 8);
    for (int seed = 0; seed < worlds_seed_count(6 * (cycles + 1)); seed++) {
        struct rng rng = {(uint64_t)seed};
        struct config config = random_passes(seed, &rng);
        const char *name = cycle_names[seed / 6 % (cycles + 1)];
        if (name)
            worlds_assign(&config, PRIORITY_PRESET, "flow.paths=%s grid.width=39 grid.height=21",
                          name);
        struct world world = worlds_from_config(&config);
        const struct graph *graph = world.layers[0].state.graph;
        check_tiles(world.layers);
        assert_true(graph->links.count >= graph->rooms.count); /* It has a loop. */
        assert_string_equal(
            graph->rooms.items[room_at(world.layers, world.layers[0].map.exit)].path, "goal");
        assert_int_equal(world.layers[0].notes.count, 0);
        world_free(&world);
        config_free(&config);
    }
}

static void a_path_ends_in_its_vault(void **state)
{
    (void)state;
    for (int seed = 0; seed < worlds_seed_count(12); seed++) {
        struct rng rng = {(uint64_t)seed};
        struct config config = random_passes(seed, &rng);
        worlds_assign(
            &config, PRIORITY_PRESET,
            "drawings={den:~{legend:~{W:~boss},~layout:~['######','#.W.>#','......','######']}} "
            "flow.paths=[{name:~main,rooms:~3},{name:~lair,from:~main.last,enter:~lock,vault:~den,"
            "exit:~true}]");
        struct world world = worlds_from_config(&config);
        const struct tile_map *map = &world.layers[0].map;
        struct plane den = tile_map_vault_tiles(map, "den");
        check_tiles(world.layers);
        assert_int_equal(plane_count(&den), 24);
        assert_true(plane_get(&den, map->exit));
        assert_int_equal(map->things.count, 3);
        LIST_EACH(map->things, thing)
            assert_int_equal(plane_get(&den, thing->at), thing->type == THING_ITEM);
        assert_false(solver_wins(world.layers, map->start, 0, ALL_KEYS));
        plane_free(&den);
        world_free(&world);
        config_free(&config);
    }
}

static void a_path_has_its_biome_and_numbers_that_vary(void **state)
{
    (void)state;
    struct world world =
        worlds_make("seed=1 layers=2 algorithm=flow regions.biomes=rock "
                    "flow.paths=[{name:~main,rooms:~{from:~2,"
                    "to:~4}},{name:~glacier,from:~main.last,biome:~ice,size:~4..6}]");
    for (const struct layer *layer = world.layers; layer < world.layers + 2; layer++) {
        assert_int_equal(layer->state.graph->rooms.count, 3 + 2 * layer->index);
        LIST_EACH(layer->state.graph->rooms, room)
            assert_int_equal(layer_biome(layer, room->centre),
                             *room->path == 'g' ? BIOME_ICE : BIOME_ROCK);
    }
    world_free(&world);
}

static void a_small_plan_makes_room_for_a_vault(void **state)
{
    (void)state;
    for (int seed = 0; seed < worlds_seed_count(20); seed++) {
        struct world world = worlds_make("seed=%d algorithm=flow grid.width=26 grid.height=10 "
                                         "vaults=[{layout:~['#####','#...#','#...#','##+##']}]",
                                         seed);
        const struct layer *layer = world.layers;
        assert_int_equal(layer->map.vaults.count, 1);
        assert_int_equal(oracle_count_islands(&world.grid, &layer->map.walkable), 1);
        assert_true(solver_always_wins(layer, &(unsigned){0}));
        world_free(&world);
    }
}

static void a_saved_map_keeps_the_graph(void **state)
{
    (void)state;
    const char *json = shell_ok("hexcave generate cycles --seed 2 -f json --with room");
    assert_contains(json, "\"lever\": true");
    assert_string_equal(
        shell_ok(
            "hexcave generate cycles --seed 2 -f map | hexcave generate - -f json --with room"),
        json);
}

static void stepping_draws_the_plan_and_then_carves_it(void **state)
{
    (void)state;
    struct world world = worlds_make("seed=3 algorithm=flow flow.paths=lock_first"),
                 early = world_clone(&world);
    const struct layer *layer = world.layers, *sketch = early.layers;
    int rooms = (int)layer->state.graph->rooms.count;
    struct error error = {0};
    for (int step = layer->state.length; step >= 0; step--) {
        assert_true(
            world_seek(&early, 0, (struct moment){0, step}, &(struct build_context){0}, &error));
        assert_true(solver_wins(sketch, sketch->map.start, 0, 0));
        if (step != layer->state.length - rooms)
            continue;
        assert_true(2 * plane_count(&sketch->state.floor) < plane_count(&layer->state.floor));
        for (int room = 0; room < rooms; room++)
            assert_true(
                plane_get(&sketch->state.floor, layer->state.graph->rooms.items[room].centre));
    }
    world_free(&early);
    world_free(&world);
}

static void mistakes_name_the_path(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"lock_frist", "lock_first"},
        {"[{name: a}, {name: b, from: c}]", "no earlier path is called c"},
        {"[{name: a, rooms: 2..4}, {name: b, from: a.3}]", "the path a may have only 2 rooms"},
        {"[{name: a}, {name: a}]", "a name of its own"},
        {"[{name: a, rooms: 5..2}]", "5..2"},
        {"[{name: a, romos: 2}]", "rooms"},
        {"[{name: a}, {name: b, leave: gate}]", "the path b has leave"},
        {"[{name: a}, {name: b, enter: lock, key: b}]", "the path b cannot be reached"},
        {"[{name: a}, {name: b, enter: secret, exit: true}]", "the path b cannot be reached"},
        {"[{name: a, exit: true}, {name: b, exit: true}]", "both a and b have the exit"},
        {"[{name: a, rooms: 9}, {name: b, rooms: 90}]", "the path b brings the plan to 99 rooms"},
        {"[{name: a, biome: mos}]", "moss"},
        {"[{name: a}, {}, {}, {}, {}, {}, {}, {name: h}]", "does not fit"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct shell_result result = shell_run(
            "hexcave generate --seed 1 --set algorithm=flow --set 'flow.paths=%s'", cases[i][0]);
        assert_int_not_equal(result.status, 0);
        assert_contains(result.err, cases[i][1]);
    }
}

static void the_json_has_the_graph(void **state)
{
    (void)state;
    const char *json = shell_ok("hexcave generate --seed 1 --layer 1 -f json --with room --set "
                                "algorithm=flow --set 'flow.paths=["
                                "{name: hall, rooms: 2}, {name: ring, from: hall.last, to: "
                                "hall.first, rooms: 2, leave: gate}]' | tr -d ' \\n'");
    assert_contains(json, "\"rooms\":[{\"path\":\"hall\",\"centre\":[19,10]}");
    assert_contains(json, "{\"rooms\":[3,0],\"kind\":\"gate\",\"at\":[");
    assert_contains(json, "\"lever\":true");
    assert_contains(json, "\"room\":[[null,");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tiles_equal_a_random_plan),
        cmocka_unit_test(every_cycle_fits_a_window_and_can_be_won),
        cmocka_unit_test(a_path_ends_in_its_vault),
        cmocka_unit_test(stepping_draws_the_plan_and_then_carves_it),
        cmocka_unit_test(a_path_has_its_biome_and_numbers_that_vary),
        cmocka_unit_test(a_small_plan_makes_room_for_a_vault),
        SHELL_TEST(a_saved_map_keeps_the_graph),
        SHELL_TEST(mistakes_name_the_path),
        SHELL_TEST(the_json_has_the_graph),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
