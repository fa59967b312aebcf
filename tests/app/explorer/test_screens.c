/* What the explorer shows, as text. */
#include <stdlib.h>
#include <string.h>

#include "support/driver.h"

/* Two rooms, which one tunnel joins. */
#define ROOMS                                                                                  \
    "seed=1 layers=1 algorithm=none join.min_island=0 regions.biomes=moss landscape.height=1 " \
    "layout=#########/#<..#..>#/#...##..#/#..###..#/#########"

static struct driver *rooms(const char *shape, int width, int height)
{
    struct driver *driver = driver_start("caverns", shell_format(ROOMS " grid.shape=%s", shape));
    driver_resize(driver, width, height, false);
    return driver;
}

static void the_smallest_screen_is_complete(void **state)
{
    (void)state;
    assert_string_equal(driver_screen(rooms("pointy", 40, 8)),
                        " caverns  none  step 0  seed 1\n"
                        "          # # # # # # # # #\n"
                        "           # @ . . , . . > #\n"
                        "          # . . . # # . . #\n"
                        "           # . . # # # . . #\n"
                        "          # # # # # # # # #\n"
                        " You are @. Find the exit, >.\n"
                        " arrows move  r seed  ? help  q quit\n");
}

static void flat_hexes_take_two_lines(void **state)
{
    (void)state;
    assert_string_equal(driver_map(rooms("flat", 27, 14)), "    #     #     #     #\n"
                                                           " #     #     #     #     #\n"
                                                           "    @     .     .     >\n"
                                                           " #     .     ,     .     #\n"
                                                           "    .     .     #     .\n"
                                                           " #     .     #     .     #\n"
                                                           "    .     #     #     .\n"
                                                           " #     .     #     .     #\n"
                                                           "    #     #     #     #\n"
                                                           " #     #     #     #     #\n"
                                                           "\n");
}

static void the_honeycomb_outlines_floor(void **state)
{
    (void)state;
    struct driver *driver = rooms("pointy", 39, 14);
    driver_keys(driver, "z");
    assert_string_equal(driver_map(driver), "\n"
                                            "  #   #   #   #   #   #   #   #   #\n"
                                            "       / \\ / \\ / \\ / \\ / \\ / \\ / \\\n"
                                            "    # | @ | . | . | , | . | . | > | #\n"
                                            "     / \\ / \\ / \\ / \\ / \\ / \\ / \\ /\n"
                                            "  # | . | . | . | #   # | . | . | #\n"
                                            "     \\ / \\ / \\ /         \\ / \\ / \\\n"
                                            "    # | . | . | #   #   # | . | . | #\n"
                                            "       \\ / \\ /             \\ / \\ /\n"
                                            "  #   #   #   #   #   #   #   #   #\n"
                                            "\n");
}

static void overlays_read_without_colour(void **state)
{
    (void)state;
    static const char *const expected[][2] = {
        {" # m m m # # m m #", "biomes m moss"},
        {" 1 . . . 1 1 . . 1", "heights 1 walls from 1 to 1"},
        {" # a a a # # b b #", "islands ab 2 before joining"},
        {" # 1 1 2 # # 7 8 #", "0 to 7 tiles from the start"},
        {" # . . . # # . . #", "nothing has changed yet"},
    };
    struct driver *driver = rooms("pointy", 80, 24);
    for (int i = 0; i < COUNT_OF(expected); i++) {
        driver_type(driver, shell_format(":overlay %s\n", overlay_names[i + 1]));
        assert_contains(driver_screen(driver), expected[i][0]);
        assert_contains(driver_screen(driver), expected[i][1]);
    }
    driver_keys(driver, "J");
    assert_contains(driver_screen(driver), "# @ . . x . . > #");
    driver_keys(driver, "J m x");
    assert_contains(driver_screen(driver), "# @ * * * * * > #");
}

static void the_cursor_tells_about_its_tile(void **state)
{
    (void)state;
    struct driver *driver = rooms("pointy", 80, 24);
    driver_keys(driver, "i l l l");
    assert_contains(driver_screen(driver),
                    "[4, 1] tunnel  biome moss  height 0  island -  distance 3");
    driver_keys(driver, "l");
    assert_contains(driver_screen(driver),
                    "[5, 1] floor  biome moss  height 0  island 2  distance 4");
    driver_keys(driver, "j");
    assert_contains(driver_screen(driver),
                    "[5, 2] wall  biome moss  height 1  island -  distance -");
}

static void the_cursor_says_what_the_rule_will_do(void **state)
{
    (void)state;
    struct driver *driver = driver_start("blank", "seed=1 life.rule=B1/S2");
    driver_keys(driver, "i");
    assert_contains(driver_screen(driver), "0 of 6 alive: stays dead (B1)");
    driver_keys(driver, "Enter l");
    assert_contains(driver_screen(driver), "1 of 6 alive: born next (B1)");
    driver_keys(driver, "h");
    assert_contains(driver_screen(driver), "0 of 6 alive: dies next (S2)");
}

static struct event click_on(struct driver *driver, uint32_t glyph)
{
    for (int y = 1; y < driver->canvas.height - 2; y++)
        for (int x = 0; x < driver->canvas.width; x++)
            if (canvas_at(&driver->canvas, x, y)->glyph == glyph)
                return (struct event){EVENT_CLICK, .x = x, .y = y};
    fail_msg("no %c on the map", glyph);
    return (struct event){0};
}

static void a_click_inspects_and_another_travels(void **state)
{
    (void)state;
    EACH_SHAPE(shape) {
        for (int zooms = 0; zooms < 3; zooms++) {
            struct driver *driver = rooms(shape_names[shape], 80, 24);
            driver_type(driver, &"zz"[2 - zooms]);
            struct event click = click_on(driver, '>');
            driver_send(driver, click);
            assert_contains(driver_screen(driver), "[7, 1] floor");
            driver_send(driver, click);
            driver_wait(driver, 1000);
            assert_contains(driver_screen(driver), "You escaped");
            assert_contains(driver_screen(driver), "6 moves; the shortest way is 6");
        }
    }
}

static void the_camera_keeps_the_player_in_sight(void **state)
{
    (void)state;
    EACH_SHAPE(shape) {
        struct driver *driver =
            driver_start("worms", shell_format("seed=3 grid.width=90 grid.height=60 grid.shape=%s",
                                               shape_names[shape]));
        driver_resize(driver, 40, 12, false);
        driver_keys(driver, shape == SHAPE_FLAT ? "z t" : "t");
        while (driver_game(driver)->play.moves < 30) {
            assert_contains(driver_map(driver), "@");
            driver_wait(driver, 30);
        }
    }
}

static void the_timeline_shows_stage_and_step(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=1 algorithm=[worms,life]");
    driver_resize(driver, 90, 24, false);
    assert_contains(driver_screen(driver), "worms+life  B456/S3456H  gen 4  seed 1  layer 1/3");
    assert_contains(driver_screen(driver), "= life =");
    assert_contains(driver_screen(driver), "=| finished");
    driver_keys(driver, "[ g g g g");
    assert_contains(driver_screen(driver), "step 4");
    assert_contains(driver_screen(driver), "worms |-");
    assert_contains(driver_map(driver), "o");
}

static void settling_repeating_and_dying_are_told(void **state)
{
    (void)state;
    const char *blinker = "grid.shape=square life.rule=B3/S23 layout=#####/#####/#...#/#####/#####";
    struct driver *blinking = driver_start("caverns", blinker);
    struct driver *still = driver_start("caverns", "seed=1 life.generations=100");
    driver_keys(blinking, "g");
    driver_keys(still, "g");
    assert_contains(driver_screen(blinking), "repeats every 2");
    assert_contains(driver_screen(still), "settled");
    assert_contains(driver_screen(driver_start("caverns", "seed=1 life.fill=0")),
                    "layer 1: life left no floor");
}

static void the_preview_is_the_next_map(void **state)
{
    (void)state;
    for (int seed = 0; seed < 10; seed++) {
        struct driver *driver =
            driver_start("labyrinth", shell_format("seed=%d grid.width=18 grid.height=11", seed));
        driver_keys(driver, "V");
        for (int step = 0; step < 6; step++) {
            driver_keys(driver, step % 2 ? "l" : "k");
            const struct layer *layer = driver_layer(driver);
            struct tile player = game_player(driver_game(driver));
            struct rect window = {player.col > 8 ? 0 : 44, player.row > 5 ? 1 : 11, 36, 11};
            assert_contains(driver_screen(driver),
                            shell_format("next: gen %d", layer->state.at.step + 1));
            struct canvas part = canvas_part(&driver->canvas, window);
            const char *foreseen = shell_defer(free, canvas_to_text(&part));

            driver_keys(driver, "V g");
            part = canvas_part(&driver->canvas, (struct rect){22, 6, 36, 11});
            assert_string_equal(foreseen, shell_defer(free, canvas_to_text(&part)));
            driver_keys(driver, "V");
        }
    }
}

static void the_greeting_gives_way_to_the_metrics(void **state)
{
    (void)state;
    static const char *const keys[] = {"l", "r", "e"};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        struct driver *driver = rooms("pointy", 80, 24);
        driver_keys(driver, "x z");
        driver_keys(driver, "Esc");
        assert_contains(driver_screen(driver), "You are @.");
        driver_keys(driver, keys[i]);
        assert_contains(driver_screen(driver), "route 6");
        assert_contains(driver_screen(driver), "joined from 2 islands");
    }
}

static void help_explains_this_map_and_every_metric(void **state)
{
    (void)state;
    shell_write("pool.yaml", "algorithm: none\nlegend: {'%': gold}\ngrid: {shape: square}\n"
                             "layout: |\n  ######\n  #<%.>#\n  #~~%.#\n  ######\n");
    struct driver *driver = driver_start("pool.yaml", "seed=1");
    driver_keys(driver, "?");
    const char *screen = driver_screen(driver);
    assert_contains(screen, "@  you  <  start  >  the way out  %  gold   ");
    assert_contains(screen, "#  wall  .  floor  ~  water   ");
    driver_keys(driver, ":metrics");
    screen = driver_screen(driver);
    for (enum metric metric = 0; metric < METRICS; metric++) {
        const char *row = strstr(screen, shell_format("| %-12s", metric_table[metric].name));
        assert_non_null(row);
        assert_in_range(row[20], 'a', 'z');
    }
}

static void watching_plays_from_the_first_step_to_the_finished_map(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=1 algorithm=[worms,life]");
    const char *finished = driver_map(driver);
    driver_keys(driver, "P");
    assert_contains(driver_screen(driver), "step 0");
    driver_wait(driver, 2000);
    assert_contains(driver_screen(driver), " raw");
    driver_wait(driver, 20000);
    assert_contains(driver_screen(driver), "gen 4");
    assert_string_equal(driver_map(driver), finished);
}

static void a_preset_chooses_the_first_view(void **state)
{
    (void)state;
    assert_contains(driver_map(driver_start("caverns", "seed=1 play.view=honeycomb")), "| @ |");
    struct driver *driver = driver_start("caverns", "seed=1 play.view=first_person");
    assert_contains(driver_screen(driver), "w/s walk");
    driver_keys(driver, "F r");
    assert_contains(driver_screen(driver), "arrows move");
    assert_contains(shell_run("hexcave --view stak").err, "did you mean stack?");
}

static void opening_completes_paths_and_browses_folders(void **state)
{
    (void)state;
    shell_write("levels/deep/first.yaml", "name: the first\n");
    shell_write("levels/deep/fiord.yaml", "name: the fiord\n");
    shell_write("levels/deep/final.notes", "");
    struct driver *driver = driver_start("caverns", "seed=1");
    driver_type(driver, "olev\t");
    assert_contains(driver_screen(driver), " deep/");
    driver_keys(driver, "Enter");
    assert_contains(driver_screen(driver), " fiord.yaml");
    assert_lacks(driver_screen(driver), "final");
    driver_keys(driver, "Tab");
    assert_contains(driver_screen(driver), "levels/deep/fi ");
    driver_keys(driver, "r Tab Enter");
    assert_contains(driver_screen(driver), "the first  life");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(the_smallest_screen_is_complete),
        SHELL_TEST(flat_hexes_take_two_lines),
        SHELL_TEST(the_honeycomb_outlines_floor),
        SHELL_TEST(overlays_read_without_colour),
        SHELL_TEST(the_cursor_tells_about_its_tile),
        SHELL_TEST(the_cursor_says_what_the_rule_will_do),
        SHELL_TEST(a_click_inspects_and_another_travels),
        SHELL_TEST(the_camera_keeps_the_player_in_sight),
        SHELL_TEST(the_timeline_shows_stage_and_step),
        SHELL_TEST(settling_repeating_and_dying_are_told),
        SHELL_TEST(the_preview_is_the_next_map),
        SHELL_TEST(the_greeting_gives_way_to_the_metrics),
        SHELL_TEST(help_explains_this_map_and_every_metric),
        SHELL_TEST(watching_plays_from_the_first_step_to_the_finished_map),
        SHELL_TEST(a_preset_chooses_the_first_view),
        SHELL_TEST(opening_completes_paths_and_browses_folders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
