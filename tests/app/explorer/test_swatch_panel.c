/* Painting the drawing of `sample` in the explorer, and watching it decide its tiles. */
#include <stdlib.h>
#include <string.h>

#include "algorithms/sample/swatch.h"
#include "support/driver.h"

/* The row of the drawing is the first after `algorithm`. */
static const char open_painter[] = "e Down Enter";

static const char *drawing_of(const struct driver *driver)
{
    return settings_get(driver_layer(driver)->settings, 1, SETTING(sample.layout)).layout.text;
}

static struct swatch swatch_of(const struct driver *driver)
{
    struct swatch swatch;
    assert_true(swatch_read(
        &swatch, (struct drawn_rows){drawing_of(driver), .catalogue = &builtin_catalogue},
        driver_layer(driver)->grid.shape, &(struct error){0}));
    shell_defer(free, swatch.kinds);
    return swatch;
}

static struct driver *start(const char *words)
{
    return driver_start("caverns", shell_format("seed=1 layers=1 algorithm=sample %s", words));
}

static void a_painted_tile_changes_the_drawing_and_the_map(void **state)
{
    (void)state;
    EACH_SHAPE(shape) {
        struct driver *driver = start(shell_format("grid.shape=%s", shape_names[shape]));
        struct swatch before = swatch_of(driver);
        struct tile middle = grid_centre(&before.grid);
        driver_keys(driver, open_painter);
        assert_contains(driver_screen(driver), "Drawing, ");
        driver_keys(driver, "Right Up ^");
        *swatch_at(&before, (struct tile){middle.col + 1, middle.row - 1}) = TILE_LAVA;
        struct swatch after = swatch_of(driver);
        assert_true(grid_same(&before.grid, &after.grid));
        assert_memory_equal(before.kinds, after.kinds,
                            (size_t)(after.grid.width * after.grid.height));

        driver_keys(driver, "X Right p Right p");
        assert_true(tile_map_count(&driver_layer(driver)->map, TILE_LAVA) > 0);
        driver_keys(driver, "U U U U");
        assert_string_equal(drawing_of(driver), "halls");
        driver_keys(driver, "Esc");
        assert_contains(driver_screen(driver), "Settings");
    }
}

static void a_click_paints_the_tile_under_it(void **state)
{
    (void)state;
    EACH_SHAPE(shape) {
        struct driver *driver = start(shell_format("grid.shape=%s", shape_names[shape]));
        driver_keys(driver, open_painter);
        driver_keys(driver, ": Down");
        driver_screen(driver);
        int at = 2 * 80;
        while (driver->canvas.cells[at].glyph != ':' || at % 80 < 44)
            at++;
        driver_send(driver, (struct event){EVENT_CLICK, .x = at % 80, .y = at / 80});
        assert_null(strchr(drawing_of(driver), ':'));
        assert_non_null(strchr(drawing_of(driver), '\n'));
    }
}

static void a_drawing_that_gives_no_map_can_be_painted_on(void **state)
{
    (void)state;
    struct driver *driver = start("grid.shape=square sample.layout=###/#.#/###");
    driver_keys(driver, open_painter);
    driver_keys(driver, "#");
    assert_contains(driver_screen(driver), "gives no map");
    driver_keys(driver, "Left - ] }");
    assert_string_equal(drawing_of(driver), "####\n-###\n####\n####\n");
}

static void arrows_go_through_the_built_in_drawings_but_spare_a_painted_one(void **state)
{
    (void)state;
    struct driver *driver = start("");
    driver_keys(driver, "e Down Right");
    assert_string_equal(drawing_of(driver), "lakes");
    driver_keys(driver, "Enter ^ Esc Right Left");
    assert_non_null(strchr(drawing_of(driver), '^'));
}

static void any_key_at_any_size_is_safe(void **state)
{
    (void)state;
    static const char *const keys[] = {"Up",  "Left", "[", "]", "{", "}", "p",
                                       "Tab", "X",    "U", "R", ">", "<", "Enter"};
    struct rng rng = {1};
    struct driver *driver =
        driver_start("caverns", "seed=1 grid.width=15 grid.height=11 layers.1.algorithm=sample");
    driver_keys(driver, open_painter);
    for (int i = 0; i < 200; i++) {
        driver_resize(driver, 1 + rng_below(&rng, 100), 1 + rng_below(&rng, 30), i % 2);
        driver_keys(driver, keys[rng_below(&rng, COUNT_OF(keys))]);
        driver_screen(driver);
    }
    driver_resize(driver, 80, 24, false);
    assert_contains(driver_screen(driver), "Drawing, ");
}

static void stepping_back_shows_undecided_tiles_and_a_save_keeps_them(void **state)
{
    (void)state;
    struct driver *driver = start("sample.layout=lakes");
    assert_null(strchr(driver_map(driver), '?'));
    assert_true(editor_seek(&driver->explorer.editor, (struct moment){0, 400}));
    driver_keys(driver, "g");
    assert_contains(driver_map(driver), "? ? ? ?");
    driver_type(driver, "Sm\nhalf.yaml\n");

    struct driver *reopened = driver_start("half.yaml", "");
    assert_true(worlds_same_state(&driver_layer(driver)->state, &driver_layer(reopened)->state));
    driver_keys(driver, "]");
    driver_keys(reopened, "]");
    assert_true(worlds_same_cave(driver_layer(driver), driver_layer(reopened)));
    assert_true(tile_map_count(&driver_layer(reopened)->map, TILE_WATER) > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_painted_tile_changes_the_drawing_and_the_map),
        SHELL_TEST(a_click_paints_the_tile_under_it),
        SHELL_TEST(a_drawing_that_gives_no_map_can_be_painted_on),
        SHELL_TEST(arrows_go_through_the_built_in_drawings_but_spare_a_painted_one),
        SHELL_TEST(any_key_at_any_size_is_safe),
        SHELL_TEST(stepping_back_shows_undecided_tiles_and_a_save_keeps_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
