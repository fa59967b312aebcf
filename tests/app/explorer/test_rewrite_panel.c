/* Watching rewrite rules in the explorer, and changing them in their panel. */
#include <stdlib.h>
#include <string.h>

#include "algorithms/rewrite/rewrite.h"
#include "algorithms/rewrite/rules.h"
#include "explorer/panels/rules.h"
#include "grid/grid.h"
#include "support/driver.h"
#include "support/shell.h"

static const char preset[] = "seed: 1\n"
                             "layers: 1\n"
                             "algorithm: rewrite\n"
                             "rewrite:\n"
                             "  legend: {o: floor}\n"
                             "  origin: o\n"
                             "  rules:\n"
                             "    - {name: grow, one: 'o# -> oo', turns: 100} # the cave\n"
                             "    - {each: 'o# -> o-', chance: 50%}\n"
                             "    - '^ -> .'\n";

static struct driver *start(void)
{
    shell_write("r.yaml", preset);
    return driver_start("r.yaml", "");
}

static const char *rules_of(const struct driver *driver)
{
    return worlds_value(editor_config(&driver->explorer.editor), 0, "rewrite.rules");
}

static int count_in(const char *text, const char *part)
{
    int count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

static void a_step_shows_its_rule_its_glyphs_and_its_changes(void **state)
{
    (void)state;
    struct driver *driver = start();
    driver_keys(driver, "G G G");
    assert_contains(driver_screen(driver), "rewrite: line 8, grow: o# -> oo");
    assert_in_range(count_in(driver_map(driver), "o"), 97,
                    99); /* The player and the exit hide two. */
    const struct rewrite_watch *watch = driver->explorer.marks.rewrite;
    assert_int_equal(plane_count(rewrite_watch_changed(watch)), 1);
    assert_true(plane_get(rewrite_watch_changed(watch), driver_layer(driver)->state.head));
    driver_keys(driver, "g g g");
    assert_int_equal(count_in(driver_map(driver), "o"), 0);
}

static void the_cursor_says_what_wrote_a_tile_and_what_could(void **state)
{
    (void)state;
    struct driver *driver = start();
    driver_keys(driver, "G i");
    driver->explorer.cursor = driver_layer(driver)->state.head;
    driver_keys(driver, "Right Left");
    assert_contains(driver_screen(driver), " by line 8, grow: o# -> oo");
    assert_contains(driver_screen(driver), "No rule could change it now");
    while (plane_get(&driver_layer(driver)->state.floor, driver->explorer.cursor))
        driver_keys(driver, "Left");
    assert_contains(driver_screen(driver), "No rule has written this tile");
    assert_contains(driver_screen(driver),
                    "Could change it now: line 8: o# -> oo;  line 9: o# -> o-");
}

static void playing_lingers_on_a_step_of_one_turn(void **state)
{
    (void)state;
    shell_write("r.yaml",
                "seed: 1\nalgorithm: rewrite\nrewrite.rules: [{one: '# -> .', turns: 600}, "
                "{each: '.# -> .-'}, '. -> ,']\n");
    struct driver *driver = driver_start("r.yaml", "");
    driver_keys(driver, "p");
    int ticks_on_it = 0, ticks = 0;
    for (; ticks < 1000 && !layer_is_finished(driver_layer(driver)); ticks++) {
        driver_wait(driver, 20);
        ticks_on_it += driver_layer(driver)->state.at.step == 601;
    }
    assert_in_range(ticks_on_it, 20, 30);
    assert_in_range(ticks, 300, 550);
}

static void the_panel_draws_the_rules_and_counts_them(void **state)
{
    (void)state;
    struct driver *driver = start();
    driver_keys(driver, ":rewrite_rules");
    driver_wait(driver, 1);
    const char *screen = driver_screen(driver);
    assert_contains(screen, "o #  > o o");
    assert_contains(screen, "100 turns");
    assert_contains(screen, "100x");
    assert_contains(screen, "o -  50%");
    assert_contains(screen, "never");
}

static void each_key_changes_the_rules_as_a_preset_would_spell_it(void **state)
{
    (void)state;
#define GROW "{name: grow, one: \"o# -> oo\", turns: 100}"
#define SHORE "{each: \"o# -> o-\", chance: 50%}"
    static const char *const cases[][2] = {
        {"Right", "[{name: grow, one: \"o# -> oo\", turns: 110}, " SHORE ", \"^ -> .\"]"},
        {"Down Down Down Left", "[" GROW ", {each: \"o# -> o-\", chance: 45%}, \"^ -> .\"]"},
        {"End Space", "[" GROW ", " SHORE ", {one: \"^ -> .\", skip: true}]"},
        {"Down Space Space", "[" GROW ", " SHORE ", \"^ -> .\"]"},
        {"Down Del", "[" SHORE ", \"^ -> .\"]"},
        {"} }", "[" SHORE ", \"^ -> .\", " GROW "]"},
        {"End Enter - Space - > Space ~ Enter", "[" GROW ", " SHORE ", \"- -> ~\"]"},
        {"A o - > . Enter", "[" GROW ", \"o->.\", " SHORE ", \"^ -> .\"]"},
        {"End D Right o Esc", "[" GROW ", " SHORE ", \"^o -> .?\"]"},
        {"End D Down o Esc",
         "[" GROW ", " SHORE ", {one: {from: \"^\\n o\\n\", to: \".\\n ?\\n\"}}]"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct driver *driver = start();
        driver_keys(driver, shell_format(":rewrite_rules %s", cases[i][0]));
        assert_string_equal(rules_of(driver), cases[i][1]);
    }
}

static void a_rule_that_cannot_run_leaves_the_map_alone(void **state)
{
    (void)state;
    struct driver *driver = start();
    const char *before = shell_format("%s", rules_of(driver));
    driver_keys(driver, ":rewrite_rules End Enter");
    driver_type(driver, "o# -> #o");
    driver_keys(driver, "Enter");
    assert_contains(driver_screen(driver), "never end");
    driver_keys(driver, "Esc");
    assert_contains(driver_screen(driver), "^  > .");
    assert_string_equal(rules_of(driver), before);
}

static void a_change_to_a_builtin_set_is_saved_whole_and_undone_at_once(void **state)
{
    (void)state;
    shell_write("r.yaml",
                "seed: 2 # mine\nlayers: 1\nalgorithm: rewrite\nrewrite: {rules: mine}\n");
    struct driver *driver = driver_start("r.yaml", "");
    driver_keys(driver, ":rewrite_rules End Space U");
    assert_string_equal(rules_of(driver), "mine");
    driver_keys(driver, "End Space");
    assert_contains(rules_of(driver), "turns: 0.1%, skip: true}]");
    driver_keys(driver, "Esc S Enter Enter");
    assert_contains(shell_read("r.yaml", NULL), "seed: 2 # mine");
    assert_true(worlds_same_cave(driver_layer(driver), driver_layer(driver_start("r.yaml", ""))));
}

/* Whatever is painted, the rule that is read back from its text has the same picture. */
static void a_painted_rule_reads_back_as_it_was_painted(void **state)
{
    (void)state;
    for (int seed = 0; seed < worlds_seed_count(600); seed++) {
        enum shape shape = (enum shape)(seed % 3);
        struct rng rng = {(uint64_t)seed};
        struct rule_sketch sketch = {shape != SHAPE_SQUARE, .area = {10, 10, 1, 1}}, again;
        int across = 1 + seed / 3 % 4, down = 1 + seed / 12 % 4;
        struct tile first = NO_TILE;
        for (int i = 0; i < 5; i++) {
            struct tile tile = {10 + rng_below(&rng, across), 10 + seed / 48 % 2};
            tile.row += rng_below(&rng, down);
            sketch.glyphs[0][tile.row][tile.col] = (uint32_t) "#~"[i % 2];
            sketch.glyphs[1][tile.row][tile.col] = '.';
            first = tile_exists(first) && tile_before(first, tile) ? first : tile;
        }
        const struct node *sides = rule_sketch_spell(&sketch);
        struct node one = *sides;
        one.key = "one";
        struct rewrite_params params = {
            .rules = &(struct node){NODE_MAPPING, .text = "", .key = "", .first = &one}};
        struct rule_set set;
        struct error error = {0};
        if (!rule_set_read(&set, &params, &builtin_catalogue, shape, &error))
            fail_msg("%s", error.text);
        rule_sketch_make(&again, &set.rules.items[0], shape);

        struct grid grid = grid_make(sketch.hexes ? SHAPE_POINTY : shape, SKETCH_SIDE, SKETCH_SIDE);
        struct tile moved = NO_TILE;
        EACH_TILE(&grid, 0, tile)
            if (!tile_exists(moved) && again.glyphs[1][tile.row][tile.col] == '.')
                moved = tile;
        EACH_TILE(&grid, 0, tile) {
            struct tile there = lattice_offset(&grid, moved, lattice_between(&grid, first, tile));
            if (sketch.glyphs[0][tile.row][tile.col])
                assert_int_equal(again.glyphs[0][there.row][there.col],
                                 sketch.glyphs[0][tile.row][tile.col]);
        }
        rule_set_free(&set);
        node_release(sides);
    }
}

static void any_keys_leave_rules_that_can_be_read(void **state)
{
    (void)state;
    static const char *const keys[] = {"Up", "Down", "Down", "Left", "Right", "Space", "Enter", "D",
                                       "D",  "A",    "Del",  "{",    "}",     "g",     "G",     "U",
                                       "R",  "Tab",  "o",    ".",    "#",     "End",   "Esc"};
    for (int seed = 0; seed < worlds_seed_count(6); seed++) {
        struct rng rng = {(uint64_t)seed};
        struct driver *driver = driver_start(
            "caverns",
            shell_format(
                "seed=%d layers=1 grid.width=16 grid.height=12 grid.shape=%s algorithm=rewrite "
                "stages.1.steps=300 rewrite.rules=%s",
                seed, shape_names[seed % 3],
                seed % 4 == 3 ? "'#->.'" : builtin_rules_names[seed % 12]));
        driver_resize(driver, seed % 2 ? 80 : 30, seed % 2 ? 24 : 9, seed % 3 == 0);
        for (int i = 0; i < 150; i++) {
            if (!driver->explorer.panel)
                driver_keys(driver, ":rewrite_rules");
            driver_keys(driver, keys[rng_below(&rng, COUNT_OF(keys))]);
            driver_wait(driver, 1);
            driver_screen(driver);
        }
        assert_true(config_check(editor_config(&driver->explorer.editor), &(struct error){0}));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_step_shows_its_rule_its_glyphs_and_its_changes),
        SHELL_TEST(the_cursor_says_what_wrote_a_tile_and_what_could),
        SHELL_TEST(playing_lingers_on_a_step_of_one_turn),
        SHELL_TEST(the_panel_draws_the_rules_and_counts_them),
        SHELL_TEST(each_key_changes_the_rules_as_a_preset_would_spell_it),
        SHELL_TEST(a_rule_that_cannot_run_leaves_the_map_alone),
        SHELL_TEST(a_change_to_a_builtin_set_is_saved_whole_and_undone_at_once),
        SHELL_TEST(a_painted_rule_reads_back_as_it_was_painted),
        SHELL_TEST(any_keys_leave_rules_that_can_be_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
