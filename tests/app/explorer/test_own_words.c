/* A game's own words in the settings: places, picks, drawings, ranges of layers and includes. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "formats/preset.h"
#include "support/driver.h"
#include "support/tmux.h"

#define SMALL "seed: 3\ngrid: {width: 39, height: 21}\n"
#define SHOP                                                                                       \
    "drawings:\n  # For trade.\n  shop:\n    layout: |\n      #####\n      #...#\n      +...#\n  " \
    "    #####\n"

#define ACTS                                                              \
    SMALL "things:\n"                                                     \
          "  - {name: gold, count: {from: 2, to: 7}}\n"                   \
          "  - {name: imp, layers: 2..3} # early\n"                       \
          "  - {name: boss, layers: 6} # last\n"                          \
          "layers:\n"                                                     \
          "  # The caves.\n"                                              \
          "  1..3:\n"                                                     \
          "    pools: {cover: 5%..9%} # wet\n"                            \
          "  # The halls.\n"                                              \
          "  4..6:\n"                                                     \
          "    algorithm: rooms\n"                                        \
          "    patches:\n"                                                \
          "      - {kind: shallows, cover: {from: 5%, to: 15%}} # damp\n" \
          "  6: {name: Lair}\n"

static struct driver *open_preset(const char *text)
{
    shell_write("p.yaml", text);
    return driver_start("p.yaml", "");
}

/* Opens the settings on the row that those words find. */
static void find(struct driver *driver, const char *words)
{
    driver_keys(driver, driver->explorer.panel ? "/" : "e /");
    driver_type(driver, shell_format("%s\n", words));
}

static void set(struct driver *driver, const char *words, const char *value)
{
    find(driver, words);
    driver_keys(driver, "Enter");
    driver_type(driver, shell_format("%s\n", value));
}

/* Saves in place, checks that the file gives what was on screen, and returns its text. */
static const char *save(struct driver *driver)
{
    struct world before = world_clone(&driver_game(driver)->world);
    driver_keys(driver, driver->explorer.panel ? "Esc S Enter Enter" : "S Enter Enter");
    assert_contains(driver_screen(driver), "Saved p.yaml");
    assert_true(resolved_matches(before.resolved, driver_game(driver)->world.config));
    world_free(&before);
    return shell_read("p.yaml", NULL);
}

static const struct plane *lit_tiles(struct driver *driver)
{
    return panel_lit_tiles(driver->explorer.panel);
}

static void a_place_is_lit_while_it_is_typed(void **state)
{
    (void)state;
    struct driver *driver = open_preset(SMALL "things: [{name: gold}] # loot\n");
    const struct layer *layer = driver_layer(driver);
    find(driver, "gold lies");
    assert_int_equal(plane_count(lit_tiles(driver)), plane_count(&layer->map.walkable));
    driver_keys(driver, "Enter");
    driver_type(driver, "within 1 of stat");
    assert_null(lit_tiles(driver));
    assert_contains(driver_screen(driver), "mean start?");
    driver_keys(driver, "Left");
    driver_type(driver, "r");
    int count = 0;
    PLANE_EACH(&layer->map.walkable, tile) {
        bool near = grid_separation(&layer->grid, tile, layer->map.start) <= 4;
        assert_int_equal(plane_get(lit_tiles(driver), tile), near);
        count += near;
    }
    assert_contains(driver_screen(driver), shell_format("%d tiles are lit", count));
    driver_keys(driver, "Esc Right Enter End");
    driver_type(driver, ", not route\n");
    driver_keys(driver, "Down");
    assert_null(lit_tiles(driver));
    assert_string_equal(save(driver),
                        SMALL "things: [{name: gold, where: [chamber, not route]}] # loot\n");
}

static void a_large_map_is_searched_for_a_place_in_the_background(void **state)
{
    (void)state;
    struct driver *driver =
        open_preset("seed: 1\ngrid: {width: 600, height: 600}\nthings: [{name: gold}]\n");
    find(driver, "gold lies");
    while (!lit_tiles(driver)) {
        usleep(2000);
        driver_wait(driver, 1);
    }
    assert_int_equal(plane_count(lit_tiles(driver)),
                     plane_count(&driver_layer(driver)->map.walkable));
}

static void every_field_of_a_thing_and_a_patch_is_set_and_cleared(void **state)
{
    (void)state;
    struct driver *driver = open_preset(
        SMALL "layers: 3\nthings:\n  - {name: gold, glyph: g, count: 1%, apart: 3} # mine\n");
    set(driver, "things.1.pick", "rat: 10, frog: 6");
    assert_contains(driver_screen(driver), "rat/frog");
    set(driver, "things.1.group", "2..4");
    driver_keys(driver, "Right Up Right Down Down Down Del");
    set(driver, "things.1.layers", "1, 3");
    set(driver, "things.1.chance", "50%");
    set(driver, "things.1.data", "asleep: true, hp: 3");
    find(driver, "add a patch");
    driver_keys(driver, "Enter");
    set(driver, "patches.1.cover", "from: 5%, to: 20%");
    driver_keys(driver, "Right");
    assert_contains(driver_screen(driver), "6% to 21%");
    assert_contains(driver_screen(driver), "here it is 6%");
    const char *text = save(driver);
    assert_contains(text,
                    "  - {count: 1.1%, pick: {rat: 10, frog: 6}, group: 3..5, layers: [1, 3], "
                    "chance: 50%, data: {asleep: true, hp: 3}} # mine\n");
    assert_contains(text, "- {kind: shallows, cover: {from: 6%, to: 21%}}");
}

static void a_vault_takes_a_named_drawing_and_paints_it(void **state)
{
    (void)state;
    struct driver *driver = open_preset(SMALL SHOP);
    find(driver, "add a vault");
    driver_keys(driver, "Enter");
    find(driver, "vaults.1.use");
    driver_keys(driver, "Right Up Enter Space");
    assert_non_null(driver->explorer.painter.sheet);
    driver_keys(driver, "Right Right Space Right Space Esc");
    const char *text = save(driver);
    assert_contains(text, "  # For trade.\n  shop:\n    layout: |\n");
    assert_lacks(text, SHOP);
    assert_contains(text, "vaults:\n  - {use: shop}\n");

    find(driver, "add a drawing");
    driver_keys(driver, "Enter Down Down Down Right Up Enter");
    assert_non_null(driver->explorer.painter.sheet);
    driver_keys(driver, "Esc");
    assert_contains(save(driver), "  shrine:\n    layout: |\n      #####\n");
    assert_contains(save(driver), "    sealed: true\n");
}

static void a_change_goes_to_the_range_or_to_one_layer(void **state)
{
    (void)state;
    struct driver *driver = open_preset(ACTS);
    find(driver, "pools.cover");
    assert_contains(driver_screen(driver), "Settings: layers 1..3");
    driver_keys(driver, "Right");
    assert_contains(save(driver), "  1..3:\n    pools: {cover: 6%..10%} # wet\n");

    driver_keys(driver, "> > >");
    find(driver, "patches.1.cover");
    driver_keys(driver, "Right");
    set(driver, "patches.1.layers", "4..5");
    assert_contains(save(driver),
                    "- {kind: shallows, cover: {from: 6%, to: 16%}, layers: 4..5} # damp\n");

    find(driver, "patches.1.size");
    driver_keys(driver, "L Right");
    assert_contains(driver_screen(driver), "layer 4 only");
    assert_contains(save(driver), "# damp\n  4: {patches: {1: {size: 9}}}\n  6: {name: Lair}\n");
}

static void ranges_and_entries_follow_the_layers(void **state)
{
    (void)state;
    struct driver *driver = open_preset(ACTS);
    driver_keys(driver, ":delete_layer");
    const char *text = save(driver);
    assert_contains(text,
                    "{name: imp, layers: 1..2} # early\n  - {name: boss, layers: 5} # last\n");
    assert_contains(text, "  # The caves.\n  1..2:\n    pools: {cover: 5%..9%} # wet\n");
    assert_contains(text, "  # The halls.\n  3..5:\n");
    assert_contains(text, "cover: {from: 5%, to: 15%}} # damp\n");

    driver = open_preset(ACTS);
    driver_keys(driver, "> > :move_layer_down");
    text = save(driver);
    assert_contains(text, "{name: imp, layers: [2, 4]} # early\n");
    assert_contains(text, "  1..2:\n");
    assert_contains(text, "  5..6:\n");

    driver = open_preset(ACTS);
    driver_keys(driver, "> > > > > :delete_layer");
    assert_lacks(save(driver), "boss");

    driver = open_preset(ACTS);
    driver_keys(driver, "Z > > > > > Z");
    text = save(driver);
    assert_contains(text, "  1:\n    frozen: |\n");
    assert_contains(text, "  6:\n    name: Lair\n    frozen: |\n");

    driver = open_preset(ACTS);
    set(driver, "number of layers", "8");
    assert_contains(save(driver), "  6: {name: Lair}\n  8: {}\n");
    set(driver, "number of layers", "2");
    assert_lacks(save(driver), "rooms");
}

static void what_is_included_is_not_copied(void **state)
{
    (void)state;
    const char *library = SHOP "tiles: {mud: {like: floor}, ice: {like: floor}}\n"
                               "things: [{name: gold}, {name: gem}]\n";
    shell_write("library.yaml", library);
    struct driver *driver = open_preset("include: library.yaml # shared\n" SMALL);
    find(driver, "seed");
    assert_lacks(driver_screen(driver), " from p.yaml");
    find(driver, "ice cost");
    assert_contains(driver_screen(driver), "from library.yaml");
    set(driver, "ice cost", "2");
    set(driver, "things.2.count", "4");
    const char *text = save(driver);
    assert_contains(text, "include: library.yaml # shared\n");
    assert_contains(text, "ice: {like: floor, cost: 2}");
    assert_contains(text, "count: 4");
    assert_lacks(text, "mud");
    assert_lacks(text, "gold");

    driver_keys(driver, "e");
    find(driver, "add a thing");
    driver_keys(driver, "Enter");
    assert_contains(save(driver), "{name: gem, count: 4}");
    assert_string_equal(shell_read("library.yaml", NULL), library);
}

static void an_include_is_added_changed_and_removed(void **state)
{
    (void)state;
    shell_write("library.yaml", SHOP "things: [{name: gem}]\n");
    struct driver *driver = open_preset("# Mine.\n" SMALL);
    find(driver, "join.width");
    driver_keys(driver, "Right");
    set(driver, "add an include", "librar.yaml");
    assert_contains(driver_screen(driver), "there is no file librar.yaml");
    driver_keys(driver, "Esc");
    set(driver, "include", "library.yaml");
    assert_int_equal(driver_layer(driver)->map.things.count, 1);
    driver_keys(driver, "U");
    assert_int_equal(driver_layer(driver)->map.things.count, 0);
    driver_keys(driver, "R");
    assert_true(editor_reload(&driver->explorer.editor));
    assert_int_equal(driver_layer(driver)->map.things.count, 1);
    driver_keys(driver, "Esc S Enter");
    assert_contains(driver_screen(driver), "include: [library.yaml] will be written");
    driver_keys(driver, "Esc Esc");
    const char *text = save(driver);
    assert_contains(text, "# Mine.\n");
    assert_contains(text, "include: library.yaml\n");
    assert_contains(text, "width: 2");
    assert_lacks(text, "gem");

    set(driver, "include", "caverns, library.yaml");
    assert_contains(save(driver), "library.yaml");
    assert_contains(save(driver), "caverns");
    find(driver, "include");
    assert_contains(driver_screen(driver), "caverns, libr");
    driver_keys(driver, "Del");
    assert_lacks(save(driver), "include");

    driver = driver_start("caverns", "seed=1");
    driver_keys(driver, ":new_level");
    set(driver, "add an include", "library.yaml");
    driver_keys(driver, "Esc S Enter");
    driver_type(driver, "new.yaml\n");
    assert_contains(shell_read("new.yaml", NULL), "include: library.yaml\n");
}

static void a_new_range_of_layers_is_saved_under_one_key(void **state)
{
    (void)state;
    struct driver *driver = open_preset(SMALL "layers:\n  1..2: {name: Caves}\n");
    set(driver, "add a range", "3..5");
    assert_int_equal(driver_game(driver)->world.layer_count, 5);
    assert_int_equal(driver_layer(driver)->index, 2);
    set(driver, "pools.cover", "12%");
    assert_contains(driver_screen(driver), "Settings: layers 3..5");
    set(driver, "algorithm", "rooms");
    find(driver, "add a thing");
    driver_keys(driver, "Enter");
    const char *text = save(driver), *range = strstr(text, "  3..5:");
    assert_contains(text, "  1..2: {name: Caves}\n  3..5:");
    assert_contains(range, "cover: 12%");
    assert_contains(range, "algorithm: rooms");
    assert_contains(range, "name: gold");
    assert_lacks(text, "  4:");
    assert_null(strstr(strstr(range, "gold") + 1, "gold"));
}

static void the_paths_of_a_plan_are_added_tuned_and_removed(void **state)
{
    (void)state;
    struct driver *driver = open_preset("seed: 1\nalgorithm: flow\n");
    find(driver, "add a path");
    driver_keys(driver, "Enter A A");
    assert_contains(driver_screen(driver), "4 rooms");
    set(driver, "paths.3.enter", "secret");
    assert_contains(save(driver), "- {name: side, from: main, rooms: 1, enter: secret}");
    find(driver, "paths.1.name");
    driver_keys(driver, "Up Del");
    assert_int_equal(driver->explorer.editor.message.tone, TONE_BAD); /* The others leave it. */
    find(driver, "paths.2.name");
    driver_keys(driver, "Up Del");
    assert_lacks(save(driver), "detour");
    find(driver, "paths.2.name");
    driver_keys(driver, "Up Del Del");
    assert_contains(save(driver), "paths: lock_first");
}

static void any_changes_to_layers_and_ranges_are_saved(void **state)
{
    (void)state;
    static const char *const commands[] = {">",
                                           ">",
                                           "<",
                                           ":add_layer",
                                           ":duplicate_layer",
                                           ":delete_layer",
                                           ":move_layer_up",
                                           ":move_layer_down"};
    static const char *const rows[] = {"pools.cover", "things.1.count", "add a patch", "join.loops",
                                       "patches.1.size"};
    const char *asked = getenv("HEXCAVE_MONKEY_RUNS");
    for (uint64_t run = 0; run < (asked ? strtoull(asked, NULL, 10) : 4); run++) {
        struct rng rng = {run};
        shell_write("acts.yaml", ACTS);
        struct driver *driver = open_preset(run % 3 ? ACTS : "include: acts.yaml\n");
        for (int turn = 0; turn < 8; turn++) {
            int dice = rng_below(&rng, COUNT_OF(commands) + COUNT_OF(rows));
            if (dice < COUNT_OF(commands)) {
                driver_keys(driver, commands[dice]);
                continue;
            }
            find(driver, rows[dice - COUNT_OF(commands)]);
            driver_keys(driver, rng_below(&rng, 3) ? "A Right" : "L Right");
            panels_close_all(&driver->explorer);
        }
        save(driver);
    }
}

static void the_real_program_tunes_a_copy_of_expedition(void **state)
{
    (void)state;
    const char *original = builtin_find("expedition")->text;
    shell_write("before.yaml", original);
    shell_write("p.yaml", original);
    struct tmux *tmux = tmux_start(80, 24, "hexcave p.yaml --seed 1");
    tmux_wait(tmux, "layer 1/15");
    tmux_keys(tmux, "e");
    tmux_wait(tmux, "Settings: layers 1..5");
    tmux_type(tmux, "/things.2.where\r\rnot within 2 of start");
    assert_contains(tmux_settle(tmux, "not within 2 of start"), "tiles are lit");
    tmux_wait(tmux, "Settings: all layers");
    tmux_type(tmux, "\r/join.width\r2\rqS\r\r");
    tmux_wait(tmux, "Saved p.yaml");
    const char *added = shell_ok("diff before.yaml p.yaml | grep '^>'");
    assert_string_equal(shell_ok("diff before.yaml p.yaml | grep -c '^>'"), "2\n");
    assert_contains(added, "join: {width: 2}");
    assert_contains(added, "where: not within 2 of start}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_place_is_lit_while_it_is_typed),
        SHELL_TEST(a_large_map_is_searched_for_a_place_in_the_background),
        SHELL_TEST(every_field_of_a_thing_and_a_patch_is_set_and_cleared),
        SHELL_TEST(a_vault_takes_a_named_drawing_and_paints_it),
        SHELL_TEST(a_change_goes_to_the_range_or_to_one_layer),
        SHELL_TEST(ranges_and_entries_follow_the_layers),
        SHELL_TEST(what_is_included_is_not_copied),
        SHELL_TEST(an_include_is_added_changed_and_removed),
        SHELL_TEST(a_new_range_of_layers_is_saved_under_one_key),
        SHELL_TEST(the_paths_of_a_plan_are_added_tuned_and_removed),
        SHELL_TEST(any_changes_to_layers_and_ranges_are_saved),
        SHELL_TEST(the_real_program_tunes_a_copy_of_expedition),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
