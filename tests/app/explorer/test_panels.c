/* What all panels have in common, and the lists of presets and of formats. */
#include <string.h>

#include "support/driver.h"

static void esc_and_q_close_every_panel_and_help_returns_to_it(void **state)
{
    (void)state;
    static const char *const openers[] = {"e", "A", "c", "C", "S", ":export", ":find_a_rule", "o"};
    for (int i = 0; i < COUNT_OF(openers); i++) {
        struct driver *driver = driver_start("caverns", "seed=1 grid.width=15 grid.height=9");
        driver_keys(driver, openers[i]);
        const struct panel *panel = driver->explorer.panel;
        assert_non_null(panel);
        driver_keys(driver, "End Home ?");
        assert_contains(driver_screen(driver), "Help");
        driver_keys(driver, "Esc");
        assert_ptr_equal(driver->explorer.panel, panel);
        driver_keys(driver, "Esc");
        assert_null(driver->explorer.panel);
        if (strcmp(openers[i], "o") == 0) /* There, q is typed into the filter. */
            continue;
        driver_keys(driver, shell_format("%s q", openers[i]));
        assert_null(driver->explorer.panel);
        assert_false(driver->explorer.quit);
        assert_int_equal(driver->explorer.editor.history.undoable, 0);
    }
}

static void home_and_end_choose_the_first_and_the_last(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=1 grid.width=15 grid.height=9");
    driver_keys(driver, "c Home");
    assert_contains(driver_screen(driver), ">walk");
    driver_keys(driver, "End");
    assert_contains(driver_screen(driver),
                    shell_format(">%s", algorithm_names[ALGORITHM_none - 1]));
    driver_keys(driver, "Esc e g Home");
    assert_contains(driver_screen(driver), ">walk");
    driver_keys(driver, "End");
    assert_contains(driver_screen(driver), ">random");
    driver_keys(driver, "Esc Esc o Home Enter");
    assert_contains(driver_screen(driver), "new level");
}

static void saving_and_exporting_are_apart(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=1");
    driver_keys(driver, "S");
    assert_lacks(driver_screen(driver), "json");
    driver_keys(driver, "End Enter");
    assert_lacks(driver_screen(driver), "preset");
    driver_keys(driver, "j Enter Enter");
    assert_string_equal(shell_ok("jq '.layers | length' caverns-1.json"), "3\n");
}

static void presets_are_grouped_as_levels_games_and_automata(void **state)
{
    (void)state;
    shell_ok("mkdir -p \"$XDG_CONFIG_HOME/hexcave/presets\" && "
             "echo 'play.goal: treasure' > \"$XDG_CONFIG_HOME/hexcave/presets/hunt.yaml\"");
    assert_string_equal(shell_ok("hexcave presets | sed 's/.* //' | uniq"),
                        "[levels]\n[games]\n[automata]\n");
    assert_string_equal(shell_ok("hexcave presets | grep -E '^(delve|hunt|rule-30|swarm) ' | "
                                 "sed 's/ .* / /'"),
                        "delve [levels]\nhunt [games]\nrule-30 [automata]\nswarm [automata]\n");

    struct driver *driver = driver_start("caverns", "seed=1");
    driver_keys(driver, "o");
    assert_contains(driver_screen(driver), "Levels");
    driver_keys(driver, "End");
    const char *games = strstr(driver_screen(driver), "Games");
    assert_non_null(games);
    assert_contains(strstr(strstr(games, "labyrinth"), "Automata"), "sierpinski");
    for (int i = 0; i < 100;
         i++) /* No heading can be chosen, on the way round in either direction. */
        driver_keys(driver, i < 50 ? "Up" : "Down");
    driver_keys(driver, "Enter");
    assert_string_equal(driver->explorer.editor.document.title, "swarm");
}

static void a_material_is_found_by_typing(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=1");
    driver_keys(driver, "D M l a v");
    assert_lacks(driver_screen(driver), "shallows");
    driver_keys(driver, "Enter Right Right Space Space");
    assert_int_equal(tile_map_get(&driver_layer(driver)->map, driver->explorer.cursor), TILE_LAVA);
}

static void the_newest_autosave_is_named_and_comes_first(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=7");
    driver_keys(driver, "e Down Right Esc q");
    driver = driver_start("delve", "seed=1");
    driver_keys(driver, "o");
    assert_contains(strstr(driver_screen(driver), "caverns, seed 7"), "Levels");
    assert_contains(driver_screen(driver), "m ago");
    driver_keys(driver, "Up Enter");
    assert_string_equal(world_seed(&driver_game(driver)->world), "7");
}

/* Enter waits for the list of changes, which a thread makes for so long a preset. */
static void a_preset_with_many_drawings_is_saved_while_its_changes_are_listed(void **state)
{
    (void)state;
    shell_ok("(echo 'seed: 1'; echo drawings:; seq -f '  room%%g: {layout: \"+.+\"}' 300) >p.yaml");
    struct driver *driver = driver_start("p.yaml", "");
    driver->explorer.editor.may_defer = true;
    driver_keys(driver, "e Down Right Esc S Enter Enter");
    assert_contains(shell_read("p.yaml", NULL), "fill: ");
    driver_keys(driver, "e Right Esc S Enter");
    while (strstr(driver_screen(driver), "Listing the changes"))
        driver_wait(driver, 100);
    assert_contains(driver_screen(driver), "[x] life.fill");
    driver_keys(driver, "x Esc");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(esc_and_q_close_every_panel_and_help_returns_to_it),
        SHELL_TEST(home_and_end_choose_the_first_and_the_last),
        SHELL_TEST(saving_and_exporting_are_apart),
        SHELL_TEST(presets_are_grouped_as_levels_games_and_automata),
        SHELL_TEST(a_material_is_found_by_typing),
        SHELL_TEST(the_newest_autosave_is_named_and_comes_first),
        SHELL_TEST(a_preset_with_many_drawings_is_saved_while_its_changes_are_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
