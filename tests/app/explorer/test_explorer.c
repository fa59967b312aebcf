/* What the explorer's keys do to the map. */
#include <stdlib.h>
#include <string.h>

#include "support/driver.h"

/* That the layer in view is the one that those settings give. */
static void assert_shows(struct driver *driver, const char *words)
{
    const struct layer *shown = driver_layer(driver);
    struct world wanted = worlds_make("%s", words);
    assert_true(worlds_same_cave(shown, &wanted.layers[shown->index]));
    world_free(&wanted);
}

static void stepping_gives_what_generate_gives(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=5");
    driver_keys(driver, "[");
    for (int generation = 0; generation < 9; generation++) {
        char *made = shell_format(
            "%s",
            shell_ok("hexcave generate --seed 5 --layer 1 --set life.generations=%d", generation));
        *strchr(made, '<') = '@';
        assert_string_equal(driver_map(driver), made);
        driver_keys(driver, "g");
    }
    driver_keys(driver, "G G G");
    assert_shows(driver, "seed=5 life.generations=6");
    driver_keys(driver, "]");
    assert_shows(driver, "seed=5");
}

static void playing_runs_to_the_end_and_joins(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=5 algorithm=[dla,walk]");
    driver_keys(driver, "J p + + +");
    driver_wait(driver, 300);
    assert_in_range(driver_layer(driver)->state.at.step, 10, 100);
    driver_keys(driver, "p");
    int paused = driver_layer(driver)->state.at.step;
    driver_wait(driver, 300);
    assert_int_equal(driver_layer(driver)->state.at.step, paused);
    driver_keys(driver, "p");
    driver_wait(driver, 5000);
    assert_shows(driver, "seed=5 algorithm=[dla,walk]");
    assert_lacks(driver_screen(driver), "raw");
}

static void tab_keeps_the_seed_and_each_algorithm_s_settings(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=5 dla.fill=20% life.fill=55%");
    driver_keys(driver, ">");
    for (int i = 1; i <= ALGORITHM_none; i++) { /* Tab leaves out `none`, which is the last. */
        driver_keys(driver, "Tab");
        assert_shows(
            driver,
            shell_format("seed=5 layers=3 dla.fill=20%% life.fill=55%% layers.2.algorithm=%s",
                         algorithm_names[(ALGORITHM_life + i) % ALGORITHM_none]));
    }
    driver_keys(driver, "BTab <");
    assert_shows(driver, "seed=5 life.fill=55%");
}

static void an_added_automaton_works_on_the_layer_as_it_stands(void **state)
{
    (void)state;
    static const char *const before[] = {"]",
                                         "[ g g g g g g g g g",
                                         "A l g g",
                                         "A 9 0 Enter g",
                                         "A l g g J i Enter Esc J G",
                                         "A l ] g J i Enter Esc J ]"};
    for (int i = 0; i < COUNT_OF(before); i++) {
        struct driver *driver = driver_start("coral", "seed=5");
        driver_keys(driver, before[i]);
        struct plane floor = plane_clone(&driver_layer(driver)->state.floor);
        driver_keys(driver, "A w 2 4 0 Enter");
        assert_contains(driver_screen(driver), "wolfram  code 240  gen 0");
        assert_true(plane_same(&floor, &driver_layer(driver)->state.floor));

        /* Code 240 copies the tile to the north-west. */
        driver_keys(driver, "g");
        const struct layer *layer = driver_layer(driver);
        EACH_TILE(&layer->grid, 1, tile)
            assert_int_equal(plane_get(&layer->state.floor, tile),
                             plane_get(&floor, oracle_step(&layer->grid, tile, NORTH_WEST)));
        plane_free(&floor);
    }
}

static void an_added_automaton_keeps_a_layout_s_landmarks(void **state)
{
    (void)state;
    static const char *const scopes[][2] = {{"", "A l"}, {"layers.2.", "> A l"}};
    for (int i = 0; i < COUNT_OF(scopes); i++) {
        struct driver *driver =
            driver_start("caverns", shell_format("seed=5 life.generations=0 %slayout=%s",
                                                 scopes[i][0], "<..>.../..,,.../......./......."));
        struct world before = worlds_from_config(driver_game(driver)->world.config);
        driver_keys(driver, scopes[i][1]);
        assert_contains(driver_screen(driver), "life+life");
        assert_true(worlds_same_cave(driver_layer(driver), &before.layers[i]));

        struct world after = worlds_from_config(driver_game(driver)->world.config);
        assert_true(worlds_same(&after, &before));
        world_free(&before);
        world_free(&after);
    }
}

static void open_panels_follow_an_undo(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=5");
    driver_keys(driver, "Tab c U");
    assert_contains(driver_screen(driver), "life (now)");
    driver_keys(driver, "Enter");
    assert_shows(driver, "seed=5 algorithm=wolfram");

    driver = driver_start("caverns", "seed=5");
    driver_keys(driver, "A 3 0 Enter A U 9 0 Enter g");
    assert_shows(driver, "seed=5 algorithm=[life,wolfram] wolfram.code=90 wolfram.generations=1");
}

static void another_code_is_tried_on_the_same_cave(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=5 algorithm=dla");
    driver_keys(driver, "A 3 0 Enter g g A 9 0 Enter g");
    assert_shows(driver, "seed=5 algorithm=[dla,wolfram] wolfram.code=90 wolfram.generations=1");
}

static void a_treasure_is_undone_by_itself(void **state)
{
    (void)state;
    struct driver *driver = driver_start("labyrinth", "seed=1");
    driver_keys(driver, "g");
    const char *seeds[2];
    for (int level = 0; level < 2; level++) {
        driver_keys(driver, "t");
        driver_wait(driver, 10000);
        seeds[level] = shell_format("%s", world_seed(&driver_game(driver)->world));
    }
    assert_string_not_equal(seeds[0], seeds[1]);
    driver_keys(driver, "U");
    assert_string_equal(world_seed(&driver_game(driver)->world), seeds[0]);
}

static void a_saved_preset_takes_over_the_panel_s_changes(void **state)
{
    (void)state;
    shell_write("mine.yaml", "life: {fill: 50%} # by hand\n");
    struct driver *driver = driver_start("mine.yaml", "seed=5");
    driver_keys(driver, "e Down Right Esc S Enter Enter y");
    shell_ok("sed -i s/51%%/55%%/ mine.yaml");
    driver_wait(driver, 1000);
    assert_shows(driver, "seed=5 life.fill=55%");
    driver_keys(driver, "S Enter Enter y");
    assert_contains(shell_ok("cat mine.yaml.*"), "# by hand");

    driver_keys(driver, "Tab");
    shell_ok("echo 'algorithm: dla' >> mine.yaml");
    driver_wait(driver, 1000);
    assert_contains(driver_screen(driver), "overrides algorithm");
}

static void every_change_is_undone_and_redone(void **state)
{
    (void)state;
    /* Each of these has to succeed. On a few other seeds the swap is refused, as it bars the way.
     */
    static const char *const changes[] = {
        "Tab", "e Down Right Esc",  "i l Enter Esc J",     "g g G g",
        "A l", "o c o r a l Enter", "i h h :put_exit Esc", "r",
    };
    struct driver *driver = driver_start("caverns", "seed=5");
    struct game before[COUNT_OF(changes) + 1] = {game_clone(driver_game(driver))};
    for (int i = 0; i < COUNT_OF(changes); i++) {
        driver_keys(driver, changes[i]);
        before[i + 1] = game_clone(driver_game(driver));
    }
    for (int i = COUNT_OF(changes) - 1; i >= 0; i--) {
        driver_keys(driver, "U");
        assert_true(
            worlds_same_state(&driver_layer(driver)->state, &before[i].world.layers[0].state));
        assert_true(worlds_same_cave(driver_layer(driver), &before[i].world.layers[0]));
    }
    driver_keys(driver, "U");
    assert_contains(driver_screen(driver), "Nothing to undo");
    for (int i = 1; i <= COUNT_OF(changes); i++) {
        driver_keys(driver, "R");
        assert_true(worlds_same_cave(driver_layer(driver), &before[i].world.layers[0]));
    }
    for (int i = 0; i <= COUNT_OF(changes); i++)
        game_free(&before[i]);
}

static void a_drawn_pattern_steps_and_comes_back(void **state)
{
    (void)state;
    struct driver *driver =
        driver_start("caverns", "seed=1 grid.shape=square life.rule=B3/S23 life.fill=0 "
                                "life.generations=0 join.method=none");
    driver_keys(driver, "i Enter l Enter l Enter Esc");
    const char *drawn = driver_map(driver);
    assert_contains(drawn, "# @ . > #");
    driver_keys(driver, "g");
    assert_true(plane_get(&driver_layer(driver)->state.floor, (struct tile){20, 9}));
    driver_keys(driver, "g g g G G G G");
    assert_string_equal(driver_map(driver), drawn);
}

static void drawing_twice_on_a_trail_leaves_it_dead(void **state)
{
    (void)state;
    const char *words =
        "seed=1 algorithm=wolfram wolfram.code=90 wolfram.fill=0 wolfram.trail=true";
    struct driver *driver = driver_start("caverns", words);
    driver_keys(driver, "J i Enter Enter Esc g");
    struct world wanted = worlds_make("%s wolfram.generations=4", words);
    assert_true(plane_same(&driver_layer(driver)->state.live, &wanted.layers[0].state.live));
    world_free(&wanted);
}

static void stairs_lead_down_and_up(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=5");
    struct tile exit = driver_layer(driver)->map.exit;
    driver_keys(driver, "t");
    driver_wait(driver, 60);
    driver_keys(driver, ":");
    assert_contains(driver_screen(driver), "Commands");
    driver_keys(driver, "Esc");
    int stopped = driver_game(driver)->play.moves;
    driver_wait(driver, 1000);
    assert_int_equal(driver_game(driver)->play.moves, stopped);
    assert_contains(driver_screen(driver), "gen 4");

    driver_keys(driver, "t");
    driver_wait(driver, 10000);
    assert_contains(driver_screen(driver), "layer 2/3");
    assert_tile_equal(game_player(driver_game(driver)), exit);
    driver_keys(driver, "Enter g g");
    assert_contains(driver_screen(driver), "layer 1/3");
    assert_tile_equal(driver_layer(driver)->map.exit, exit);
    driver_keys(driver, "Enter");
    assert_contains(driver_screen(driver), "layer 2/3");
}

static void the_panel_tunes_one_layer_or_all(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=5 life.fill=50%");
    driver_keys(driver, "e Down Right Right");
    assert_contains(driver_screen(driver), "*Alive at first   52%");
    assert_shows(driver, "seed=5 life.fill=52%");
    driver_keys(driver, "L 4 7 Enter");
    assert_shows(driver, "seed=5 life.fill=47%");
    assert_string_equal(worlds_value(driver_game(driver)->world.config, 1, "life.fill"), "52%");

    driver_keys(driver, "Enter 4 , 5 Enter");
    assert_contains(driver_screen(driver), "life.fill must be a share");
    assert_shows(driver, "seed=5 life.fill=47%");
    driver_keys(driver, "Esc L Del");
    assert_contains(driver_screen(driver), "Layer 1 keeps its own value");
    assert_string_equal(worlds_value(driver_game(driver)->world.config, 1, "life.fill"), "50%");
    driver_keys(driver, "L Del");
    assert_contains(driver_screen(driver), "  Alive at first   50%");
}

static void the_panel_flips_a_code_s_neighbourhoods(void **state)
{
    (void)state;
    struct driver *driver = driver_start("reef", "seed=5");
    driver_keys(driver, "e Down Down");
    assert_contains(driver_screen(driver), "... ..# .#. .## #.. #.# ##. ###");
    assert_contains(driver_screen(driver), "[.]  .   .   #   .   #   #   #");
    driver_keys(driver, "Left Enter");
    assert_string_equal(worlds_value(driver_game(driver)->world.config, 0, "wolfram.code"), "233");
}

static void a_preset_reloads_and_keeps_the_panel_s_changes(void **state)
{
    (void)state;
    shell_write("mine.yaml", "life: {fill: 50%}\n");
    struct driver *driver = driver_start("mine.yaml", "seed=5");
    driver_keys(driver, "e Down Down Right");
    shell_ok("echo 'life: {fill: 45%%, generations: 1}' > new && mv new mine.yaml");
    driver_wait(driver, 1000);
    assert_shows(driver, "seed=5 life.fill=45% life.generations=5");
    assert_contains(driver_screen(driver), "*Generations");

    shell_write("mine.yaml", "life: {fil: 40%}\n");
    driver_wait(driver, 1000);
    assert_contains(driver_screen(driver), "mine.yaml:1:8");
    assert_shows(driver, "seed=5 life.fill=45% life.generations=5");
}

static void the_opener_filters_and_takes_paths(void **state)
{
    (void)state;
    shell_write("here.yaml", "about: Found by its words\nalgorithm: dla\n");
    shell_write("deep/there.yaml", "algorithm: walk\n");
    struct driver *driver = driver_start("caverns", "seed=5");
    driver_type(driver, "oits words");
    assert_contains(driver_screen(driver), "here.yaml");
    assert_lacks(driver_screen(driver), "burrow");
    driver_keys(driver, "Enter");
    assert_shows(driver, "seed=5 algorithm=dla");
    driver_type(driver, "odeep/where.yaml\n");
    assert_contains(driver_screen(driver), "No such file");
    driver_keys(driver, "Esc");
    driver_type(driver, "odeep/there.yaml\n");
    assert_shows(driver, "seed=5 algorithm=walk");
}

static void saving_asks_before_it_replaces(void **state)
{
    (void)state;
    shell_write("mine.yaml", "# precious\n");
    struct driver *driver = driver_start("caverns", "seed=5");
    driver_type(driver, "gS\nmine\n");
    assert_contains(driver_screen(driver), "mine.yaml exists. Replace it?");
    driver_keys(driver, "Enter n");
    assert_string_equal(shell_read("mine.yaml", NULL), "# precious\n");
    driver_keys(driver, "Enter y");
    assert_string_equal(shell_read("mine.yaml.bak", NULL), "# precious\n");
    assert_string_equal(driver_map(driver_start("mine.yaml", "")), driver_map(driver));

    driver_type(driver, "Sm\nnowhere/map.yaml\n");
    assert_contains(driver_screen(driver), "nowhere/map.yaml: cannot write");
    driver_keys(driver, "Esc Enter Enter");
    assert_string_equal(driver_map(driver_start("caverns-5-map.yaml", "")), driver_map(driver));
}

static void cancelled_work_changes_nothing(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=5 grid.width=100 grid.height=100");
    const char *map = driver_map(driver);
    driver->patience = 5;
    driver_keys(driver, "BTab");
    assert_contains(driver_screen(driver), "Cancelled");
    assert_string_equal(driver_map(driver), map);
    driver_keys(driver, "BTab");
    assert_shows(driver, "seed=5 grid.width=100 grid.height=100 algorithm=dla");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(stepping_gives_what_generate_gives),
        SHELL_TEST(playing_runs_to_the_end_and_joins),
        SHELL_TEST(tab_keeps_the_seed_and_each_algorithm_s_settings),
        SHELL_TEST(an_added_automaton_works_on_the_layer_as_it_stands),
        SHELL_TEST(an_added_automaton_keeps_a_layout_s_landmarks),
        SHELL_TEST(open_panels_follow_an_undo),
        SHELL_TEST(another_code_is_tried_on_the_same_cave),
        SHELL_TEST(a_treasure_is_undone_by_itself),
        SHELL_TEST(a_saved_preset_takes_over_the_panel_s_changes),
        SHELL_TEST(every_change_is_undone_and_redone),
        SHELL_TEST(a_drawn_pattern_steps_and_comes_back),
        SHELL_TEST(drawing_twice_on_a_trail_leaves_it_dead),
        SHELL_TEST(stairs_lead_down_and_up),
        SHELL_TEST(the_panel_tunes_one_layer_or_all),
        SHELL_TEST(the_panel_flips_a_code_s_neighbourhoods),
        SHELL_TEST(a_preset_reloads_and_keeps_the_panel_s_changes),
        SHELL_TEST(the_opener_filters_and_takes_paths),
        SHELL_TEST(saving_asks_before_it_replaces),
        SHELL_TEST(cancelled_work_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
