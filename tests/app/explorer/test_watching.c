/* Watching the algorithms at work: marks, replays, the search and the plain view. */
#include <stdlib.h>
#include <string.h>

#include "formats/rows.h"
#include "support/painting.h"
#include "support/shell.h"

static const char gun[] = "x = 36, y = 9, rule = B3/S23\n"
                          "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$"
                          "2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!\n";

/* Returns the cell that has a tile's glyph in the rows view, as it was last drawn. */
static struct cell cell_at(const struct driver *driver, struct tile tile)
{
    struct point glyph = rows_glyph(&driver_layer(driver)->grid, tile);
    struct point origin = driver->explorer.camera.origin;
    return *canvas_at(&driver->canvas, glyph.x - origin.x, glyph.y - origin.y + 1);
}

static bool has_mark(const struct driver *driver, struct tile tile, enum mark mark, bool dark)
{
    struct style style = cell_at(driver, tile).style, wanted = mark_cell(mark, dark, 0).style;
    return style.paper == wanted.paper && style.flags == wanted.flags;
}

static void the_status_line_names_the_rule(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", " B456/S3456H "},
        {"algorithm=wolfram wolfram.code=30", " code 30 "},
        {"algorithm=[worms,wolfram,life] life.rule=B2/S345/C4H name=a~name~that~goes~on~and~on "
         "seed=a~seed~that~goes~on~and~on~and~on",
         " B2/S345/C4H "},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(driver_screen(driver_start("caverns", cases[i][0])), cases[i][1]);
}

static void expect_fates(struct driver *driver, const struct plane *before)
{
    const struct layer *layer = driver_layer(driver);
    const char *screen = driver_screen(driver);
    int born = 0, died = 0;
    EACH_TILE(&layer->grid, 1, tile) {
        bool was = plane_get(before, tile), is = plane_get(&layer->state.floor, tile);
        born += is && !was;
        died += was && !is;
        if (strchr(".#", (int)cell_at(driver, tile).glyph)) {
            assert_int_equal(has_mark(driver, tile, MARK_BORN, false), is && !was);
            assert_int_equal(has_mark(driver, tile, MARK_DIED, true), was && !is);
        }
    }
    assert_contains(screen, shell_format("+ born %d  - died %d", born, died));
}

static void a_step_either_way_marks_births_and_deaths(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=2 life.generations=1");
    struct plane before = plane_clone(&driver_layer(driver)->state.floor);
    driver_keys(driver, "J g");
    expect_fates(driver, &before);
    driver_keys(driver, "g G");
    expect_fates(driver, &before);
    plane_free(&before);
    driver_keys(driver, "Esc");
    assert_lacks(driver_screen(driver), "born");
    driver_keys(driver, "g r");
    assert_lacks(driver_screen(driver), "born");
}

static void dying_tiles_show_their_state(void **state)
{
    (void)state;
    shell_write("fade.rle", "x = 3, y = 1, rule = /2/5\n3A!\n");
    struct driver *driver = driver_start("fade.rle", "life.rule=B/S/C5");
    driver_keys(driver, "g");
    assert_contains(driver_map(driver), ".222.");
    assert_contains(driver_screen(driver), "dying 3");
    driver_keys(driver, "g z");
    assert_contains(driver_map(driver), "# 3 3 3 #");
}

static void the_cursor_marks_the_neighbours_that_the_rule_reads(void **state)
{
    (void)state;
    for (int wolfram = 0; wolfram < 2; wolfram++) {
        struct driver *driver = driver_start("caverns", wolfram ? "seed=2 algorithm=wolfram"
                                                                : "seed=2 life.generations=0");
        driver_keys(driver, "J i k k k");
        for (int move = 0; move < 8; move++) {
            driver_keys(driver, "h");
            driver_screen(driver);
            const struct layer *layer = driver_layer(driver);
            struct tile cursor = driver->explorer.cursor;
            EACH_TILE(&layer->grid, 1, tile) {
                bool read =
                    oracle_touch(&layer->grid, tile, cursor) && (!wolfram || tile.row < cursor.row);
                bool alive = plane_get(&layer->state.floor, tile);
                if (!strchr(".#", (int)cell_at(driver, tile).glyph))
                    continue;
                assert_int_equal(has_mark(driver, tile, MARK_LIVE_NEIGHBOUR, !alive),
                                 read && alive);
                assert_int_equal(has_mark(driver, tile, MARK_DEAD_NEIGHBOUR, !alive),
                                 read && !alive);
            }
        }
    }
}

static void the_cursor_says_why_a_tile_was_born_and_what_comes_next(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=5 life.generations=1");
    struct plane before = plane_clone(&driver_layer(driver)->state.floor);
    driver_keys(driver, "g i");
    const struct layer *layer = driver_layer(driver);
    int born = 0;
    EACH_TILE(&layer->grid, 1, tile) {
        if (plane_get(&before, tile) || !plane_get(&layer->state.floor, tile))
            continue;
        int then = 0, now = 0;
        for (int side = 0; side < 6; side++) {
            then += plane_get(&before, grid_side(&layer->grid, tile, side));
            now += plane_get(&layer->state.floor, grid_side(&layer->grid, tile, side));
        }
        painting_point_at(driver, tile.col, tile.row);
        assert_contains(driver_screen(driver), shell_format("in gen 1: %d of 6 alive: born", then));
        assert_contains(driver_screen(driver), shell_format("Now: %d of 6 alive", now));
        born++;
    }
    assert_true(born > 0);
    plane_free(&before);
}

static void a_game_states_its_rules_and_counts_finds(void **state)
{
    (void)state;
    struct driver *driver = driver_start("living-labyrinth", "seed=1");
    assert_contains(driver_screen(driver), "The walls shift every 4 moves");
    assert_contains(driver_map(driver), "@");
    driver = painting_start("");
    driver_keys(driver, "l l l l l l");
    assert_contains(driver_screen(driver), "found 1");
}

/* Lets time pass until the screen has a text. */
static void wait_for(struct driver *driver, const char *text)
{
    for (int waited = 0; waited < 30000 && !strstr(driver_screen(driver), text); waited += 120)
        driver_wait(driver, 120);
    assert_contains(driver_screen(driver), text);
}

static void watching_shows_each_tunnel_and_pass_and_can_be_paused(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=2027 pools.cover=15%");
    const char *finished = driver_map(driver);
    driver_keys(driver, "P");
    wait_for(driver, "gen 2");
    driver_keys(driver, "p");
    driver_wait(driver, 5000);
    driver_keys(driver, "p");
    wait_for(driver, "join: links the islands, tunnel 2 of");
    driver_keys(driver, "p");
    driver_wait(driver, 5000);
    driver_keys(driver, "g");
    assert_contains(driver_screen(driver), "tunnel 3 of");
    driver_keys(driver, "G G");
    assert_contains(driver_screen(driver), "tunnel 1 of");
    assert_lacks(driver_map(driver), ">");
    driver_keys(driver, "p");
    wait_for(driver, "pools: floods");
    wait_for(driver, "exit: places");
    wait_for(driver, "finished");
    assert_string_equal(driver_map(driver), finished);
}

static void watching_shows_walkers_and_worms_at_work(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=1 algorithm=dla");
    driver_keys(driver, "P");
    wait_for(driver, "dla: walker 1 wanders");
    const char *at_first = driver_map(driver);
    driver_wait(driver, 120);
    assert_contains(driver_screen(driver), "walker 1 ");
    assert_string_not_equal(driver_map(driver), at_first);
    assert_contains(driver_map(driver), "*");

    driver = driver_start("caverns", "seed=1 algorithm=walk");
    driver_keys(driver, "P");
    wait_for(driver, "backs up");
    wait_for(driver, " x x");

    driver = driver_start("caverns", "seed=1 algorithm=worms");
    driver_keys(driver, "[");
    assert_contains(driver_screen(driver), "worms: worm 1 of");
}

static void the_search_finds_the_shortest_way_keys_included(void **state)
{
    (void)state;
    for (int seed = 0; seed < 6; seed++) {
        struct driver *driver =
            driver_start("caverns", shell_format("seed=%d locks.count=%d", seed, seed % 3));
        const struct layer *layer = driver_layer(driver);
        struct route route = visit_route(NULL, layer, layer->map.start);
        const char *map = driver_map(driver);
        driver_keys(driver, "X + +");
        driver_wait(driver, 20000);
        driver_keys(driver, "i i");
        assert_contains(driver_screen(driver), shell_format("found: %d moves", route.count - 1));
        route_free(&route);
        driver_keys(driver, "Esc");
        assert_string_equal(driver_map(driver), map);
    }
}

static void the_search_steps_both_ways_and_explains_a_tile(void **state)
{
    (void)state;
    struct driver *driver = driver_start(
        "caverns",
        "grid.shape=square algorithm=none layout=########/#<....>#/#.######/#.######/########");
    driver_keys(driver, "X p g g");
    assert_contains(driver_screen(driver), "o open 2  x closed 2");
    const char *second = driver_screen(driver);
    driver_wait(driver, 1000);
    driver_keys(driver, "g G");
    assert_string_equal(driver_screen(driver), second);
    driver_keys(driver, "i l l");
    assert_contains(driver_screen(driver), "open: f 5 = g 2 so far + h 3 to go");
    driver_keys(driver, "h h j");
    assert_contains(driver_screen(driver), "open: f 6.4 = g 1 so far + h 5.4 to go");
    driver_keys(driver, "j");
    assert_contains(driver_screen(driver), "not reached yet: h 5.8");
    driver_keys(driver, "Esc ]");
    assert_contains(driver_screen(driver), "closed 6  found: 5 moves");
    driver_keys(driver, "l");
    assert_lacks(driver_screen(driver), "A* to");

    driver = driver_start("caverns", "grid.shape=square algorithm=none join.method=none "
                                     "layout=#######/#<.#.>#/#######/#######/#######");
    driver_keys(driver, "X ]");
    assert_contains(driver_screen(driver), "there is no way");
}

/* Whether a quarter of a cell is lit, going by the code chart of the block elements. */
static bool quarter_is_lit(const struct cell *cell, int quarter)
{
    static const uint16_t *const inked[] = {u"▀▌█▘▙▚▛▜", u"▀▐█▝▛▜▞▟", u"▄▌█▖▙▛▞▟", u"▄▐█▗▙▚▜▟"};
    colour shown = cell->style.paper;
    for (const uint16_t *glyph = inked[quarter]; *glyph; glyph++)
        shown = *glyph == cell->glyph ? cell->style.ink : shown;
    return colour_brightness(shown) > 160;
}

static int count_lit_quarters(struct driver *driver)
{
    int count = 0;
    driver_screen(driver);
    for (int y = 1; y < driver->canvas.height - 2; y++)
        for (int x = 0; x < 4 * driver->canvas.width; x++)
            count += quarter_is_lit(canvas_at(&driver->canvas, x / 4, y), x % 4);
    return count;
}

static void a_pattern_opens_plain_and_whole(void **state)
{
    (void)state;
    shell_write("gun.rle", gun);
    struct driver *driver = driver_start("gun.rle", "");
    assert_contains(driver_screen(driver), "population 36");
    assert_contains(driver_map(driver), ".OO........O...O.OO....O.O.");
    assert_lacks(driver_map(driver), "@");
    driver_resize(driver, 80, 24, true);
    assert_int_equal(count_lit_quarters(driver), 2 * 36);
    for (int generation = 0; generation < 30; generation++)
        driver_keys(driver, "g");
    assert_contains(driver_screen(driver), "population 41");
    assert_int_equal(count_lit_quarters(driver), 2 * 41);
    driver_keys(driver, "t");
    assert_contains(driver_screen(driver), "no player");
    driver_keys(driver, "z");
    assert_contains(driver_map(driver), "@");
}

/* Each tile must lie on the screen where its true centre says, to within a quarter of a cell. */
static void dense_hexes_keep_their_stagger(void **state)
{
    (void)state;
    EACH_SHAPE(shape) {
        bool flat = shape == SHAPE_FLAT;
        struct driver *driver = driver_start(
            "caverns",
            shell_format("seed=1 play.view=plain join.method=none life.generations=0 grid.shape=%s "
                         "grid.width=%d grid.height=%d",
                         shape_names[shape], flat ? 39 : 79, flat ? 20 : 41));
        driver_resize(driver, 80, 24, true);
        driver_keys(driver, "g");
        const struct layer *layer = driver_layer(driver);
        assert_int_equal(count_lit_quarters(driver),
                         (flat ? 8 : 2) * plane_count(&layer->state.floor));
        struct point origin = driver->explorer.camera.origin;
        EACH_TILE(&layer->grid, 1, tile) {
            int x = flat ? 4 * tile.col : 2 * tile.col + (shape == SHAPE_POINTY && tile.row % 2);
            int y = flat ? 2 * tile.row + (tile.col % 2 == 0) : tile.row;
            const struct cell *cell =
                canvas_at(&driver->canvas, x / 2 - origin.x, y / 2 - origin.y + 1);
            assert_int_equal(quarter_is_lit(cell, x % 2 + 2 * (y % 2)),
                             plane_get(&layer->state.floor, tile));
        }
    }
}

static void the_plain_view_pans_and_zooms_in_under_a_click(void **state)
{
    (void)state;
    EACH_SHAPE(shape) {
        struct driver *driver = driver_start(
            "blank", shell_format("grid.width=300 grid.height=300 life.rule=B3/S23 grid.shape=%s",
                                  shape_names[shape]));
        driver_resize(driver, 80, 24, true);
        driver_screen(driver);
        struct point origin = driver->explorer.camera.origin;
        driver_keys(driver, "Right");
        driver_screen(driver);
        assert_true(driver->explorer.camera.origin.x > origin.x);

        driver_send(driver, (struct event){EVENT_CLICK, .x = 30, .y = 9});
        driver_keys(driver, "Enter");
        assert_contains(driver_screen(driver), "alive  population 1");
        assert_int_equal(cell_at(driver, driver->explorer.cursor).glyph, 'O');
        struct tile first = driver->explorer.cursor;
        driver_send(driver, (struct event){EVENT_CLICK, .x = 50, .y = 14});
        driver_screen(driver);
        assert_true(driver->explorer.cursor.col > first.col &&
                    driver->explorer.cursor.row > first.row);
        assert_int_equal(canvas_at(&driver->canvas, 50, 14)->style.paper,
                         cell_at(driver, driver->explorer.cursor).style.paper);
    }
}

static void the_hints_follow_what_the_user_is_doing(void **state)
{
    (void)state;
    static const struct {
        const char *source, *keys, *shown, *left_out;
    } cases[] = {
        {"delve", "", "I layers", "t travel"},
        {"delve", "g", "i why tiles change", "arrows move"},
        {"delve", "g Left Right", "x route  t travel  X A*", "g/G step"},
        {"delve", "X i", "p play or pause", "t travel"},
        {"living-labyrinth", "", "x route", "D paint"},
        {"hex-life", "", "e settings", "arrows move"},
        {"hex-life", "i", "g/G step", "> exit"},
        {"blank", "", "D paints live tiles", "arrows move"},
        {"hex-life", "?", "O  alive  .  dead", "@  you"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct driver *driver = driver_start(cases[i].source, "seed=3");
        driver_keys(driver, cases[i].keys);
        assert_contains(driver_screen(driver), cases[i].shown);
        assert_lacks(driver_screen(driver), cases[i].left_out);
    }
}

static void the_cursor_comes_and_goes_without_ending_the_watching(void **state)
{
    (void)state;
    struct driver *driver = driver_start("coral", "seed=1");
    driver_keys(driver, "P");
    driver_wait(driver, 1000);
    driver_keys(driver, "p i");
    assert_contains(driver_screen(driver), "wanders");
    driver_keys(driver, "Esc");
    assert_false(tile_exists(driver->explorer.cursor));
    assert_contains(driver_screen(driver), "p pause or play");
}

static void a_hunter_keeps_the_score_and_the_distance_in_view(void **state)
{
    (void)state;
    struct driver *driver = driver_start("living-labyrinth", "seed=968496");
    assert_contains(
        driver_screen(driver),
        " living-labyrinth  life  B0156/S01345H  gen 30, next in 4  seed 968496  score 0");
    driver_keys(driver, "t");
    while (driver_game(driver)->play.moves < 5)
        driver_wait(driver, 10);
    int distance = driver->explorer.shift_distance;
    assert_contains(driver_screen(driver), shell_format("The treasure is %d moves away", distance));
    driver_keys(driver, "Esc");
    assert_contains(driver_screen(driver),
                    shell_format("the treasure was %d moves away", distance));
    driver_keys(driver, "r");
    assert_lacks(driver_screen(driver), "moves away");
}

static void the_ending_follows_no_stale_news(void **state)
{
    (void)state;
    struct driver *driver = driver_start("dungeon", "seed=1 layers=1");
    driver_keys(driver, "t");
    driver_wait(driver, 30000);
    assert_contains(driver_screen(driver), "You escaped");
    assert_lacks(driver_screen(driver), "You take");
}

static void stepping_through_the_watching_leads_to_the_passes(void **state)
{
    (void)state;
    struct driver *driver = driver_start("delve", "seed=3");
    driver_keys(driver, "P g g g g");
    assert_contains(driver_screen(driver), "p pause or play");
    driver_keys(driver, "g G g");
    assert_contains(driver_screen(driver), "tunnel 1 of");
    while (driver->explorer.replay.kind != REPLAY_NONE)
        driver_keys(driver, "g");
    assert_int_equal(driver_layer(driver)->state.at.step, 4);
    driver_keys(driver, "g");
    assert_int_equal(driver_layer(driver)->state.at.step, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(the_status_line_names_the_rule),
        SHELL_TEST(a_step_either_way_marks_births_and_deaths),
        SHELL_TEST(dying_tiles_show_their_state),
        SHELL_TEST(the_cursor_marks_the_neighbours_that_the_rule_reads),
        SHELL_TEST(the_cursor_says_why_a_tile_was_born_and_what_comes_next),
        SHELL_TEST(a_game_states_its_rules_and_counts_finds),
        SHELL_TEST(watching_shows_each_tunnel_and_pass_and_can_be_paused),
        SHELL_TEST(watching_shows_walkers_and_worms_at_work),
        SHELL_TEST(the_search_finds_the_shortest_way_keys_included),
        SHELL_TEST(the_search_steps_both_ways_and_explains_a_tile),
        SHELL_TEST(a_pattern_opens_plain_and_whole),
        SHELL_TEST(dense_hexes_keep_their_stagger),
        SHELL_TEST(the_plain_view_pans_and_zooms_in_under_a_click),
        SHELL_TEST(the_hints_follow_what_the_user_is_doing),
        SHELL_TEST(the_cursor_comes_and_goes_without_ending_the_watching),
        SHELL_TEST(a_hunter_keeps_the_score_and_the_distance_in_view),
        SHELL_TEST(the_ending_follows_no_stale_news),
        SHELL_TEST(stepping_through_the_watching_leads_to_the_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
