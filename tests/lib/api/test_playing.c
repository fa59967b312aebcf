/*
 * A map that changes as it is played. Fields, routes and sight are checked against slow oracles,
 * which know only the test's own copy of the tiles and the centres of hexcave_centre().
 */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "api/hexcave.h"
#include "base/rng.h"
#include "support/shell.h"

enum { WIDTH = 21, HEIGHT = 16, TILES = WIDTH * HEIGHT, NO_LOCK = -1 };

struct game {
    hexcave_world *world;
    struct rng rng;
    bool squares;
    char tiles[TILES + 1];
    int locks[TILES];
};

static void free_world(void *world)
{
    hexcave_free(world);
}

static hexcave_world *make(const char *preset)
{
    hexcave_error error;
    hexcave_world *world = hexcave_make(preset, NULL, NULL, &error);
    if (!world)
        fail_msg("%s", error.message);
    return shell_defer(free_world, world);
}

static hexcave_tile tile_of(int index)
{
    return (hexcave_tile){index % WIDTH, index / WIDTH};
}

static int index_of(hexcave_tile tile)
{
    return tile.row * WIDTH + tile.col;
}

static bool is_interior(int index)
{
    hexcave_tile tile = tile_of(index);
    return tile.col > 0 && tile.row > 0 && tile.col < WIDTH - 1 && tile.row < HEIGHT - 1;
}

static struct game begin(int seed)
{
    static const char *const shapes[] = {"pointy", "flat", "square", "square"};
    struct game game = {
        make(shell_format("{seed: %d, grid: {shape: %s, width: %d, height: %d}, algorithm: walk}",
                          seed, shapes[seed % 4], WIDTH, HEIGHT)),
        {(uint64_t)seed},
        .squares = seed % 4 >= 2};
    memcpy(game.tiles, hexcave_tiles(game.world, 1), TILES);
    memset(game.locks, NO_LOCK, sizeof game.locks);
    return game;
}

static void change_at_random(struct game *game)
{
    static const char glyphs[] = "##......,-~:+";
    int at = rng_below(&game->rng, TILES);
    bool landmark = at == index_of(hexcave_start(game->world, 1)) ||
                    at == index_of(hexcave_exit(game->world, 1));
    char glyph = glyphs[rng_below(&game->rng, (int)strlen(glyphs))];
    bool allowed = is_interior(at) && (!landmark || hexcave_is_walkable(glyph));
    assert_int_equal(hexcave_set_tile(game->world, 1, tile_of(at), glyph), allowed);
    if (!allowed)
        return;
    game->tiles[at] = glyph;
    if (glyph != '+')
        game->locks[at] = NO_LOCK;
    if (glyph == '+' && !landmark && rng_below(&game->rng, 2)) {
        hexcave_thing door = {.type = HEXCAVE_LOCKED_DOOR, .lock = rng_below(&game->rng, 2)};
        assert_true(hexcave_set_thing(game->world, 1, tile_of(at), &door));
        game->locks[at] = door.lock;
    }
}

/* Rules, with room for what they point to. */
struct random_rules {
    hexcave_rules rules;
    hexcave_cost costs[3];
    uint8_t extra[TILES];
    hexcave_tile blocked[6];
};

static void pick_rules(struct rng *rng, struct random_rules *picked)
{
    hexcave_rules *rules = &picked->rules;
    *rules = (hexcave_rules){
        .keys = (unsigned)rng_below(rng, 4), picked->costs, .blocked = picked->blocked};
    if (rng_below(rng, 4) == 0)
        return;
    rules->diagonals = (hexcave_diagonals)rng_below(rng, 4);
    rules->diagonal_cost = (float[]){0, 1, 1.5F, 2}[rng_below(rng, 4)];
    for (int left = rng_below(rng, 4); left--;) {
        char glyph = "#,-~+"[rng_below(rng, 5)];
        picked->costs[rules->cost_count++] = (hexcave_cost){glyph, (uint8_t)rng_below(rng, 6)};
    }
    for (int left = rng_below(rng, 7); left--;)
        picked->blocked[rules->blocked_count++] = tile_of(rng_below(rng, TILES));
    int most = (int[]){0, 3, 256}[rng_below(rng, 3)];
    for (int i = 0; most && i < TILES; i++)
        picked->extra[i] = (uint8_t)rng_below(rng, most);
    rules->extra_costs = most ? picked->extra : NULL;
}

static int entry_cost(const struct game *game, const hexcave_rules *rules, int at)
{
    int cost = hexcave_is_walkable(game->tiles[at]);
    for (int i = 0; i < rules->cost_count; i++)
        cost = rules->costs[i].glyph == game->tiles[at] ? rules->costs[i].cost : cost;
    for (int i = 0; i < rules->blocked_count; i++)
        cost *= index_of(rules->blocked[i]) != at;
    if (!cost || !is_interior(at) ||
        (game->locks[at] >= 0 && !(rules->keys >> game->locks[at] & 1)))
        return 0;
    return MIN(cost + (rules->extra_costs ? rules->extra_costs[at] : 0), 255);
}

/* Returns the cost of a move between neighbours, or INFINITY. */
static double move_cost(const struct game *game, const hexcave_rules *rules, int from, int to)
{
    hexcave_tile a = tile_of(from), b = tile_of(to);
    double cost = entry_cost(game, rules, to);
    if (game->squares && a.col != b.col && a.row != b.row) {
        int open = (entry_cost(game, rules, a.row * WIDTH + b.col) > 0) +
                   (entry_cost(game, rules, b.row * WIDTH + a.col) > 0);
        bool allowed = rules->diagonals == HEXCAVE_DIAGONALS_ALWAYS ||
                       (rules->diagonals == HEXCAVE_DIAGONALS_ONE_OPEN && open >= 1) ||
                       (rules->diagonals == HEXCAVE_DIAGONALS_BOTH_OPEN && open == 2);
        cost *= allowed * (rules->diagonal_cost != 0 ? rules->diagonal_cost : 99. / 70);
    }
    return cost > 0 ? cost : INFINITY;
}

/* Lowers costs until none can be lowered, as Bellman and Ford do. */
static void relax(const struct game *game, const hexcave_rules *rules, double *costs)
{
    for (bool lowered = true; lowered;) {
        lowered = false;
        for (int from = 0; from < TILES; from++) {
            hexcave_tile next[HEXCAVE_MOST_NEIGHBOURS];
            for (int n = isinf(costs[from]) ? 0
                                            : hexcave_neighbours(game->world, tile_of(from), next);
                 n--;) {
                int to = index_of(next[n]);
                double cost = costs[from] + move_cost(game, rules, from, to);
                if (cost < costs[to]) {
                    costs[to] = cost;
                    lowered = true;
                }
            }
        }
    }
}

static void assert_near(double actual, double expected, double margin)
{
    if (actual != expected && !(fabs(actual - expected) < margin))
        fail_msg("%g is not %g", actual, expected);
}

static void check_field(struct game *game, hexcave_rules rules)
{
    hexcave_source sources[3];
    double expected[TILES];
    float field[TILES];
    for (int i = 0; i < TILES; i++)
        expected[i] = INFINITY;
    int count = 1 + rng_below(&game->rng, 3),
        spread = (int[]){1, 9, 3000}[rng_below(&game->rng, 3)];
    for (int i = 0; i < count; i++) {
        int at = rng_below(&game->rng, TILES);
        sources[i] = (hexcave_source){tile_of(at), (float)-rng_below(&game->rng, spread)};
        expected[at] = MIN(expected[at], sources[i].cost);
    }
    relax(game, &rules, expected);
    assert_true(hexcave_field(game->world, 1, sources, count, &rules, field));
    for (int i = 0; i < TILES; i++) {
        assert_near(field[i], expected[i], 1e-3);
        int next = index_of(hexcave_follow(game->world, 1, field, tile_of(i), &rules));
        assert_true(next == i ||
                    (field[next] < field[i] && !isinf(move_cost(game, &rules, i, next))));
    }

    rules.limit = 6.1F;
    assert_true(hexcave_field(game->world, 1, sources, count, &rules, field));
    for (int i = 0; i < TILES; i++) {
        expected[i] = expected[i] < rules.limit ? expected[i] : INFINITY;
        assert_near(field[i], expected[i], 1e-3);
    }

    double fleeing[TILES];
    for (int i = 0; i < TILES; i++)
        fleeing[i] = isinf(expected[i]) ? INFINITY : -1.2 * expected[i];
    hexcave_tile left_out[TILES];
    hexcave_rules within = rules;
    within.blocked = left_out;
    within.blocked_count = 0;
    for (int i = 0; i < TILES; i++)
        if (isinf(expected[i]) || !entry_cost(game, &rules, i))
            left_out[within.blocked_count++] = tile_of(i);
    relax(game, &within, fleeing);
    assert_true(hexcave_flee_field(game->world, 1, sources, count, &rules, field));
    for (int i = 0; i < TILES; i++)
        assert_near(field[i], fleeing[i], 0.02);
}

/* Returns whether there was a route. */
static bool check_route(struct game *game, const hexcave_rules *given)
{
    int from = rng_below(&game->rng, TILES), to = rng_below(&game->rng, TILES), count;
    const hexcave_tile *route =
        hexcave_find_route_with(game->world, 1, tile_of(from), tile_of(to), given, &count);
    hexcave_tile blocked[6];
    hexcave_rules rules = *given;
    rules.blocked = blocked;
    rules.blocked_count = 0;
    for (int i = 0; i < given->blocked_count; i++)
        if (index_of(given->blocked[i]) != from && index_of(given->blocked[i]) != to)
            blocked[rules.blocked_count++] = given->blocked[i];

    double expected[TILES], total = count ? 0 : INFINITY;
    for (int i = 0; i < TILES; i++)
        expected[i] = i == from && entry_cost(game, &rules, from) ? 0 : INFINITY;
    relax(game, &rules, expected);
    for (int i = 1; i < count; i++) {
        hexcave_tile moves[HEXCAVE_MOST_NEIGHBOURS];
        int left = hexcave_moves_with(game->world, 1, route[i - 1], &rules, moves);
        while (left && index_of(moves[left - 1]) != index_of(route[i]))
            left--;
        assert_true(left > 0);
        total += move_cost(game, &rules, index_of(route[i - 1]), index_of(route[i]));
    }
    assert_true(!count || (index_of(route[0]) == from && index_of(route[count - 1]) == to));
    assert_near(total, expected[to], 1e-6);
    return count > 0;
}

static void fields_and_routes_match_an_oracle_after_random_changes(void **state)
{
    (void)state;
    int routes = 0;
    for (int seed = 0; seed < 12; seed++) {
        struct game game = begin(seed);
        const char *tiles = hexcave_tiles(game.world, 1);
        for (int round = 0; round < 12; round++) {
            for (int i = 0; i < 40; i++)
                change_at_random(&game);
            assert_string_equal(tiles, game.tiles);
            struct random_rules picked;
            pick_rules(&game.rng, &picked);
            check_field(&game, picked.rules);
            for (int i = 0; i < 4; i++)
                routes += check_route(&game, &picked.rules);
        }
    }
    assert_true(routes > 60);
}

static bool is_clear(const struct game *game, int col, int row)
{
    return !hexcave_is_opaque(game->tiles[row * WIDTH + col]);
}

/*
 * Whether a line goes on from `at`, its tile at `step` of its `steps`, to its end. At each step it
 * takes a clear tile that is at most half a tile from the true line, and never squeezes between
 * two opaque squares.
 */
static bool line_is_clear(const struct game *game, hexcave_tile from, hexcave_tile to,
                          hexcave_tile at, int step)
{
    int steps = hexcave_distance(game->world, from, to);
    if (step == steps)
        return true;
    if (step > 0 && !is_clear(game, at.col, at.row))
        return false;
    hexcave_point a = hexcave_centre(game->world, from, 1), b = hexcave_centre(game->world, to, 1);
    hexcave_tile next[HEXCAVE_MOST_NEIGHBOURS];
    for (int n = hexcave_neighbours(game->world, at, next); n--;) {
        hexcave_point centre = hexcave_centre(game->world, next[n], 1);
        double part = (step + 1.0) / steps;
        bool near =
            hypot(a.x + (b.x - a.x) * part - centre.x, a.y + (b.y - a.y) * part - centre.y) < .5001;
        bool squeezed = game->squares && next[n].col != at.col && next[n].row != at.row &&
                        !is_clear(game, at.col, next[n].row) &&
                        !is_clear(game, next[n].col, at.row);
        if (near && !squeezed && line_is_clear(game, from, to, next[n], step + 1))
            return true;
    }
    return false;
}

static void check_sight(struct game *game, int from, int radius)
{
    bool seen[TILES] = {0};
    int count;
    const hexcave_tile *tiles = hexcave_sight(game->world, 1, tile_of(from), radius, &count);
    while (count--)
        seen[index_of(tiles[count])] = true;
    hexcave_point a = hexcave_centre(game->world, tile_of(from), 1);
    for (int to = 0; to < TILES; to++) {
        hexcave_point b = hexcave_centre(game->world, tile_of(to), 1);
        bool near = hypot(a.x - b.x, a.y - b.y) < radius + .5;
        bool expected = near && line_is_clear(game, tile_of(from), tile_of(to), tile_of(from), 0);
        if (game->tiles[to] == '#')
            assert_true(seen[to] ? near : !expected);
        else
            assert_int_equal(seen[to], expected);
    }
}

static void sight_matches_an_oracle_after_random_changes(void **state)
{
    (void)state;
    for (int seed = 0; seed < 12; seed++) {
        struct game game = begin(seed);
        for (int round = 0; round < 60; round++) {
            for (int i = 0; i < 12; i++)
                change_at_random(&game);
            int from = rng_below(&game.rng, TILES);
            if (is_interior(from))
                check_sight(&game, from, rng_below(&game.rng, 24));
        }
    }
}

static const char corridor[] =
    "{grid: {shape: square, width: 21, height: 5}, algorithm: none, join: {method: none}, layout: ["
    "'#####################', '#..................>#', '#.<##################',"
    "'#..##################', '#####################']}";

static void a_follower_reaches_the_source_and_a_fugitive_leaves_a_dead_end(void **state)
{
    (void)state;
    hexcave_world *world = make(corridor);
    float field[WIDTH * 5];
    hexcave_source player = {{2, 2}, 0};
    hexcave_tile at = {19, 1};
    assert_true(hexcave_field(world, 1, &player, 1, NULL, field));
    for (int turn = 0; turn < 30; turn++)
        at = hexcave_follow(world, 1, field, at, NULL);
    assert_int_equal(index_of(at), index_of(player.at));

    hexcave_rules rules = {.blocked = &player.at, .blocked_count = 1};
    assert_true(hexcave_flee_field(world, 1, &player, 1, &rules, field));
    at = (hexcave_tile){1, 2};
    for (int turn = 0; turn < 30; turn++)
        at = hexcave_follow(world, 1, field, at, &rules);
    assert_int_equal(index_of(at), index_of((hexcave_tile){19, 1}));
}

static void assert_refused(hexcave_world *world, bool worked, const char *message)
{
    assert_false(worked);
    assert_contains(hexcave_last_error(world)->message, message);
}

static void things_are_set_moved_and_removed(void **state)
{
    (void)state;
    hexcave_world *world = make(corridor);
    hexcave_tile first = {5, 1}, second = {9, 1};
    hexcave_thing rat = {"rat", .glyph = 'r'}, door = {.type = HEXCAVE_LOCKED_DOOR, .lock = 2};
    assert_true(hexcave_set_thing(world, 1, first, &rat));
    const hexcave_thing *placed = hexcave_thing_at(world, 1, first);
    assert_true(hexcave_set_thing(world, 1, first, NULL));
    assert_true(hexcave_set_thing(world, 1, second, placed));
    assert_null(hexcave_thing_at(world, 1, first));
    assert_string_equal(hexcave_thing_at(world, 1, second)->name, "rat");

    int count;
    assert_true(hexcave_set_thing(world, 1, first, &door));
    assert_int_equal(hexcave_tiles(world, 1)[index_of(first)], '+');
    assert_int_equal(hexcave_thing_at(world, 1, first)->glyph, 'C');
    hexcave_route(world, 1, &count);
    assert_int_equal(count, 0);
    assert_true(hexcave_set_tile(world, 1, first, '.'));
    hexcave_route(world, 1, &count);
    assert_int_equal(count, 19);
    assert_true(hexcave_set_tile(world, 1, second, '~'));
    hexcave_things(world, 1, &count);
    assert_int_equal(count, 0);

    assert_refused(world, hexcave_set_thing(world, 1, second, &rat), "not walkable");
    assert_refused(world, hexcave_set_thing(world, 1, hexcave_exit(world, 1), &rat), "the exit");
    assert_refused(world, hexcave_set_thing(world, 1, first, &(hexcave_thing){.glyph = 'r'}),
                   "name");
    assert_refused(world, hexcave_set_thing(world, 1, first, &(hexcave_thing){"rat", .glyph = '#'}),
                   "glyph");
    door.lock = 8;
    assert_refused(world, hexcave_set_thing(world, 1, first, &door), "from 0 to 7");
    assert_refused(world, hexcave_set_tile(world, 1, first, 'Q'), "the glyph \"Q\"");
    assert_refused(world, hexcave_set_tile(world, 1, (hexcave_tile){0, 1}, '.'), "outer ring");
}

static void changes_outlast_a_step(void **state)
{
    (void)state;
    hexcave_world *world = make("{seed: 3, grid: {width: 21, height: 16}}");
    hexcave_tile pool = {1, 1}, den = {2, 1};
    assert_true(hexcave_set_tile(world, 1, pool, '~') && hexcave_set_tile(world, 1, den, ','));
    assert_true(hexcave_set_thing(world, 1, den, &(hexcave_thing){"rat", .glyph = 'r'}));
    for (int step = 0; step < 2; step++) {
        assert_true(hexcave_step(world, 1, 1, NULL) > 0);
        assert_memory_equal(hexcave_tiles(world, 1) + index_of(pool), "~,", 2);
        assert_string_equal(hexcave_thing_at(world, 1, den)->name, "rat");
    }
}

static void a_saved_game_opens_as_it_was_here_and_in_the_program(void **state)
{
    (void)state;
    for (int seed = 0; seed < 8; seed++) {
        struct game game = begin(seed);
        for (int round = 0; round < 3; round++) {
            for (int i = 0; i < 150; i++) {
                change_at_random(&game);
                hexcave_thing things[] = {{"a \"rat\": 1", .glyph = 'a'}, {.type = HEXCAVE_KEY}};
                if (i % 10 == 0)
                    hexcave_set_thing(game.world, 1, tile_of(rng_below(&game.rng, TILES)),
                                      &things[i / 10 % 2]);
            }
            const char *saved = hexcave_save(game.world), *json = hexcave_json(game.world, 1, 0);
            game.world = make(saved);
            assert_string_equal(hexcave_tiles(game.world, 1), game.tiles);
            assert_string_equal(strstr(hexcave_json(game.world, 1, 0), "\"tiles\""),
                                strstr(json, "\"tiles\""));
        }
        shell_write("saved.yaml", hexcave_save(game.world));
        assert_string_equal(shell_ok("hexcave generate saved.yaml --layer 1 -f json"),
                            hexcave_json(game.world, 1, 0));
    }
}

/* A pool has the height of its lowest tile, so draining or flooding a tile can change the rest. */
static void heights_follow_the_pools_as_they_are_changed(void **state)
{
    (void)state;
    hexcave_world *world = make("seed: 3\ngrid: {width: 21, height: 16}\n"
                                "landscape: {floor: noise, height: 60, scale: 6}");
    assert_non_null(hexcave_heights(world, 1));
    for (int index = 0; index < TILES; index++)
        if (hexcave_tiles(world, 1)[index] == '.')
            hexcave_set_tile(world, 1, tile_of(index), '~');
    hexcave_world *reopened = make(hexcave_save(world));
    assert_memory_equal(hexcave_heights(world, 1), hexcave_heights(reopened, 1), TILES);
}

static void a_saved_game_goes_on_to_the_same_layers(void **state)
{
    (void)state;
    hexcave_world *world = make(shell_format("seed: 1\n%s", hexcave_preset_text("delve")));
    assert_true(hexcave_set_tile(world, 2, (hexcave_tile){1, 1}, '^'));
    hexcave_world *opened = make(hexcave_save(world));
    for (int layer = 1; layer <= hexcave_layers(world); layer++) {
        assert_string_equal(hexcave_tiles(opened, layer), hexcave_tiles(world, layer));
        assert_string_equal(hexcave_biomes(opened, layer), hexcave_biomes(world, layer));
    }
    assert_int_equal(hexcave_tiles(opened, 2)[hexcave_width(opened) + 1], '^');
    hexcave_error error;
    assert_null(hexcave_make(hexcave_save(world), "1", NULL, &error));
    assert_contains(error.message, "neither a seed");
    assert_null(hexcave_make(shell_format("%.2000s", hexcave_save(world)), NULL, NULL, &error));
}

static void a_preset_s_own_kinds_and_biomes_are_read_and_cost_what_it_says(void **state)
{
    (void)state;
    hexcave_world *world =
        make("{grid: {shape: square, width: 7, height: 5}, algorithm: none, join: {method: none},"
             " tiles: {mud: {like: floor, glyph: _, colour: '#5f4a20', cost: 9}},"
             " biomes: {mire: {like: moss, pool: lava}}, regions: {biomes: [mire]},"
             " layout: ['#######', '#<___>#', \"#.#'#.#\", '#.....#', '#######']}");
    const hexcave_kind *mud = hexcave_kind_of(world, '_');
    assert_string_equal(mud->name, "mud");
    assert_string_equal(mud->like, "floor");
    assert_true(mud->walkable && !mud->opaque && mud->cost == 9 && mud->colour == 0x5F4A20);
    const hexcave_biome *mire = hexcave_biome_of(world, hexcave_biomes(world, 1)[8]);
    assert_string_equal(mire->name, "mire");
    assert_string_equal(mire->pool, "lava");
    assert_null(hexcave_kind_of(world, 'Q'));

    int count;
    hexcave_find_route(world, 1, hexcave_start(world, 1), hexcave_exit(world, 1), 0, &count);
    assert_int_equal(count, 9);
    hexcave_tile below_secret = {3, 3}, moves[HEXCAVE_MOST_NEIGHBOURS];
    hexcave_rules knowing = {.costs = &(hexcave_cost){'\'', 1}, .cost_count = 1};
    assert_int_equal(hexcave_moves(world, 1, below_secret, HEXCAVE_ALL_KEYS, moves), 2);
    assert_int_equal(hexcave_moves_with(world, 1, below_secret, &knowing, moves), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(fields_and_routes_match_an_oracle_after_random_changes),
        SHELL_TEST(sight_matches_an_oracle_after_random_changes),
        SHELL_TEST(a_follower_reaches_the_source_and_a_fugitive_leaves_a_dead_end),
        SHELL_TEST(things_are_set_moved_and_removed),
        SHELL_TEST(changes_outlast_a_step),
        SHELL_TEST(a_saved_game_opens_as_it_was_here_and_in_the_program),
        SHELL_TEST(a_saved_game_goes_on_to_the_same_layers),
        SHELL_TEST(heights_follow_the_pools_as_they_are_changed),
        SHELL_TEST(a_preset_s_own_kinds_and_biomes_are_read_and_cost_what_it_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
