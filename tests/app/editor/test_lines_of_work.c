/* Which autosaves the editor's changes lead to, and when they are written. */
#include <stdlib.h>
#include <string.h>

#include "editor/paint.h"
#include "support/driver.h"
#include "system/clock.h"

#define FOLDER "\"$XDG_STATE_HOME\"/hexcave"

/* Lets the explorer's clock run until its background writes are done. */
static void settle(struct driver *driver)
{
    struct editor *editor = &driver->explorer.editor;
    for (int64_t began = clock_ms(); autosaver_tick(editor, driver->now) != CLOCK_NEVER;) {
        driver->now += AUTOSAVE_DELAY_MS;
        assert_true(shell_keep_waiting(began));
    }
}

/* Returns the endings of the autosaves' names, in the order for resuming. */
static const char *list_endings(void)
{
    struct folder folder = autosave_list();
    const char *endings = "";
    for (size_t i = 0; i < folder.files.count; i++)
        endings = shell_format("%s%s%s", endings, i ? " " : "",
                               strrchr(folder.files.items[i].path, '/') +
                                   sizeof "2027-01-31-154502-9f3c21");
    folder_free(&folder);
    return endings;
}

static struct driver *open_autosave(size_t index)
{
    struct folder folder = autosave_list();
    assert_true(index < folder.files.count);
    const char *path = shell_format("%s", folder.files.items[index].path);
    folder_free(&folder);
    return driver_start(path, "");
}

static void work_is_kept_when_something_replaces_it(void **state)
{
    (void)state;
    static const struct {
        const char *work, *replace, *files;
        size_t kept;
    } cases[] = {
        {"i l l Enter Esc", "r", "-played.yaml -drawn.yaml", 1},
        {"i l l Enter Esc", "o Enter", "-drawn.yaml", 0},
        {"i l l Enter Esc", "r r r r r r r r", "-played.yaml -drawn.yaml", 1},
        {"e Down Right Esc", "o Enter", ".yaml", 0},
        {"e Down Right Esc", "o Enter G", "-played.yaml .yaml", 1},
        {"e Down Right Esc", "r r r r r r r r", "-played.yaml .yaml", 1},
        {"Tab", "r U", ".yaml -played.yaml", 0},
        {"g g", "o Enter", "-played.yaml", 0},
    };
    shell_write("mine.yaml", "");
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct driver *driver = driver_start("mine.yaml", shell_format("seed=%d", i));
        driver_keys(driver, cases[i].work);
        struct game work = game_clone(driver_game(driver));
        driver_keys(driver, cases[i].replace);
        settle(driver);
        assert_string_equal(list_endings(), cases[i].files);
        struct driver *again = open_autosave(cases[i].kept);
        assert_true(worlds_same_cave(driver_layer(again), game_layer(&work)));
        assert_contains(driver_screen(again), "mine.yaml");
        game_free(&work);
        shell_ok("rm -r " FOLDER);
    }
}

static void treasures_leave_one_tuned_map_behind(void **state)
{
    (void)state;
    struct driver *driver = driver_start("labyrinth", "seed=1");
    assert_true(editor_set(&driver->explorer.editor, ALL_LAYERS, 0, SETTING(play.torch),
                           (union value){.number = 3}));
    for (int level = 0; level < 3; level++) {
        driver_keys(driver, "t");
        driver_wait(driver, 10000);
    }
    settle(driver);
    assert_string_equal(list_endings(), "-played.yaml .yaml");
    assert_string_equal(world_seed(&driver_game(open_autosave(0))->world),
                        world_seed(&driver_game(driver)->world));
    assert_string_equal(world_seed(&driver_game(open_autosave(1))->world), "1");
}

static void one_file_follows_the_work_as_it_grows(void **state)
{
    (void)state;
    static const char *const steps[][2] = {
        {"z x > <", ""},  {"r g", "-played.yaml"},
        {"Tab", ".yaml"}, {"J i Enter l Enter", "-drawn.yaml"},
        {"U U", ".yaml"}, {"R", "-drawn.yaml"},
    };
    struct driver *driver = driver_start("caverns", "seed=5");
    for (int i = 0; i < COUNT_OF(steps); i++) {
        driver_keys(driver, steps[i][0]);
        settle(driver);
        assert_string_equal(list_endings(), steps[i][1]);
    }
}

static void a_drawing_is_kept_when_a_setting_cuts_it_off(void **state)
{
    (void)state;
    static const char *const cuts[] = {"layers: 1", "{layers: 2, grid: {width: 9}}"};
    for (int i = 0; i < 2 * COUNT_OF(cuts); i++) {
        shell_write("mine.yaml", "layers: 2");
        struct driver *driver = driver_start("mine.yaml", "seed=5");
        struct editor *editor = &driver->explorer.editor;
        assert_true(editor_look(editor, 1) && editor_toggle_state(editor, (struct tile){20, 10}));
        if (i < COUNT_OF(cuts)) {
            shell_write("mine.yaml", cuts[i]);
            assert_true(editor_reload(editor));
        } else {
            assert_true(editor_set(editor, ALL_LAYERS, 0,
                                   i % 2 ? SETTING(grid.width) : SETTING(layers),
                                   (union value){.number = i % 2 ? 9 : 1}));
        }
        settle(driver);
        /* A narrower grid only hides the edit, but a layer takes its edits with it. */
        assert_int_equal(world_count_edits(&driver_game(open_autosave(i % 2 ? 0 : 1))->world), 1);
        shell_ok("rm -r " FOLDER);
    }
}

static void a_move_is_saved_and_idling_writes_nothing(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=5");
    driver_keys(driver, "t");
    driver_wait(driver, 100);
    driver_keys(driver, "Esc");
    settle(driver);
    assert_true(driver_game(driver)->play.moves > 0);
    assert_tile_equal(game_player(driver_game(open_autosave(0))), game_player(driver_game(driver)));

    shell_ok("rm -r " FOLDER);
    driver_wait(driver, 60000);
    bool changed = false;
    assert_true(driver->app.tick(driver->app.self, driver->now, &changed) == APP_IDLE);
    assert_string_equal(list_endings(), "");
}

static void work_that_was_left_behind_is_saved_once_the_disk_recovers(void **state)
{
    (void)state;
    shell_ok("touch " FOLDER);
    struct driver *driver = driver_start("caverns", "seed=5");
    driver_keys(driver, "J i Enter Esc r");
    assert_contains(driver_screen(driver), "left behind");

    for (int64_t began = clock_ms(); !strstr(driver_screen(driver), "Autosave failed");) {
        driver_wait(driver, AUTOSAVE_DELAY_MS);
        assert_true(shell_keep_waiting(began));
    }
    shell_ok("rm " FOLDER);
    settle(driver);
    driver_wait(driver, 0);
    assert_lacks(driver_screen(driver), "Autosave failed");
    assert_string_equal(list_endings(), "-played.yaml -drawn.yaml");
}

static void only_untouched_and_played_maps_are_pruned(void **state)
{
    (void)state;
    const struct game *game = driver_game(driver_start("caverns", "seed=5 layers=1"));
    time_t when = 1000;
    for (enum effort effort = EFFORT_DRAWN + 1; effort-- > EFFORT_UNTOUCHED;) {
        for (int i = 0; i < AUTOSAVES_KEPT + 2; i++) {
            struct error error = {0};
            assert_true(autosave_write(&(struct autosave){0}, game, effort,
                                       (struct timespec){.tv_sec = when++}, &error));
            if (when == 1001)
                shell_ok("touch -t 197001020000 " FOLDER "/notes-played.yaml");
        }
    }
    assert_string_equal(shell_ok("cd " FOLDER "; for name in 2*drawn* 2*[0-9a-f][0-9a-f].yaml "
                                 "2*played* 2*touched* notes*; do echo $name; done | sort -u | "
                                 "sed 's/^2.\\{23\\}//' | sort | uniq -c | tr -d ' \n'"),
                        "22-drawn.yaml20-played.yaml20-untouched.yaml22.yaml1notes-played.yaml");
    assert_contains(shell_defer(free, autosave_newest()), "-played.yaml");
    assert_string_equal(shell_ok("find " FOLDER " -name '*-played.yaml' ! -newermt @1045"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(work_is_kept_when_something_replaces_it),
        SHELL_TEST(treasures_leave_one_tuned_map_behind),
        SHELL_TEST(one_file_follows_the_work_as_it_grows),
        SHELL_TEST(a_drawing_is_kept_when_a_setting_cuts_it_off),
        SHELL_TEST(a_move_is_saved_and_idling_writes_nothing),
        SHELL_TEST(work_that_was_left_behind_is_saved_once_the_disk_recovers),
        SHELL_TEST(only_untouched_and_played_maps_are_pruned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
