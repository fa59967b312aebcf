/* Changes to a large map, which are made in the background while keys go on answering. */
#include <unistd.h>

#include "support/driver.h"

#define LARGE "layers=1 grid.width=2048 grid.height=2048 join.method=none"

static struct driver *start_deferring(const char *words)
{
    struct driver *driver = driver_start("caverns", shell_format("seed=5 %s", words));
    driver->explorer.editor.may_defer = true;
    return driver;
}

/* Presses keys without a tick, so that no change is taken in unless a key waits for it. */
static void press(struct driver *driver, const char *keys)
{
    for (; *keys; keys++)
        app_send(&driver->app, (struct event){EVENT_KEY, .key = (uint32_t)*keys});
    driver->app.draw(driver->app.self, &driver->canvas);
}

static void let_finish(struct driver *driver)
{
    for (; driver->explorer.editor.job; usleep(1000))
        driver_wait(driver, 0);
}

static void keys_answer_during_endless_work_and_cancel_it(void **state)
{
    (void)state;
    struct driver *driver = start_deferring(LARGE " life.fill=100% life.generations=0");
    const struct editor *editor = &driver->explorer.editor;
    static const char *const ways_out[] = {"Esc", "U"};
    for (int i = 0; i < COUNT_OF(ways_out); i++) {
        driver_keys(driver, ":algorithm_dla l l ? Esc x x :");
        assert_contains(driver_screen(driver), "Commands");
        driver_keys(driver, "Esc");
        assert_int_equal(driver_game(driver)->play.moves, 2 * (i + 1));
        assert_contains(driver_screen(driver), "Working on the change of algorithm");
        driver_keys(driver, ways_out[i]);
        assert_contains(driver_screen(driver), "Cancelled");
        assert_null(editor->job);
        assert_int_equal(editor->history.undoable, 0);
    }

    /* A command that has to wait can be cancelled too, and is then not run. */
    driver_keys(driver, ":algorithm_dla");
    driver->patience = 2;
    driver_keys(driver, "e");
    assert_contains(driver_screen(driver), "Cancelled");
    assert_null(driver->explorer.panel);
}

static void a_cancelled_change_can_be_begun_again(void **state)
{
    (void)state;
    struct driver *driver = start_deferring(LARGE);
    struct editor *editor = &driver->explorer.editor;
    assert_true(editor_reseed(editor, 9));
    assert_true(editor_cancel(editor));
    press(driver, "");
    assert_contains(driver_screen(driver), "R begins it again");
    assert_string_equal(driver_layer(driver)->settings->seed, "5");
    driver_keys(driver, "R");
    let_finish(driver);
    assert_string_equal(driver_layer(driver)->settings->seed, "9");
    driver_keys(driver, "U");
    assert_string_equal(driver_layer(driver)->settings->seed, "5");
}

static void the_result_is_that_of_waiting_for_each_key(void **state)
{
    (void)state;
    static const char *const sequences[] = {"rg", "\tg", "Alg", "\tr"};
    struct driver *deferring = start_deferring(LARGE);
    struct driver *waiting = driver_start("caverns", "seed=5 " LARGE);
    for (int i = 0; i < COUNT_OF(sequences); i++) {
        press(deferring, sequences[i]);
        press(waiting, sequences[i]);
        let_finish(deferring);
        assert_true(
            worlds_same_state(&driver_layer(deferring)->state, &driver_layer(waiting)->state));
        assert_true(plane_same(&driver_layer(deferring)->map.walkable,
                               &driver_layer(waiting)->map.walkable));
        assert_int_equal(deferring->explorer.editor.history.undoable,
                         waiting->explorer.editor.history.undoable);
        press(deferring, "UU");
        press(waiting, "UU");
    }
}

static void tab_passes_over_an_algorithm_at_work_and_moves_are_kept(void **state)
{
    (void)state;
    struct driver *driver = start_deferring(LARGE " life.fill=100% life.generations=0");
    driver_keys(driver, "BTab l l l Tab");
    let_finish(driver);
    assert_int_equal(layer_stage(driver_layer(driver))->number, ALGORITHM_life);

    press(driver, "\tll");
    let_finish(driver);
    assert_int_equal(layer_stage(driver_layer(driver))->number, ALGORITHM_wolfram);
    assert_in_range(driver_game(driver)->play.moves, 3, 5);
}

static void a_change_under_way_is_lost_to_no_later_one(void **state)
{
    (void)state;
    struct driver *driver = start_deferring(LARGE " life.fill=100% life.generations=0");
    struct editor *editor = &driver->explorer.editor;
    editor->defers_all = true;
    assert_true(editor_set(editor, ALL_LAYERS, 0, SETTING(play.torch), (union value){.number = 3}));
    assert_true(editor_reseed(editor, 9));
    assert_true(editor_step(editor, 1));
    assert_int_equal(driver_layer(driver)->settings->play.torch, 3);
    assert_string_equal(driver_layer(driver)->settings->seed, "9");

    /* A walk on the old map cannot go on outside a smaller one. */
    assert_true(
        editor_set(editor, ALL_LAYERS, 0, SETTING(grid.width), (union value){.number = 20}));
    editor_move(editor, EAST);
    assert_true(editor_await(editor));
    assert_in_range(game_player(driver_game(driver)).col, 1, 18);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(keys_answer_during_endless_work_and_cancel_it),
        SHELL_TEST(a_cancelled_change_can_be_begun_again),
        SHELL_TEST(the_result_is_that_of_waiting_for_each_key),
        SHELL_TEST(tab_passes_over_an_algorithm_at_work_and_moves_are_kept),
        SHELL_TEST(a_change_under_way_is_lost_to_no_later_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
