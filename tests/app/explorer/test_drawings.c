/* Painting the drawings of samples and vaults, and watching `sample` decide its tiles. */
#include <stdlib.h>
#include <string.h>

#include "algorithms/sample/swatch.h"
#include "support/painting.h"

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

static int count_kind(struct swatch swatch, enum tile_kind kind)
{
    int count = 0;
    for (int i = 0; i < swatch.grid.width * swatch.grid.height; i++)
        count += swatch.kinds[i] == kind;
    return count;
}

static void a_painted_tile_changes_the_sample_and_the_map(void **state)
{
    (void)state;
    EACH_SHAPE(shape) {
        struct driver *driver = start(shell_format("grid.shape=%s", shape_names[shape]));
        struct swatch before = swatch_of(driver);
        const char *cave = painting_all_rows(driver_layer(driver));
        driver_keys(driver, ":draw_sample - Space Space");
        assert_contains(driver_screen(driver), "on the sample");
        struct swatch after = swatch_of(driver);
        assert_true(grid_same(&before.grid, &after.grid));
        assert_int_equal(count_kind(after, TILE_SHALLOWS), count_kind(before, TILE_SHALLOWS) + 1);
        *swatch_at(&before, grid_centre(&before.grid)) = TILE_SHALLOWS;
        assert_memory_equal(before.kinds, after.kinds,
                            (size_t)(after.grid.width * after.grid.height));

        driver_keys(driver, ") ) Space Space");
        assert_string_not_equal(painting_all_rows(driver_layer(driver)), cave);
        driver_keys(driver, "U U");
        assert_string_equal(drawing_of(driver), "halls");
        assert_int_equal(tile_map_count(&driver->explorer.painter.sheet->layer.map, TILE_SHALLOWS),
                         count_kind(before, TILE_SHALLOWS) - 1);
        driver_keys(driver, "Esc");
        assert_null(driver->explorer.painter.sheet);
    }
}

static void a_drawing_that_gives_no_map_can_be_painted_on_and_grown(void **state)
{
    (void)state;
    struct driver *driver = start("grid.shape=square sample.layout=###/#.#/###");
    driver_keys(driver, ":draw_sample # Space Space");
    assert_contains(driver_screen(driver), "not kept until");
    driver_keys(driver, "Right Right - Space Space");
    assert_string_equal(drawing_of(driver), "####\n###-\n####\n");
    driver_keys(driver, "Left Space Space Right v Up Space Down Down Space Del");
    assert_string_equal(drawing_of(driver), "###\n##-\n###\n");
}

static void a_vault_is_painted_with_the_tools_of_the_map(void **state)
{
    (void)state;
    shell_write("hut.yaml", "grid: {shape: square}\nseed: 1\nlayers: 2\nvaults:\n"
                            "  - name: hut # by hand\n    legend: {g: gold}\n    layout: |\n"
                            "      #####\n      #g..#\n      #...+\n      #...#\n      #####\n");
    struct driver *driver = driver_start("hut.yaml", "");
    driver_keys(driver, ":draw_vault_hut ~ Space Down Space M Right Enter");
    driver_type(driver, "& boss\n");
    driver_keys(driver, "Right Space Space Down Right Del Esc");
    const char *rows =
        settings_get(driver_layer(driver)->settings, 1, SETTING(vaults.N.layout)).layout.text;
    assert_string_equal(rows, "#####\n#g..#\n#.~.+\n#.~&#\n####?\n");
    driver_keys(driver, ">");
    int found = 0;
    LIST_EACH(driver_layer(driver)->map.things, thing)
        found += strcmp(thing->name, "boss") == 0 || strcmp(thing->name, "gold") == 0;
    assert_int_equal(found, 2);
    driver_keys(driver, "S Enter Enter");
    assert_contains(shell_read("hut.yaml", NULL), "# by hand");
    assert_contains(shell_read("hut.yaml", NULL), "#.~&#");
}

static void any_key_at_any_size_is_safe(void **state)
{
    (void)state;
    static const char *const keys[] = {
        "Up", "Left", "Space", "Space", "v", "T",     ")", "Del",       "Y",
        "O",  "U",    "R",     ">",     "<", "Enter", "z", "t",         "r",
        "g",  "Tab",  "M",     "Esc",   "Z", "e",     "X", ":put_exit", ":keep_vault"};
    struct rng rng = {1};
    struct driver *driver =
        driver_start("caverns", "seed=1 grid.width=25 grid.height=15 layers.1.algorithm=sample "
                                "sample.layout=####/#..#/#..#/#.##");
    for (int i = 0; i < 300; i++) {
        if (!driver->explorer.painter.sheet)
            explorer_paint_drawing(&driver->explorer,
                                   i % 2 ? SETTING(sample.layout) : SETTING(vaults.N.layout), 1);
        driver_keys(driver, "0");
        driver_resize(driver, 1 + rng_below(&rng, 100), 1 + rng_below(&rng, 30), i % 2);
        driver_keys(driver, keys[rng_below(&rng, COUNT_OF(keys))]);
    }
    driver_resize(driver, 80, 24, false);
    assert_contains(driver_screen(driver), "seed");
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
        SHELL_TEST(a_painted_tile_changes_the_sample_and_the_map),
        SHELL_TEST(a_drawing_that_gives_no_map_can_be_painted_on_and_grown),
        SHELL_TEST(a_vault_is_painted_with_the_tools_of_the_map),
        SHELL_TEST(any_key_at_any_size_is_safe),
        SHELL_TEST(stepping_back_shows_undecided_tiles_and_a_save_keeps_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
