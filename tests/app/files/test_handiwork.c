/* Work by hand reaches presets whole, stays with its cave, and changes nothing beside itself. */
#include <string.h>

#include "support/painting.h"

static const char *rows_of(const struct driver *driver, int layer)
{
    return painting_all_rows(&driver_game(driver)->world.layers[layer]);
}

static void put_water(struct driver *driver, struct tile from, struct tile to)
{
    driver_keys(driver, "D ~");
    painting_stroke(driver, from, to);
    driver_keys(driver, "Esc");
    assert_int_equal(tile_map_get(&driver_layer(driver)->map, from), TILE_WATER);
}

/* Returns an explorer in which two layers are painted, and saves it as map.yaml. */
static struct driver *paint_two_layers(void)
{
    struct driver *driver = driver_start("caverns", "seed=5");
    put_water(driver, (struct tile){1, 1}, (struct tile){2, 1});
    driver_keys(driver, ">");
    put_water(driver, (struct tile){37, 19}, (struct tile){36, 19});
    driver_keys(driver, "S m Enter");
    driver_send(driver, (struct event){EVENT_KEY, .key = 'U' & 0x1F});
    driver_type(driver, "map.yaml");
    driver_keys(driver, "Enter");
    return driver;
}

static void a_preset_holds_the_paint_of_every_layer(void **state)
{
    (void)state;
    struct driver *driver = paint_two_layers();
    shell_ok("hexcave generate map.yaml -f preset >generated.yaml");
    assert_lacks(shell_read("generated.yaml", NULL), "frozen");
    struct driver *reopened = driver_start("generated.yaml", "");
    assert_true(editor_need_all(&reopened->explorer.editor));
    for (int layer = 0; layer < 3; layer++)
        assert_string_equal(rows_of(reopened, layer), rows_of(driver, layer));
}

static void the_usual_save_writes_paint_into_the_open_preset(void **state)
{
    (void)state;
    shell_write("mine.yaml", "# Mine\nlayers: 2\n");
    struct driver *driver = driver_start("mine.yaml", "seed=5");
    put_water(driver, (struct tile){1, 1}, (struct tile){2, 1});
    driver_keys(driver, ">");
    put_water(driver, (struct tile){37, 19}, (struct tile){36, 19});
    for (int i = 0; i < 3 && !strstr(shell_read("mine.yaml", NULL), "paint"); i++)
        driver_keys(driver, i ? "Enter" : "S Enter");
    assert_contains(shell_read("mine.yaml", NULL), "# Mine\n");
    struct driver *reopened = driver_start("mine.yaml", "");
    assert_true(editor_need_all(&reopened->explorer.editor));
    for (int layer = 0; layer < 2; layer++)
        assert_string_equal(rows_of(reopened, layer), rows_of(driver, layer));
}

static void paint_names_its_seed_and_lands_on_no_other(void **state)
{
    (void)state;
    shell_write("p.yaml", "layers:\n- paint: |\n    cave seed 77\n    water [1, 1]\n");
    assert_contains(shell_ok("hexcave generate p.yaml"), "~");
    assert_string_equal(shell_ok("hexcave generate p.yaml"),
                        shell_ok("hexcave generate p.yaml --seed 77"));
    assert_contains(shell_run("hexcave check p.yaml").err, "no mistakes");
    struct driver *driver = driver_start("caverns", "seed=5");
    assert_true(editor_open(&driver->explorer.editor, "p.yaml", NULL));
    assert_string_equal(world_seed(&driver_game(driver)->world), "77");

    shell_ok("hexcave generate p.yaml -f map >map.yaml");
    for (int i = 0; i < 2; i++) {
        struct shell_result other =
            shell_run("hexcave generate %s --seed 78", i ? "map.yaml" : "p.yaml");
        assert_lacks(other.out, "~");
        assert_lacks(other.err, "kept");
        assert_contains(other.err, "its paint belongs to seed 77, so it is left off");
    }
    struct shell_result tuned = shell_run("hexcave generate map.yaml --set life.fill=45%%");
    assert_contains(tuned.out, "~");
    assert_contains(tuned.err, "its paint is kept");
}

static void paint_moves_with_the_layout_that_it_is_on(void **state)
{
    (void)state;
    shell_write("room.yaml",
                "seed: 1\ngrid: {shape: square}\nalgorithm: none\n"
                "layout: ['#########', '#<......#', '#.......#', '#......>#', '#########']\n");
    struct driver *driver = driver_start("room.yaml", "");
    put_water(driver, (struct tile){3, 2}, (struct tile){4, 2});
    assert_true(editor_set(&driver->explorer.editor, ALL_LAYERS, 0, SETTING(grid.width),
                           (union value){.number = 17}));
    assert_rows(driver, 2, 2, "#####..~~...#####/");
}

static void a_piece_invents_no_things(void **state)
{
    (void)state;
    shell_write("p.yaml", "seed: 1\ngrid: {shape: square, width: 15, height: 11}\nalgorithm: none\n"
                          "legend: {'?': scroll}\n"
                          "layout: ['###########', '#<........#', '#...?.....#', '#....?....#',\n"
                          "         '#.........#', '#........>#', '###########']\n");
    struct driver *driver = driver_start("p.yaml", "");
    driver_keys(driver, "D v :tool_line"); /* A slanting line leaves most of its box blank. */
    painting_stroke(driver, (struct tile){5, 3}, (struct tile){8, 6});
    driver_keys(driver, ":keep_vault");
    assert_contains(driver_screen(driver), "The vault");
    assert_int_equal(driver_layer(driver)->map.vaults.count, 1);
    assert_int_equal(driver_layer(driver)->map.things.count, 2);
}

static void freezing_and_thawing_changes_no_tile(void **state)
{
    (void)state;
    for (int seed = 0; seed < worlds_seed_count(4); seed++) {
        struct driver *driver = driver_start("delve", shell_format("seed=%d", seed));
        assert_true(editor_need_all(&driver->explorer.editor));
        driver_keys(driver, "> > D - ) ) Space Right Right Right Space Esc");
        assert_non_null(settings_strokes(driver_layer(driver)->settings));
        struct world before = world_clone(&driver_game(driver)->world);
        for (int turn = 0; turn < 2; turn++) {
            driver_keys(driver, "Z");
            assert_true(editor_need_all(&driver->explorer.editor));
            assert_int_equal(layer_is_frozen(driver_layer(driver)), turn == 0);
            for (int i = 0; i < before.layer_count; i++)
                assert_string_equal(rows_of(driver, i), painting_all_rows(&before.layers[i]));
        }
        world_free(&before);
    }
}

static void the_stairs_between_frozen_layers_cannot_be_parted(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=5");
    driver_keys(driver, "> Z < Z D");
    struct tile exit = driver_layer(driver)->map.exit;
    painting_point_at(driver, exit.col + (exit.col > 9 ? -1 : 1), exit.row);
    driver_keys(driver, ":put_exit");
    assert_contains(driver_screen(driver), "The exit must stay over the start of layer 2");
    assert_tile_equal(driver_layer(driver)->map.exit, exit);
}

static void a_name_has_one_glyph_in_the_whole_world(void **state)
{
    (void)state;
    shell_write("p.yaml", "seed: 1\nlayers:\n"
                          "- things: [{name: gold, count: 3}, {name: bat, count: 3}]\n"
                          "- things: [{name: bat}, {name: gem}, {name: gold}, {name: bat}]\n");
    struct driver *driver = driver_start("p.yaml", "");
    assert_true(editor_need_all(&driver->explorer.editor));
    const struct layer *layers = driver_game(driver)->world.layers;
    assert_int_equal(layers[1].map.things.count, 4);
    for (int layer = 0; layer < 2; layer++)
        LIST_EACH(layers[layer].map.things, a)
            LIST_EACH(layers[1].map.things, b)
                assert_int_equal(a->glyph == b->glyph, strcmp(a->name, b->name) == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_preset_holds_the_paint_of_every_layer),
        SHELL_TEST(the_usual_save_writes_paint_into_the_open_preset),
        SHELL_TEST(paint_names_its_seed_and_lands_on_no_other),
        SHELL_TEST(paint_moves_with_the_layout_that_it_is_on),
        SHELL_TEST(a_piece_invents_no_things),
        SHELL_TEST(freezing_and_thawing_changes_no_tile),
        SHELL_TEST(the_stairs_between_frozen_layers_cannot_be_parted),
        SHELL_TEST(a_name_has_one_glyph_in_the_whole_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
