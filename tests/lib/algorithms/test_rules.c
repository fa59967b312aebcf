/* The spellings of rules, and every family of them on every edge against a tile-by-tile oracle. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/worlds.h"
#include "world/layer.h"

static const char base64[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
static const char *const edges[] = {"dead", "alive", "wrap"};
enum { DEAD, ALIVE, WRAP };

static void rules_have_one_usual_spelling(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        /* as typed, as usual, and for Golly */
        {"23/3", "B3/S23", "B3/S23"},
        {"b2cekin_s12", "B2-a/S12", "B2-a/S12"},
        {"B2nic/S", "B2cin/S", "B2cin/S"},
        {"B4-qjrtwz/S", "B4aceikny/S", "B4aceikny/S"},
        {"B2aceikn3/S", "B23/S", "B23/S"},
        {"B2-aceikn3/S", "B3/S", "B3/S"},
        {"B2/S013V", "B2/S013V", "B2/S013V"},
        {"B2o/S2m34", "B2o/S2m34H", "MAPFAMgVwhXAP4AP4B+gH4A6A"},
        {"B2-mp/S2-op34H", "B2o/S2m34H", "MAPFAMgVwhXAP4AP4B+gH4A6A"},
        {"MAPFAMgVwhXAP4AP4B+gH4A6A==", "B2o/S2m34H", "MAPFAMgVwhXAP4AP4B+gH4A6A"},
        {"MAPFAMgVwhXAP4AP4B+gH4A6A/30", "B2o/S2m34/C30H", "MAPFAMgVwhXAP4AP4B+gH4A6A/30"},
        {"345/2/4H", "B2/S345/C4H", "345/2/4H"},
        {"B2/S345H/C4", "B2/S345/C4H", "345/2/4H"},
        {"/2/256", "B2/S/C256", "/2/256"},
        {"23/3/2", "B3/S23", "B3/S23"},
        {"MAPAP8A/w", "MAP", "MAP"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct rule rule, again;
        assert_true(rule_parse(cases[i][0], &rule));
        for (int form = 1; form <= 2; form++) {
            struct phrase spelt = (form == 1 ? rule_format : rule_format_for_golly)(&rule);
            char *text = spelt.text;
            assert_true(rule_parse(text, &again));
            assert_memory_equal(&again.outcomes, &rule.outcomes, sizeof rule.outcomes);
            if (strcmp(cases[i][form], "MAP") == 0)
                text[strlen("MAP")] = '\0';
            assert_string_equal(text, cases[i][form]);
        }
    }
    static const char *const mistakes[] = {
        "B1a/S",  "B5z/S", "B2a/S2o", "B2a/SH", "B2o7/SH", "B5/SV",      "B2a/SV", "B2/S/1",
        "/2/257", "/2/",   "/2/3/4",  "B2/SHH", "MAPAAAA", "MAPAAAAAAA", "MAP",    "B3/S23x",
    };
    for (int i = 0; i < COUNT_OF(mistakes); i++)
        if (rule_parse(mistakes[i], &(struct rule){0}))
            fail_msg("%s was accepted", mistakes[i]);
}

static void rules_must_suit_the_shape(void **state)
{
    (void)state;
    assert_contains(shell_run("hexcave generate --set life.rule=B2-a/S12").err,
                    "so it needs grid.shape square");
    assert_contains(shell_run("hexcave generate --set life.rule=B2o/S --set grid.shape=square").err,
                    "is for hexes");
    assert_contains(shell_run("hexcave generate --set life.rule=/2/3 --set life.dying='1 2'").err,
                    "life.dying must list");
}

/* Finds the interior tile that differs from `tile` by whole periods, in axial coordinates. */
static struct tile wrap_by_hand(const struct grid *grid, struct tile tile)
{
    int width = grid->width - 2, height = grid->height - 2;
    bool pointy = grid->shape == SHAPE_POINTY, flat = grid->shape == SHAPE_FLAT;
    int q = tile.col - (pointy ? tile.row / 2 : 0), r = tile.row - (flat ? (tile.col + 1) / 2 : 0);
    for (int across = -2; across <= 2; across++)
        for (int down = -2; down <= 2; down++) {
            struct tile moved = {q + across * width - (pointy ? down * (height / 2) : 0),
                                 r + down * height - (flat ? across * (width / 2) : 0)};
            moved.col += pointy ? moved.row / 2 : 0;
            moved.row += flat ? (moved.col + 1) / 2 : 0;
            if (grid_is_interior(grid, moved))
                return moved;
        }
    fail_msg("[%d, %d] wraps to nothing", tile.col, tile.row);
    return NO_TILE;
}

struct board {
    struct grid grid;
    int edge;
    uint8_t states[12][320];
};

static bool is_alive(const struct board *board, struct tile tile)
{
    if (!grid_is_interior(&board->grid, tile)) {
        if (board->edge != WRAP)
            return board->edge == ALIVE;
        tile = wrap_by_hand(&board->grid, tile);
    }
    return board->states[tile.row][tile.col] == 1;
}

static struct board board_of(const struct world *world, int edge)
{
    const struct state *state = &world->layers[0].state;
    struct board board = {world->grid, edge, {{0}}};
    EACH_TILE(&world->grid, 0, tile) {
        int age = automaton_age_at(state->ages, tile);
        bool alive = plane_get(state_live(state), tile);
        assert_false(age && alive);
        board.states[tile.row][tile.col] = (uint8_t)(age ? age + 1 : alive);
    }
    return board;
}

static struct board step_world(struct world *world, int edge)
{
    struct error error = {0};
    struct moment next = {0, world->layers[0].state.at.step + 1};
    assert_true(world_seek(world, 0, next, &(struct build_context){.bare = true}, &error));
    return board_of(world, edge);
}

/* Looks a tile's neighbourhood up in a MAP rule, or else counts it for the rule B25/S134. */
static bool outcome_by_hand(const struct board *board, const char *map, struct tile tile)
{
    enum { SELF = -1 };
    static const int orders[][9] = {
        [SHAPE_POINTY] = {NORTH_WEST, NORTH_EAST, WEST, SELF, EAST, SOUTH_WEST, SOUTH_EAST},
        [SHAPE_FLAT] = {NORTH_WEST, NORTH, SOUTH_WEST, SELF, NORTH_EAST, SOUTH, SOUTH_EAST},
        [SHAPE_SQUARE] = {NORTH_WEST, NORTH, NORTH_EAST, WEST, SELF, EAST, SOUTH_WEST, SOUTH,
                          SOUTH_EAST},
    };
    int index = 0, count = 0;
    for (int i = 0; i < (board->grid.shape == SHAPE_SQUARE ? 9 : 7); i++) {
        int way = orders[board->grid.shape][i];
        bool alive = is_alive(
            board, way == SELF ? tile : oracle_step(&board->grid, tile, (enum direction)way));
        index = 2 * index + alive;
        count += alive && way != SELF;
    }
    if (map)
        return (strchr(base64, map[index / 6]) - base64) >> (5 - index % 6) & 1;
    return strchr(is_alive(board, tile) ? "134" : "25", '0' + count);
}

static struct world make_world(enum shape shape, int trial, const char *setting)
{
    static const int widths[] = {5, 6, 63, 64, 65, 66, 129, 256, 257, 258, 300};
    struct config config = {0};
    worlds_assign(&config, PRIORITY_PRESET,
                  "seed=%d layers=1 join.method=none grid.shape=%s grid.width=%d grid.height=%d "
                  "life.generations=0 wolfram.generations=0 life.fill=50%% wolfram.fill=50%% "
                  "life.edge=%s wolfram.edge=%s %s",
                  trial, shape_names[shape], widths[trial % COUNT_OF(widths)], 5 + trial / 3 % 4,
                  edges[trial % 3], edges[trial % 3], setting);
    struct world world = worlds_from_config(&config);
    config_free(&config);
    return world;
}

static void life_follows_every_family_on_every_edge(void **state)
{
    (void)state;
    static const int state_counts[] = {2, 3, 4, 2, 5, 7, 256};
    struct rng rng = {4};
    EACH_SHAPE(shape) {
        for (int trial = 0; trial < 132; trial++) {
            char digits[87] = "";
            for (int i = 0; i < (shape == SHAPE_SQUARE ? 86 : 22); i++)
                digits[i] = base64[rng_below(&rng, 63)]; /* A slash would end a layout's row. */
            const char *map = rng_below(&rng, 3) ? digits : NULL;
            int states = state_counts[trial % COUNT_OF(state_counts)];
            oracle_use_simd(rng_below(&rng, ORACLE_SIMD_LEVELS));
            struct world world = make_world(
                shape, trial,
                shell_format("life.alive=%s life.rule=%s%s/%d", trial % 5 ? "floor" : "wall",
                             map ? "MAP" : "B25/S134", map ? map : "", states));
            struct board now = board_of(&world, trial % 3);
            for (int step = 0; step < (states == 256 && now.grid.width < 9 ? 300 : 8); step++) {
                struct board next = step_world(&world, now.edge);
                EACH_TILE(&now.grid, 0, tile) {
                    int old = now.states[tile.row][tile.col];
                    bool inside = grid_is_interior(&now.grid, tile);
                    bool lives = inside && old <= 1 && outcome_by_hand(&now, map, tile);
                    assert_int_equal(next.states[tile.row][tile.col], lives ? 1
                                                                      : old ? (old + 1) % states
                                                                            : 0);
                }
                now = next;
            }
            world_free(&world);
        }
    }
}

static void wolfram_follows_both_modes_on_every_edge(void **state)
{
    (void)state;
    struct rng rng = {5};
    EACH_SHAPE(shape) {
        for (int trial = 0; trial < 132; trial++) {
            int code = rng_below(&rng, 256);
            bool rows = rng_below(&rng, 2);
            struct world world =
                make_world(shape, trial,
                           shell_format("algorithm=wolfram wolfram.code=%d wolfram.mode=%s", code,
                                        rows ? "rows" : "field"));
            struct board now = board_of(&world, trial % 3);
            for (int step = 0; step < 4; step++) {
                struct board next = step_world(&world, now.edge);
                now.grid.shape = rows ? SHAPE_SQUARE : shape;
                EACH_TILE(&now.grid, 1, tile) {
                    int index = 4 * is_alive(&now, oracle_step(&now.grid, tile, NORTH_WEST)) +
                                2 * is_alive(&now, (struct tile){tile.col, tile.row - rows}) +
                                is_alive(&now, oracle_step(&now.grid, tile, NORTH_EAST));
                    assert_int_equal(next.states[tile.row][tile.col], rows && tile.row == 1
                                                                          ? is_alive(&now, tile)
                                                                          : code >> index & 1);
                }
                now = next;
            }
            world_free(&world);
        }
    }
}

static const char *forecast_of(const struct world *world, int col, int row)
{
    struct rule_inputs inputs;
    return shell_defer(free, forecast_tile(&world->layers[0], (struct tile){col, row}, &inputs));
}

/* The neighbours that a forecast lists must be what its words count, and as the map has them. */
static void check_inputs(const struct layer *layer, struct tile tile,
                         const struct rule_inputs *inputs, const char *text)
{
    int alive = 0;
    for (int i = 0; i < inputs->count; i++) {
        struct tile next = inputs->tiles[i];
        assert_true(abs(next.col - tile.col) <= 1 && abs(next.row - tile.row) <= 1);
        if (grid_is_interior(&layer->grid, next) && !layer->state.unmasked.words)
            assert_int_equal(inputs->alive[i], plane_get(state_live(&layer->state), next));
        alive += inputs->alive[i];
    }
    if (strstr(text, "NW "))
        assert_int_equal(inputs->count, strstr(text, "self") ? 2 : 3);
    else if (inputs->count)
        assert_contains(text, phrase_of("%d of %d alive", alive, inputs->count).text);
    else
        assert_true(strstr(text, "dying") || strstr(text, "alone") || strstr(text, "as it is"));
}

static void a_forecast_agrees_with_the_next_generation(void **state)
{
    (void)state;
    static const char *const settings[] = {
        "life.birth_limit=3",
        "life.rule=B25/S134/5 life.alive=wall",
        "life.rule=B2o/S2m34H",
        "life.rule=B2-a/S12",
        "life.rule=B2/S013V",
        "life.rule=MAPAP8A5w",
        "stages.1.within=[moss,ice]",
        "algorithm=wolfram wolfram.code=110 wolfram.trail=true",
        "algorithm=wolfram wolfram.code=45 wolfram.mode=rows",
    };
    EACH_SHAPE(shape) {
        for (int trial = 0; trial < 3 * COUNT_OF(settings); trial++) {
            const char *setting = settings[trial / 3];
            bool for_squares = trial / 3 >= 3 && trial / 3 <= 5;
            if (shape == SHAPE_SQUARE ? trial / 3 == 2 : for_squares)
                continue;
            struct world now = make_world(shape, 33 * (trial / 3) + trial % 3 + 3, setting);
            step_world(&now, 0);
            struct world next = world_clone(&now);
            struct board after = step_world(&next, 0);
            EACH_TILE(&now.grid, 1, tile) {
                if (tile.col > 8 && tile.col < now.grid.width - 8 && (tile.col + tile.row) % 7)
                    continue; /* A sample will do in the middle of a wide map. */
                struct rule_inputs inputs;
                char *text = forecast_tile(&now.layers[0], tile, &inputs);
                check_inputs(&now.layers[0], tile, &inputs, text);
                bool was = plane_get(&now.layers[0].state.floor, tile);
                bool is = plane_get(&next.layers[0].state.floor, tile);
                if (strstr(text, "leaves it alone") || strstr(text, "stays as it is"))
                    assert_int_equal(is, was);
                else
                    assert_int_equal(
                        strstr(setting, "within") ? is : after.states[tile.row][tile.col] == 1,
                        strstr(text, "born next") || strstr(text, "survives") ||
                            strstr(text, "alive next"));
                free(text);
            }
            world_free(&now);
            world_free(&next);
        }
    }
}

static void a_forecast_says_where_a_pass_has_overruled_the_automaton(void **state)
{
    (void)state;
    int dug = 0, opened = 0, filled = 0;
    EACH_SHAPE(shape) {
        struct world world = worlds_make("seed=4 grid.shape=%s life.generations=1 join.landing=3",
                                         shape_names[shape]);
        const struct layer *layer = &world.layers[0];
        EACH_TILE(&world.grid, 1, tile) {
            const char *text = forecast_of(&world, tile.col, tile.row);
            bool floor = plane_get(&layer->state.floor, tile),
                 wall = tile_map_is_wall(&layer->map, tile);
            assert_int_equal(strstr(text, "not the rule") != NULL, floor == wall);
            assert_int_equal(strstr(text, "filled it") != NULL, floor && wall);
            dug += strstr(text, "joining dug it") != NULL;
            opened += strstr(text, "a pass opened it") != NULL;
            filled += floor && wall;
        }
        world_free(&world);
    }
    assert_true(dug && opened && filled);
}

static void a_forecast_names_its_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "2 of 8 alive: stays dead (B5678); joining dug it, not the rule"},
        {"join.method=none life.rule=B2i/S/C3", "2 of 8 alive, as 2i: born next (B2i)"},
        {"join.method=none life.rule=B2/S1V", "2 of 4 alive: born next (B2)"},
        {"join.method=none algorithm=wolfram wolfram.generations=0",
         "NW 0, self 0, NE 0: dead next (bit 0 of 232)"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct world world = worlds_make("grid.shape=square life.generations=0 join.min_island=0 "
                                         "layout=#######/#######/#<.#.>#/#######/####### %s",
                                         cases[i][0]);
        assert_string_equal(forecast_of(&world, 3, 2), cases[i][1]);
        assert_null(forecast_of(&world, 0, 2));
        world_free(&world);
    }
}

static void rule_30_in_rows_is_the_textbooks_picture(void **state)
{
    (void)state;
    static const char *const rows[] = {"00000100000", "00001110000", "00011001000",
                                       "00110111100", "01100100010", "11011110111"};
    struct world world =
        worlds_make("grid.shape=square grid.width=13 grid.height=8 algorithm=wolfram "
                    "wolfram.code=30 wolfram.mode=rows wolfram.fill=0 join.method=none");
    EACH_TILE(&world.grid, 1, tile)
        assert_int_equal(plane_get(&world.layers[0].state.floor, tile),
                         rows[tile.row - 1][tile.col - 1] - '0');
    world_free(&world);
}

static void an_edit_ends_a_tiles_dying(void **state)
{
    (void)state;
    struct world world = worlds_make("seed=1 layers=1 life.rule=B2/S/C9 life.generations=1");
    struct tile tile = plane_next(&world.layers[0].state.ages[0], (struct tile){0, 0});
    struct error error = {0};
    assert_true(world_toggle(&world, 0, tile, &(struct build_context){0}, &error));
    assert_int_equal(automaton_age_at(world.layers[0].state.ages, tile), 0);
    assert_true(plane_get(&world.layers[0].state.floor, tile));
    world_free(&world);
}

/* 120 generations are a whole number of periods of every oscillator, and move a glider 30 tiles. */
static void the_hex_life_preset_glides_and_oscillates(void **state)
{
    (void)state;
#define AFTER "hexcave generate hex-life --step %d | tr '<>' .. | sed -n %sp"
    assert_string_equal(shell_ok(AFTER, 120, "10,21"), shell_ok(AFTER, 0, "10,21"));
    assert_string_not_equal(shell_ok(AFTER, 120, "1,9"), shell_ok(AFTER, 0, "1,9"));
    assert_string_equal(shell_ok(AFTER, 37 * 120, "1,21"), shell_ok(AFTER, 0, "1,21"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rules_have_one_usual_spelling),
        SHELL_TEST(rules_must_suit_the_shape),
        SHELL_TEST(life_follows_every_family_on_every_edge),
        SHELL_TEST(wolfram_follows_both_modes_on_every_edge),
        SHELL_TEST(a_forecast_agrees_with_the_next_generation),
        SHELL_TEST(a_forecast_says_where_a_pass_has_overruled_the_automaton),
        SHELL_TEST(a_forecast_names_its_cause),
        cmocka_unit_test(rule_30_in_rows_is_the_textbooks_picture),
        SHELL_TEST(the_hex_life_preset_glides_and_oscillates),
        cmocka_unit_test(an_edit_ends_a_tiles_dying),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
