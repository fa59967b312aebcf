/*
 * Files that version 0.2.0 wrote open whole. They lie in tests/data/release-0.2, and are never
 * written again. Beside each is what LAYERS gives for the JSON that 0.2.0 made of it.
 */
#include <stdlib.h>
#include <string.h>

#include "support/driver.h"
#include "support/painting.h"
#include "support/roundtrip.h"

/* Only the heights of walls are stored. Those of other tiles follow from them. */
#define LAYERS                                                                          \
    " -f json | jq -c '.layers[] | {tiles, biomes, start, exit,"                        \
    " things: (.things | map([.name, .at])), vaults: (.vaults | map([.name, .at])),"    \
    " locks: (.locks | map([.key, .doors]))} + {walls: ([.tiles, .heights] | transpose" \
    " | map([(.[0] | explode), .[1]] | transpose | map(select(.[0] == 35)[1])))}'"

static const char *const maps[] = {"played", "painted", "edited"};

/* Copies a file into the sandbox as old.yaml, and returns what its layers must be. */
static const char *fetch(const char *name)
{
    const char *path = shell_format("%s/tests/data/release-0.2/%s", getenv("HEXCAVE_SOURCE"), name);
    shell_write("old.yaml", shell_read(shell_format("%s.yaml", path), NULL));
    return shell_read(shell_format("%s.txt", path), NULL);
}

static void a_saved_map_has_every_tile_and_is_saved_again(void **state)
{
    (void)state;
    for (int i = 0; i < COUNT_OF(maps); i++) {
        const char *wanted = fetch(maps[i]);
        assert_string_equal(shell_ok("hexcave generate old.yaml" LAYERS), wanted);
        shell_write("new.yaml", shell_ok("hexcave generate old.yaml -f map"));
        assert_contains(shell_read("new.yaml", NULL), "format: hexcave-map/3\n");
        assert_string_equal(shell_ok("hexcave generate new.yaml" LAYERS), wanted);
        shell_ok("hexcave generate new.yaml -f map | cmp - new.yaml");
    }
}

static void a_preset_keeps_its_frozen_layer(void **state)
{
    (void)state;
    const char *wanted = fetch("frozen");
    assert_string_equal(shell_ok("hexcave generate old.yaml --seed 9 --layer 4" LAYERS), wanted);
}

/* Its algorithm, `rooms`, makes other maps now. */
static void a_painted_layer_reaches_a_preset_as_it_was(void **state)
{
    (void)state;
    const char *wanted = fetch("played");
    shell_ok("hexcave generate old.yaml -f preset >preset.yaml");
    for (int layer = 3; layer <= 4; layer++)
        assert_contains(wanted, shell_ok("hexcave generate preset.yaml --layer %d" LAYERS, layer));
}

/* Without the saved tiles, the edits, their steps and the roll must give the same cave. */
static void edits_are_replayed_as_they_were(void **state)
{
    (void)state;
    const char *wanted = fetch("edited");
    shell_ok("hexcave generate old.yaml -f preset >preset.yaml");
    assert_contains(shell_read("preset.yaml", NULL), "edit stage 1 life step 2 wall [7, 2]");
    assert_lacks(shell_read("preset.yaml", NULL), "frozen");
    assert_contains(wanted, shell_ok("hexcave generate preset.yaml --layer 1" LAYERS));
}

static void the_player_keeps_keys_finds_and_what_the_torch_showed(void **state)
{
    (void)state;
    fetch("played");
    shell_ok("hexcave generate old.yaml -f map >new.yaml");
    for (int i = 0; i < 2; i++) {
        const struct game *game = driver_game(driver_start(i ? "new.yaml" : "old.yaml", ""));
        const struct visit *visit = game_visit(game, 0);
        assert_int_equal(game->play.depth, 1);
        assert_int_equal(game->play.moves, 22);
        assert_int_equal(game_layer(game)->settings->play.torch, 3);
        assert_int_equal(visit->keys, 1);
        assert_int_equal(visit->taken.count, 3);
        assert_null(visit_thing_at(visit, &game->world.layers[0], (struct tile){13, 2}));
        assert_true(plane_get(&visit->seen, (struct tile){13, 2}));
        assert_false(plane_get(&visit->seen, (struct tile){17, 9}));
    }
}

/* Paints and freezes each layer. None may be made anew on the way. */
static void work_on_an_old_map_changes_nothing_else(void **state)
{
    (void)state;
    fetch("played");
    struct driver *driver = driver_start("old.yaml", "");
    const struct world *world = &driver_game(driver)->world;
    const char *before[4];
    for (int i = 0; i < COUNT_OF(before); i++)
        before[i] = painting_all_rows(&world->layers[i]);
    for (int layer = 0; layer < 3; layer++) {
        assert_true(editor_look(&driver->explorer.editor, layer));
        driver_keys(driver, "D ~");
        painting_stroke(driver, (struct tile){17, 9}, (struct tile){17, 9});
        assert_int_equal(tile_map_get(&driver_layer(driver)->map, (struct tile){17, 9}),
                         TILE_WATER);
        driver_keys(driver, "#");
        painting_stroke(driver, (struct tile){17, 9}, (struct tile){17, 9});
        driver_keys(driver, "Esc");
        for (int i = 0; i < COUNT_OF(before); i++)
            assert_string_equal(painting_all_rows(&world->layers[i]), before[i]);
    }
    for (int layer = 1; layer < 3; layer++) {
        assert_true(editor_look(&driver->explorer.editor, layer));
        driver_keys(driver, "Z");
        assert_true(editor_need_all(&driver->explorer.editor));
        for (int i = 0; i < COUNT_OF(before); i++)
            assert_string_equal(painting_all_rows(&world->layers[i]), before[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_saved_map_has_every_tile_and_is_saved_again),
        SHELL_TEST(a_preset_keeps_its_frozen_layer),
        SHELL_TEST(a_painted_layer_reaches_a_preset_as_it_was),
        SHELL_TEST(edits_are_replayed_as_they_were),
        SHELL_TEST(the_player_keeps_keys_finds_and_what_the_torch_showed),
        SHELL_TEST(work_on_an_old_map_changes_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
