/* Locks, keys and things, as a player meets them in the explorer. */
#include <string.h>

#include "support/driver.h"

/* The key lies behind the start, and the gold beyond the door. */
static struct driver *corridor(const char *words)
{
    shell_write("hall.yaml", "algorithm: none\ngrid: {shape: square}\nseed: 1\nlayers: 1\n"
                             "legend: {'%': gold}\nlayout: |\n"
                             "  ###########\n  ######.%###\n  #a.<.A.%.>#\n"
                             "  ###########\n  ###########\n");
    return driver_start("hall.yaml", words);
}

static void a_door_stays_shut_until_its_key_is_taken(void **state)
{
    (void)state;
    struct driver *driver = corridor("");
    assert_contains(driver_screen(driver), "Key a opens door A.");
    driver_keys(driver, "l l");
    assert_contains(driver_screen(driver), "Door A is locked; find key a");
    assert_contains(driver_map(driver), "# a . < @ A . % . > #");
    driver_keys(driver, "h h h");
    assert_contains(driver_screen(driver), "You take key a, which opens door A");
    assert_contains(driver_screen(driver), "  key a  ");
    driver_keys(driver, "l l l l l l");
    assert_contains(driver_screen(driver), "Found: gold");
    driver_keys(driver, "l");
    assert_contains(driver_map(driver), "# . . < . + . . @ > #");
    driver_keys(driver, "l");
    assert_contains(driver_screen(driver), "Found: gold 1 of 2");
    driver_keys(driver, "Enter");
    assert_contains(driver_map(driver), "# a . @ . A . % . > #");
}

static void the_route_and_travel_fetch_the_key(void **state)
{
    (void)state;
    struct driver *driver = corridor("");
    driver_keys(driver, "x");
    assert_contains(driver_map(driver), "# a * @ * A * % * > #");
    driver_keys(driver, "h h l l");
    assert_contains(driver_map(driver), "# . . @ * * * % * > #");

    driver = corridor("");
    driver_keys(driver, "i l l");
    assert_contains(driver_screen(driver), "door  lock A  ");
    driver_keys(driver, "l t");
    assert_contains(driver_screen(driver), "no way there with the keys that you hold");
    driver_keys(driver, "Esc t");
    driver_wait(driver, 1000);
    assert_contains(driver_screen(driver), "10 moves; the shortest way is 10");
}

static void the_shortest_way_ignores_costs_although_travel_heeds_them(void **state)
{
    (void)state;
    shell_write("mud.yaml",
                "{layers: 1, grid: {shape: square}, algorithm: none, join: {method: none}, "
                "tiles: {mud: {like: floor, glyph: _, cost: 9}}, "
                "layout: ['#######', '#<___>#', '#.###.#', '#.....#', '#######']}");
    struct driver *driver = driver_start("mud.yaml", "seed=1");
    driver_keys(driver, "t");
    driver_wait(driver, 1000);
    assert_contains(driver_screen(driver), "8 moves; the shortest way is 4");
}

static void a_door_blocks_the_torch(void **state)
{
    (void)state;
    struct driver *driver = corridor("play.torch=9");
    driver_keys(driver, "h h l l l");
    assert_contains(driver_map(driver), "@ +\n");
    driver_keys(driver, "l");
    assert_contains(driver_map(driver), "@ . % . > #");
}

static void first_person_points_to_the_key_and_stops_at_the_door(void **state)
{
    (void)state;
    for (int deadly = 0; deadly <= 1; deadly++) {
        struct driver *driver = corridor(deadly ? "play.collision=respawn" : "");
        driver_keys(driver, "l F");
        assert_contains(driver_screen(driver), "key a 3");
        driver->explorer.pose.heading = POSE_NOTCHES / 4;
        driver_type(driver, "wwwwww");
        assert_contains(driver_screen(driver), "Door A is locked");
        assert_contains(driver_map(driver), "AAAA");
        assert_int_equal(game_player(driver_game(driver)).col, 4);
        driver_type(driver, "sssssssss");
        assert_contains(driver_screen(driver), "exit 8");
    }
}

static void travel_wins_delve_on_every_shape(void **state)
{
    (void)state;
    for (int seed = 0; seed < 6; seed++) {
        struct driver *driver = driver_start(
            "delve", shell_format("seed=%d grid.shape=%s", seed, shape_names[seed % 3]));
        for (int layer = 0; layer < 5; layer++) {
            assert_int_equal(driver_game(driver)->play.depth, layer);
            driver_keys(driver, "t");
            driver_wait(driver, 20000);
        }
        assert_true(driver_game(driver)->play.escaped || driver_game(driver)->play.score);
    }
}

static void what_the_torch_has_shown_is_saved(void **state)
{
    (void)state;
    struct driver *driver = corridor("play.torch=2");
    driver_keys(driver, "h h l l l l l l");
    driver_keys(driver, "z z z"); /* A camera that starts afresh centres the player. */
    const char *explored = driver_map(driver);
    assert_contains(explored, "# . . < . + . @");
    driver_type(driver, "Sm\n\025map.yaml\n");
    assert_string_equal(driver_map(driver_start("map.yaml", "")), explored);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_door_stays_shut_until_its_key_is_taken),
        SHELL_TEST(the_route_and_travel_fetch_the_key),
        SHELL_TEST(the_shortest_way_ignores_costs_although_travel_heeds_them),
        SHELL_TEST(a_door_blocks_the_torch),
        SHELL_TEST(what_the_torch_has_shown_is_saved),
        SHELL_TEST(first_person_points_to_the_key_and_stops_at_the_door),
        SHELL_TEST(travel_wins_delve_on_every_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
