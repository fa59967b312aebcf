/* Frozen layers keep their tiles while the seed, the settings and the other layers change. */
#include <stdlib.h>

#include "support/painting.h"
#include "support/roundtrip.h"

static void a_frozen_layer_keeps_its_paint_through_seeds_sizes_and_presets(void **state)
{
    (void)state;
    struct driver *driver = driver_start("delve", "seed=5");
    struct editor *editor = &driver->explorer.editor;
    driver_keys(driver, "> D ) - Space Space");
    const char *thawed = painting_all_rows(driver_layer(driver));
    driver_keys(driver, "Z");
    assert_contains(driver_screen(driver), "frozen");
    assert_string_equal(painting_all_rows(driver_layer(driver)), thawed);
    driver_keys(driver, "Z");
    assert_string_equal(painting_all_rows(driver_layer(driver)), thawed);

    driver_keys(driver, "Z =");
    painting_stroke(driver, (struct tile){3, 3}, (struct tile){9, 3});
    const char *painted = painting_all_rows(driver_layer(driver));

    assert_string_not_equal(painted, thawed);
    driver_keys(driver, "Esc g Tab");
    assert_contains(driver_screen(driver), "Layer 2 is frozen, so it has no algorithm");
    assert_true(editor_reseed(editor, 99));
    driver_keys(driver, "<");
    struct tile exit = driver_layer(driver)->map.exit;
    driver_keys(driver, ">");
    assert_string_equal(painting_all_rows(driver_layer(driver)), painted);
    assert_tile_equal(driver_layer(driver)->map.start, exit);

    driver_keys(driver, "D ( Space Space Esc");
    int bridges = tile_map_count(&driver_layer(driver)->map, TILE_BRIDGE);
    painted = painting_rows(driver_layer(driver), 3, 3);
    assert_true(
        editor_set(editor, ALL_LAYERS, 0, SETTING(grid.height), (union value){.number = 29}));
    assert_string_equal(painting_rows(driver_layer(driver), 7, 7), painted);
    assert_int_equal(tile_map_count(&driver_layer(driver)->map, TILE_BRIDGE), bridges);

    driver_keys(driver, "D - Space l l Space Esc");
    struct config config = world_flat_config(&driver_game(driver)->world, true);
    shell_write("kept.yaml", shell_defer(free, roundtrip_preset_text(&config)));
    config_free(&config);
    assert_contains(shell_run("hexcave generate kept.yaml --set layers.1.exit=far").err,
                    "the layer below is frozen");
    struct driver *reopened = driver_start("kept.yaml", "seed=8");
    driver_keys(reopened, ">");
    assert_string_equal(painting_all_rows(driver_layer(reopened)),
                        painting_all_rows(driver_layer(driver)));
}

static void a_reload_leaves_a_thawed_layer_thawed(void **state)
{
    (void)state;
    struct driver *driver = painting_start("");
    driver_keys(driver, "Z S Enter Enter y Z D");
    assert_contains(shell_ok("cat ways.yaml"), "frozen");
    painting_stroke(driver, (struct tile){2, 4}, (struct tile){4, 4});
    shell_ok("echo '# a note' >> ways.yaml");
    driver_wait(driver, 1000);
    assert_contains(driver_screen(driver), "Reloaded");
    assert_null(driver_layer(driver)->settings->frozen);
    assert_rows(driver, 4, 4, "##...########/");

    driver_keys(driver, "U U U");
    shell_ok("echo '# another' >> ways.yaml");
    driver_wait(driver, 1000);
    assert_non_null(driver_layer(driver)->settings->frozen);
}

static void a_frozen_layer_has_nothing_to_compare_or_add_to(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=5");
    driver_keys(driver, "Z");
    for (const char *key = "cCA"; *key; key++) {
        driver_keys(driver, shell_format("%c", *key));
        assert_null(driver->explorer.panel);
        assert_contains(driver_screen(driver), "Layer 1 is frozen, so it has no");
    }
}

static void freezing_a_layer_leaves_the_painted_one_above_as_it_is(void **state)
{
    (void)state;
    struct driver *driver = driver_start("dungeon", "seed=2 layers=2");
    struct tile start = driver_layer(driver)->map.start;
    driver_keys(driver, "D");
    painting_point_at(driver, start.col + 1, start.row);
    driver_keys(driver, ":put_exit Esc");
    assert_tile_equal(driver_layer(driver)->map.exit, ((struct tile){start.col + 1, start.row}));
    const char *painted = painting_all_rows(driver_layer(driver));
    driver_keys(driver, "> Z <");
    assert_string_equal(painting_all_rows(driver_layer(driver)), painted);
}

static void a_piece_kept_from_a_frozen_layer_waits_for_the_thaw(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=5");
    driver_keys(driver, "Z D");
    for (int sample = 0; sample < 2; sample++) {
        driver_keys(driver, "Esc D v");
        painting_stroke(driver, (struct tile){14, 6}, (struct tile){18, 9});
        driver_keys(driver, sample ? ":keep_sample" : ":keep_vault");
        assert_contains(driver_screen(driver), "when Z thaws");
        driver_keys(driver, "v");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_frozen_layer_keeps_its_paint_through_seeds_sizes_and_presets),
        SHELL_TEST(freezing_a_layer_leaves_the_painted_one_above_as_it_is),
        SHELL_TEST(a_piece_kept_from_a_frozen_layer_waits_for_the_thaw),
        SHELL_TEST(a_reload_leaves_a_thawed_layer_thawed),
        SHELL_TEST(a_frozen_layer_has_nothing_to_compare_or_add_to),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
