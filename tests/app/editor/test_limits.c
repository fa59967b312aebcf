/* The limits and delays that keep the explorer small, steady and quick. */
#include "support/driver.h"

static void undo_forgets_the_oldest_changes_beyond_its_budget(void **state)
{
    (void)state;
    enum { SIDE = 2048, PLANE_BYTES = SIDE * SIDE / 8, CHANGES = 300 };
    struct driver *driver = driver_start(
        "caverns", "seed=1 layers=1 grid.width=2048 grid.height=2048 life.generations=0 "
                   "life.fill=100% join.method=none");
    struct history history = {0};
    for (int i = 0; i < CHANGES; i++) {
        struct document document = document_clone(&driver->explorer.editor.document);
        document.game.play.moves = i;
        if (i % 2) { /* A document that is like its neighbour would take next to no memory. */
            plane_invert(&document.game.world.layers[0].map.walkable);
            plane_invert(&document.game.world.layers[0].map.clear);
        }
        history_record(&history, document, "a change");
    }
    struct document current = document_clone(&driver->explorer.editor.document);
    int undone = 0;
    while (history_undo(&history, &current, 1))
        assert_int_equal(current.game.play.moves, CHANGES - ++undone);

    /* Each document has at least two bits a tile of its own. */
    assert_in_range(undone, 10, (256 << 20) / (2 * PLANE_BYTES));
    document_free(&current);
    history_free(&history);
}

/* Ticks once, at the moment that the explorer asked for, and returns the next such moment. */
static int64_t tick_at(struct driver *driver, int64_t now)
{
    bool changed = false;
    driver->now = now;
    return driver->app.tick(driver->app.self, now, &changed);
}

static void a_preset_is_not_reloaded_while_an_editor_is_writing_it(void **state)
{
    (void)state;
    shell_write("mine.yaml", "play: {torch: 3}\n");
    struct driver *driver = driver_start("mine.yaml", "seed=5");
    int64_t look = tick_at(driver, driver->now);

    shell_write("mine.yaml", "");
    tick_at(driver, look);
    driver_wait(driver, 20);
    assert_int_equal(driver_layer(driver)->settings->play.torch, 3);

    shell_write("mine.yaml", "play: {torch: 4}\n");
    driver_wait(driver, 1000);
    assert_int_equal(driver_layer(driver)->settings->play.torch, 4);
    driver_keys(driver, "U");
    assert_int_equal(driver_layer(driver)->settings->play.torch, 3);
}

static void only_counts_are_measured_on_a_large_map(void **state)
{
    (void)state;
    for (int large = 0; large <= 1; large++) {
        struct driver *driver = driver_start(
            "caverns", shell_format("seed=1 grid.height=512 grid.width=%d", large ? 600 : 512));
        driver_resize(driver, 160, 24, false);
        driver_keys(driver, "g");
        assert_contains(driver_screen(driver), "floor");
        shell_check_text(driver_screen(driver), "loops", !large, __FILE__, __LINE__);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(undo_forgets_the_oldest_changes_beyond_its_budget),
        SHELL_TEST(a_preset_is_not_reloaded_while_an_editor_is_writing_it),
        SHELL_TEST(only_counts_are_measured_on_a_large_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
