/* Managing layers from the stack and the palette, and building a level from nothing. */
#include <string.h>

#include "support/driver.h"
#include "support/tmux.h"

/* Returns the last algorithm of each layer, as in "life worms ". */
static const char *order_of(const struct driver *driver)
{
    const struct world *world = &driver_game(driver)->world;
    const char *text = "";
    for (int i = 0; i < world->layer_count; i++)
        text = shell_format("%s%s ", text,
                            settings_last_stage(world->layers[i].settings)->algorithm->name);
    return text;
}

static const char three_layers[] = "seed: 3\ngrid: {width: 21, height: 13}\nlayers:\n"
                                   "  - algorithm: worms # the top\n"
                                   "  - algorithm: dla # the middle\n"
                                   "  - algorithm: maze # the bottom\n";

static void each_change_to_the_layers_is_one_undo_and_is_saved(void **state)
{
    (void)state;
    static const struct {
        const char *keys, *order, *chosen;
    } cases[] = {
        {"I Down A", "worms dla life maze ", "layer 3/4"},
        {"I Down Y", "worms dla dla maze ", "layer 3/4"},
        {"I Down Del", "worms maze ", "layer 2/2"},
        {"I Down {", "dla worms maze ", "layer 1/3"},
        {"I Down }", "worms maze dla ", "layer 3/3"},
        {":move_layer_down", "dla worms maze ", "layer 2/3"},
        {"e :delete_layer", "dla maze ", "layer 1/2"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        shell_write("mine.yaml", three_layers);
        struct driver *driver = driver_start("mine.yaml", "");
        driver_keys(driver, cases[i].keys);
        assert_string_equal(order_of(driver), cases[i].order);
        assert_contains(driver_screen(driver), cases[i].chosen);
        driver_keys(driver, "U");
        assert_string_equal(order_of(driver), "worms dla maze ");
        driver_keys(driver, "R S Enter Enter");
        assert_string_equal(order_of(driver_start("mine.yaml", "")), cases[i].order);
        assert_contains(shell_read("mine.yaml", NULL), "maze # the bottom");
    }
}

static void a_new_level_is_built_reordered_walked_and_exported(void **state)
{
    (void)state;
    struct driver *driver = driver_start("delve", "seed=5");
    driver_keys(driver, ":new_level I A :algorithm_rooms A :algorithm_worms {");
    assert_string_equal(order_of(driver), "life worms rooms ");
    driver_keys(driver, "Down Enter");
    assert_int_equal(driver_game(driver)->play.depth, 2);
    assert_contains(driver_map(driver), "@");
    struct route route = visit_route(NULL, driver_layer(driver), driver_layer(driver)->map.start);
    driver_keys(driver, "t");
    driver_wait(driver, 30000);
    assert_contains(driver_screen(driver), shell_format("%d moves; the shortest way is %d",
                                                        route.count - 1, route.count - 1));
    route_free(&route);
    driver_keys(driver, ":export_text");
    driver_type(driver, "\025level.txt\n");
    assert_contains(shell_read("level.txt", NULL), "+");
}

static void enter_brings_the_player_to_the_layer_in_view(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=5");
    driver_keys(driver, ">");
    assert_contains(driver_screen(driver), "Enter brings you");
    driver_keys(driver, "Enter");
    assert_int_equal(driver_game(driver)->play.depth, 1);
    assert_tile_equal(game_player(driver_game(driver)), driver_layer(driver)->map.start);
    driver_keys(driver, "r");
    assert_contains(driver_screen(driver), "layer 2/3");
    assert_int_equal(driver_game(driver)->play.depth, 1);
}

static void a_click_chooses_a_layer_and_another_walks_it(void **state)
{
    (void)state;
    shell_write("mine.yaml", three_layers);
    struct driver *driver = driver_start("mine.yaml", "");
    driver_keys(driver, "I");
    const char *screen = driver_screen(driver), *card = strstr(screen, "3 maze");
    struct event click = {.kind = EVENT_CLICK};
    for (; screen < card; screen++) {
        click.y += *screen == '\n';
        click.x = *screen == '\n' ? 0 : click.x + 1;
    }
    driver_send(driver, click);
    assert_contains(driver_screen(driver), "layer 3/3");
    driver_send(driver, click);
    assert_int_equal(driver_game(driver)->play.depth, 2);
}

static void resuming_shows_the_layer_that_was_painted(void **state)
{
    (void)state;
    struct tmux *tmux = tmux_start(80, 24, "hexcave caverns --seed 5");
    tmux_wait(tmux, "D paint");
    tmux_keys(tmux, "> > D - Space Space");
    tmux_wait(tmux, "Changed 1 tile");
    tmux_keys(tmux, "q q");
    assert_int_equal(tmux_wait_exit(tmux), 0);
    tmux_wait(tmux_start(80, 24, "hexcave --resume"), "layer 3/3");
}

static void a_level_that_no_roll_gives_opens_as_its_nearest_miss(void **state)
{
    (void)state;
    struct tmux *tmux =
        tmux_start(80, 24, "hexcave caverns --seed 5 --set 'require=[route>900]' --set attempts=3");
    tmux_wait(tmux, "Note: layer 1");
    assert_contains(tmux_screen(tmux), "nearest");
    assert_contains(tmux_screen(tmux), "@");
}

static void opening_in_the_stack_shows_every_layer_at_once(void **state)
{
    (void)state;
    struct tmux *tmux = tmux_start(80, 24, "hexcave caverns --seed 5 --view stack");
    int exits = 0;
    for (const char *at = tmux_settle(tmux, "choose"); *at; at++)
        exits += *at == '>';
    assert_true(exits >= 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(each_change_to_the_layers_is_one_undo_and_is_saved),
        SHELL_TEST(a_new_level_is_built_reordered_walked_and_exported),
        SHELL_TEST(enter_brings_the_player_to_the_layer_in_view),
        SHELL_TEST(a_click_chooses_a_layer_and_another_walks_it),
        SHELL_TEST(resuming_shows_the_layer_that_was_painted),
        SHELL_TEST(opening_in_the_stack_shows_every_layer_at_once),
        SHELL_TEST(a_level_that_no_roll_gives_opens_as_its_nearest_miss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
