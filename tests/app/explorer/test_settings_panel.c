/* The settings panel's switches, sections, things and gallery, without a terminal. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "config/value.h"
#include "explorer/panels/form.h"
#include "support/driver.h"
#include "views/view.h"

static const char *value_of(const struct driver *driver, int entry, const char *key)
{
    const struct setting *setting = setting_find(key);
    return shell_defer(
        free, value_format(setting, settings_get(driver_layer(driver)->settings, entry, setting)));
}

/* Clicks on the first place where the text shows, so many columns further on. */
static void click_on(struct driver *driver, const char *text, int offset)
{
    const char *screen = driver_screen(driver), *found = strstr(screen, text);
    assert_contains(screen, text);
    struct event click = {EVENT_CLICK, .x = offset};
    for (const char *at = screen; at < found; at++) {
        click.y += *at == '\n';
        click.x = *at == '\n' ? offset : click.x + 1;
    }
    driver_send(driver, click);
}

static void await_pictures(struct driver *driver)
{
    do {
        usleep(2000);
        driver_wait(driver, 1);
    } while (strstr(driver_screen(driver), "digging"));
}

static void counts_flip_by_keys_and_clicks(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=1");
    driver_keys(driver, "e");
    click_on(driver, "born", 15);
    assert_string_equal(value_of(driver, 1, "life.rule"), "B3456/S3456");
    driver_keys(driver, "Down Right Enter 0");
    assert_string_equal(value_of(driver, 1, "life.rule"), "B3456/S0356");
    assert_contains(driver_screen(driver), "A live tile with 0 live neighbours");
    driver_keys(driver, "U");
    assert_string_equal(value_of(driver, 1, "life.rule"), "B3456/S356");
    driver_keys(driver, "Del");
    assert_string_equal(value_of(driver, 1, "life.rule"), "");

    driver = driver_start("caverns", "seed=1 algorithm=wolfram wolfram.code=30");
    driver_keys(driver, "e Down Down Enter Left Enter");
    assert_string_equal(value_of(driver, 1, "wolfram.code"), "159");
}

static void letters_and_states_outlast_a_flip(void **state)
{
    (void)state;
    static const struct {
        const char *shape, *rule;
        int row, index;
        const char *flipped;
    } cases[] = {
        {"pointy", "B2o/S2m34H", 0, 3, "B2o3/S2m34H"},
        {"pointy", "B2o/S2m34H", 0, 2, "B2/S2m34H"},
        {"pointy", "B2o/S34H", 0, 2, "B2/S34H"},
        {"pointy", "B2o/S34H", 2, 1, "B/S34H"},
        {"pointy", "B2o/S2m34H", 3, 2, "B2o/S2mp34H"},
        {"square", "B2-a/S12", 2, 0, "B2/S12"},
        {"flat", "B2/S345/C4H", 1, 4, "B2/S35/C4H"},
        {"square", "B2/S013V", 1, 4, "B2/S0134V"},
        {"square", "B2-a/S12/C5", 1, 8, "B2-a/S128/C5"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct driver *driver =
            driver_start("caverns", shell_format("grid.shape=%s", cases[i].shape));
        struct switchboard board = {SETTING(life.rule), .grid = &driver_layer(driver)->grid};
        union value wanted;
        assert_true(rule_parse(cases[i].rule, &board.value.rule));
        assert_true(rule_parse(cases[i].flipped, &wanted.rule));
        union value flipped =
            switches_flip(board, switches_row(board, cases[i].row).switches[cases[i].index]);
        assert_string_equal(shell_defer(free, value_format(board.setting, flipped)),
                            cases[i].flipped);
        assert_true(value_same(board.setting, flipped, wanted));
    }
}

/* Goes to the best match of a filter. */
static void find(struct driver *driver, const char *words)
{
    driver_keys(driver, "/");
    driver_type(driver, shell_format("%s\n", words));
}

static void the_form_opens_small_and_shows_a_rule_one_way(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=1 pools.cover=9%");
    driver_keys(driver, "e");
    assert_contains(driver_screen(driver), "Pools     9%");
    assert_contains(driver_screen(driver), "Locks     none");
    assert_contains(driver_screen(driver), "Vaults    none");
    assert_contains(driver_screen(driver), "Rule             B456/S3456H");
    assert_lacks(driver_screen(driver), "limit");
    assert_lacks(driver_screen(driver), "Share of floor");
}

static void every_setting_is_found_by_its_key(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=1 grid.width=19 grid.height=13");
    SETTINGS_EACH(setting) {
        int algorithm = algorithm_of_setting(setting);
        if (setting->type == VALUE_BLOCK || strstr(setting->key, ".N."))
            continue;
        if (algorithm >= 0 && algorithm != layer_stage(driver_layer(driver))->number)
            assert_true(editor_switch(&driver->explorer.editor, algorithm));
        driver_keys(driver, "e");
        find(driver, setting->key);
        assert_contains(driver_screen(driver), shell_format("- %s", setting->key));
        driver_keys(driver, "Home Esc");
        open_setting(&driver->explorer, &(struct argument){.item = setting});
        driver_resize(driver, 80, 24, false);
        assert_contains(driver_screen(driver), shell_format("- %s", setting->key));
        driver_keys(driver, "Home Esc");
    }
}

static void a_filter_matches_labels_and_esc_goes_back(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=1");
    driver_keys(driver, "e Down / q q");
    assert_contains(driver_screen(driver), "No setting of this layer matches");
    driver_keys(driver, "Down Right Esc");
    assert_contains(driver_screen(driver), "- life.fill -");
    find(driver, "tunnel wid");
    driver_keys(driver, "Right");
    assert_string_equal(value_of(driver, 0, "join.width"), "2");
}

static void the_place_and_the_folds_are_remembered_and_open_when_they_fit(void **state)
{
    (void)state;
    struct driver *driver = driver_start("delve", "seed=1");
    driver_keys(driver, "e");
    find(driver, "potion how many");
    const char *before = driver_screen(driver);
    driver_keys(driver, "q e");
    assert_string_equal(driver_screen(driver), before);
    driver_keys(driver, "End");
    assert_contains(driver_screen(driver), "The name, the seed");

    driver = driver_start("delve", "seed=1");
    driver_resize(driver, 160, 45, false);
    driver_keys(driver, "e");
    assert_contains(driver_screen(driver), "pools.cover");
    click_on(driver, "- Pools", 0);
    driver_keys(driver, "Esc e");
    assert_lacks(driver_screen(driver), "pools.cover");
}

static void a_level_is_built_from_nothing_on_every_shape(void **state)
{
    (void)state;
    static const char *const keys[] = {"pools.cover", "locks.count", "things", "vaults", "vaults"};
    for (int shape = 0; shape_names[shape]; shape++) {
        shell_write("p.yaml", shell_format("seed: 1\ngrid.shape: %s\n", shape_names[shape]));
        struct driver *driver = driver_start("p.yaml", "");
        for (int i = 0; i < COUNT_OF(keys); i++) {
            open_addition(&driver->explorer, &(struct argument){.item = setting_find(keys[i])});
            assert_int_not_equal(driver->explorer.editor.message.tone, TONE_BAD);
            driver_keys(driver, "Esc");
        }
        assert_int_equal(driver_layer(driver)->map.vaults.count, 2);
        driver_keys(driver, "S Enter Enter");
        const char *text = shell_read("p.yaml", NULL);
        assert_contains(text, "things:\n  - {name: gold, glyph: \"%\", count: 3}\n");
        assert_contains(text, "  - name: cell\n    layout: |\n");
        assert_contains(text, "cover: 15%");
    }
}

static void what_is_missing_is_added_in_its_section(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=1");
    driver_keys(driver, "e");
    click_on(driver, "+ Pools", 0);
    click_on(driver, "+ Add pools", 0);
    assert_string_equal(value_of(driver, 0, "pools.cover"), "15%");
    click_on(driver, "+ Locks", 0);
    driver_keys(driver, "A Right");
    assert_string_equal(value_of(driver, 0, "locks.count"), "2");
}

static void things_are_added_removed_moved_and_saved(void **state)
{
    (void)state;
    shell_write("p.yaml", "seed: 1 # mine\nthings:\n  - {name: gold, count: 2}\n"
                          "  - {name: gem, glyph: \"&\", count: 5, where: chamber} # rare\n");
    struct driver *driver = driver_start("p.yaml", "");
    driver_keys(driver, "e");
    click_on(driver, "+ Things", 0);
    driver_keys(driver, "Down Del");
    assert_string_equal(value_of(driver, 0, "things"), "1");
    assert_string_equal(value_of(driver, 1, "things.N.where"), "chamber");
    driver_keys(driver, "A Down Enter");
    driver_type(driver, "egg\n");
    find(driver, "egg how many");
    driver_keys(driver, "Right {");
    assert_string_equal(value_of(driver, 1, "things.N.name"), "egg");
    assert_int_equal(driver_layer(driver)->map.things.count, 5 + 4);
    driver_keys(driver, "Esc S Enter Enter");
    assert_string_equal(shell_read("p.yaml", NULL),
                        "seed: 1 # mine\nthings:\n  - {name: egg, count: 4, glyph: \"%\"}\n"
                        "  - {name: gem, glyph: \"&\", count: 5, where: chamber} # rare\n");
    driver_keys(driver, "e");
    find(driver, "gem name");
    driver_keys(driver, "Up Y");
    assert_int_equal(driver_layer(driver)->map.things.count, 5 + 5 + 4);
}

static void a_layer_keeps_its_own_values_when_the_shared_list_changes(void **state)
{
    (void)state;
    shell_write("p.yaml", "{seed: 1, layers: 2, things: [{name: a}, {name: b, count: 2}]}");
    struct driver *driver = driver_start("p.yaml", "layers.2.things.2.count=7");
    driver_keys(driver, "e L");
    click_on(driver, "+ Things", 0);
    assert_contains(driver_screen(driver), "all layers");
    driver_keys(driver, "Down Del");
    assert_string_equal(value_of(driver, 1, "things.N.count"), "2");
    driver_keys(driver, ">");
    assert_string_equal(value_of(driver, 1, "things.N.name"), "b");
    assert_string_equal(value_of(driver, 1, "things.N.count"), "7");
    driver_keys(driver, "U");
    assert_string_equal(value_of(driver, 0, "things"), "2");
}

static void things_can_be_added_up_to_their_limit(void **state)
{
    (void)state;
    int most = SETTING(things)->max;
    const char *preset = "seed: 1\nthings:\n";
    for (int i = 0; i < most - 8; i++)
        preset = shell_format("%s- {name: rat, count: 0}\n", preset);
    shell_write("p.yaml", preset);
    struct driver *driver = driver_start("p.yaml", "");
    driver_keys(driver, "e");
    click_on(driver, "+ Things", 0);
    driver_keys(driver, "A A A A A A A A A");
    assert_string_equal(value_of(driver, most, "things.N.name"), "thing3");
    assert_contains(driver_screen(driver), shell_format("its limit of %d entries", most));
}

#define SECOND_PICTURE ((struct rect){40, SCREEN_LINES_ABOVE + 1, 39, 9})

static const char *text_of(const struct canvas *canvas, struct rect area)
{
    struct canvas part = canvas_part(canvas, area);
    return shell_defer(free, canvas_to_text(&part));
}

static void a_card_shows_the_map_that_choosing_it_gives(void **state)
{
    (void)state;
    static const char *const openers[] = {"e g", "e Down g", "e Down Down g", "e Down Down Down g"};
    for (int i = 0; i < COUNT_OF(openers); i++) {
        struct driver *driver = driver_start("caverns", "seed=3 grid.width=31 grid.height=19");
        driver_keys(driver, openers[i]);
        await_pictures(driver);
        const char *before = driver_map(driver);
        const char *card = text_of(&driver->canvas, SECOND_PICTURE);
        driver_send(driver, (struct event){EVENT_CLICK, .x = 45, .y = 5});
        assert_contains(driver_screen(driver), " is now ");

        struct canvas adopted = canvas_make(39, 9, false, 0);
        thumbnail_draw(driver_layer(driver), &adopted);
        assert_string_equal(text_of(&adopted, canvas_area(&adopted)), card);
        canvas_free(&adopted);

        await_pictures(driver);
        assert_string_not_equal(driver_map(driver), before);
        driver_keys(driver, "U U");
        assert_contains(driver_screen(driver), "Nothing to undo");
    }
}

static void a_rule_has_each_mutation(void **state)
{
    (void)state;
    struct grid grid = grid_make(SHAPE_SQUARE, 9, 9);
    struct variants variants = {SETTING(life.rule), .wanted = 8, grid};
    assert_true(rule_parse("B3/S23", &variants.value.rule));
    variants_list(&variants);
    unsigned differences = 0;
    for (int i = 1; i <= 18; i++) {
        const struct rule *rule = &variants.list.items[i].value.rule;
        unsigned difference = (rule->birth ^ 1 << 3) | (rule->survival ^ 3 << 2) << 9;
        assert_int_equal(__builtin_popcount(difference), 1);
        differences |= difference;
    }
    assert_int_equal(differences, (1 << 18) - 1);
    assert_int_equal(variants.list.items[19].value.rule.dying_states, 1);
    assert_int_equal(variants.list.count, 20);
    variants_free(&variants);
}

static void every_rule_in_the_gallery_makes_a_cave_and_is_what_enter_adopts(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=1");
    driver_resize(driver, 160, 45, false);
    driver_keys(driver, ":find_a_rule m");
    await_pictures(driver);
    for (int i = 1; i < 4; i++) {
        const char *footer = strstr(driver_screen(driver), "\n rule ");
        assert_in_range(strtol(strstr(footer, "floor ") + strlen("floor "), NULL, 10), 25, 75);
        driver_keys(driver, "Right Down");
        await_pictures(driver);
    }
    const char *rule = strstr(driver_screen(driver), "\n rule ") + strlen("\n rule ");
    driver_keys(driver, "Enter Esc");
    assert_string_equal(value_of(driver, 1, "life.rule"),
                        shell_format("%.*s", (int)strcspn(rule, "H"), rule));
}

static void kinds_biomes_and_paths_are_added_and_tuned_like_things(void **state)
{
    (void)state;
    shell_write("p.yaml",
                "seed: 1\nalgorithm: flow\ntiles:\n  # Slow.\n  mud: {like: floor} # brown\n");
    struct driver *driver = driver_start("p.yaml", "");
    driver_keys(driver, "e");
    find(driver, "mud walkable");
    assert_contains(driver_screen(driver), "Walkable       true");
    find(driver, "mud cost");
    driver_keys(driver, "Right A Down Enter");
    driver_type(driver, "moss_bed\n");
    find(driver, "add a biome");
    driver_keys(driver, "Enter");
    find(driver, "made of");
    driver_keys(driver, "Left");
    find(driver, "add a path");
    driver_keys(driver, "Enter A");
    find(driver, "paths.2.rooms");
    driver_keys(driver, "Right Esc S Enter Enter");
    const char *text = shell_read("p.yaml", NULL);
    assert_contains(text,
                    "  # Slow.\n  mud: {like: floor, cost: 2} # brown\n  moss_bed: {like: floor,");
    assert_contains(text, "regions:\n  biomes: mire");
    assert_contains(text, "- {name: detour, from: main.first, to: main.last, rooms: 3}");

    driver_keys(driver, "e");
    find(driver, "mud name");
    driver_keys(driver, "Up Y Del");
    assert_contains(driver_screen(driver), "moss_bed");
    assert_lacks(driver_screen(driver), "mud2");
    driver_keys(driver, "U");
    assert_contains(driver_screen(driver), "mud2");
}

static void every_number_has_variants_within_its_range_on_both_sides(void **state)
{
    (void)state;
    struct grid grid = grid_make(SHAPE_POINTY, 39, 21);
    SETTINGS_EACH(setting) {
        if (setting->type > VALUE_DECIMAL || setting->truth_table)
            continue;
        const int starts[] = {setting->min, setting->min + 1, setting->min / 2 + setting->max / 2,
                              setting->max};
        for (int i = 0; i < COUNT_OF(starts); i++) {
            struct variants variants = {setting, {.number = starts[i]}, .wanted = 8, grid};
            variants_list(&variants);
            int least = variants.list.items[0].value.number,
                most = variants.list.items[variants.list.count - 1].value.number;
            assert_in_range(least, setting->min, MAX(starts[i] - 1, setting->min));
            assert_in_range(most, MIN(starts[i] + 1, setting->max), setting->max);
            assert_int_equal(variants.list.items[variants.current].value.number, starts[i]);
            variants_free(&variants);
        }
    }
}

static void await_map(struct driver *driver)
{
    assert_true(editor_await(&driver->explorer.editor));
    driver_wait(driver, 1);
}

/* Each change builds on those before it, whether or not their map has been made yet. */
static void a_large_map_follows_its_settings_in_the_background(void **state)
{
    (void)state;
    struct driver *driver =
        driver_start("caverns", "seed=1 layers=1 grid.width=600 grid.height=600 life.fill=50%");
    struct editor *editor = &driver->explorer.editor;
    editor->may_defer = true;
    driver_keys(driver, "e Down Right Right Right Down Up");
    assert_contains(driver_screen(driver), "53%");
    find(driver, "add a thing");
    driver_keys(driver, "Enter");
    find(driver, "gold how many");
    driver_keys(driver, "Right Home A");
    assert_contains(driver_screen(driver), "Stage 2");
    await_map(driver);
    assert_string_equal(value_of(driver, 1, "life.fill"), "53%");
    assert_string_equal(value_of(driver, 1, "things.N.count"), "4");
    assert_int_equal(driver_layer(driver)->settings->stage_count, 2);

    driver_keys(driver, "Del");
    find(driver, "life.fill");
    await_map(driver);
    driver_keys(driver, "Right U");
    assert_null(editor->job);
    assert_string_equal(value_of(driver, 1, "life.fill"), "53%");
    assert_lacks(driver_screen(driver), "54%");

    driver_keys(driver, "g");
    await_pictures(driver);
    assert_contains(driver_screen(driver), "on 80x20");
    driver_keys(driver, "Right Enter Esc Esc");
    assert_null(driver->explorer.panel);
    await_map(driver);
    assert_string_equal(value_of(driver, 1, "life.fill"), "55%");
    driver_keys(driver, "U");
    assert_string_equal(value_of(driver, 1, "life.fill"), "53%");
}

static void a_gallery_outlasts_the_stage_that_it_is_for(void **state)
{
    (void)state;
    struct driver *driver = driver_start("caverns", "seed=1");
    driver_keys(driver, "e A Down Down g U");
    assert_contains(driver_screen(driver), "does not have that setting");
    driver_keys(driver, "Enter Right R");
    assert_contains(driver_screen(driver), "now");
}

/* The first map is made at each key, and the second in the background. */
static void any_keys_at_any_size_can_all_be_undone(void **state)
{
    (void)state;
    static const char *const keys[] = {"Up",    "Up",    "Down", "Down", "Down", "Left", "Right",
                                       "Enter", "Enter", "Del",  "g",    "m",    "A",    "U",
                                       "R",     "L",     ">",    "<",    "2",    "}",    "{",
                                       "/",     "Y",     "End",  "Esc"};
    static const char *const maps[][2] = {
        {"delve", "seed=1 grid.width=15 grid.height=11 life.rule=B2o456/S3m456H"},
        {"caverns", "seed=1 layers=1 grid.width=520 grid.height=520 join.method=none"}};
    for (int i = 0; i < COUNT_OF(maps); i++) {
        struct driver *driver = driver_start(maps[i][0], maps[i][1]);
        struct world before = world_clone(&driver_game(driver)->world);
        struct rng rng = {1};
        driver->explorer.editor.may_defer = true;
        for (int turn = 0; turn < (i ? 60 : 400); turn++) {
            int dice = rng_below(&rng, 34), x = rng_below(&rng, 100), y = rng_below(&rng, 30);
            if (!driver->explorer.panel)
                driver_keys(driver, "e");
            else if (dice < COUNT_OF(keys))
                driver_keys(driver, keys[dice]);
            else if (dice == COUNT_OF(keys))
                driver_resize(driver, x, y, x % 2);
            else
                driver_send(driver, (struct event){EVENT_CLICK, .x = x, .y = y});
        }
        editor_await(&driver->explorer.editor);
        while (driver->explorer.editor.history.undoable)
            editor_undo(&driver->explorer.editor, 1);
        assert_true(resolved_matches(before.resolved, driver_game(driver)->world.config));
        world_free(&before);
    }
}

static void rules_differ_in_the_gallery_of_a_pattern_that_has_not_been_stepped(void **state)
{
    (void)state;
    struct driver *driver = driver_start("hex-life", "");
    driver_keys(driver, "e Down Down Down g");
    await_pictures(driver);
    assert_contains(driver_screen(driver), "at gen 6");
    assert_lacks(driver_screen(driver), "route");
    const char *first = text_of(&driver->canvas, (struct rect){0, SCREEN_LINES_ABOVE + 1, 39, 9});
    assert_lacks(first, "<");
    assert_string_not_equal(first, text_of(&driver->canvas, SECOND_PICTURE));
    driver_keys(driver, "Right Enter");
    assert_int_equal(driver_layer(driver)->state.at.step, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(counts_flip_by_keys_and_clicks),
        SHELL_TEST(letters_and_states_outlast_a_flip),
        SHELL_TEST(the_form_opens_small_and_shows_a_rule_one_way),
        SHELL_TEST(every_setting_is_found_by_its_key),
        SHELL_TEST(a_filter_matches_labels_and_esc_goes_back),
        SHELL_TEST(the_place_and_the_folds_are_remembered_and_open_when_they_fit),
        SHELL_TEST(a_level_is_built_from_nothing_on_every_shape),
        SHELL_TEST(what_is_missing_is_added_in_its_section),
        SHELL_TEST(things_are_added_removed_moved_and_saved),
        SHELL_TEST(a_layer_keeps_its_own_values_when_the_shared_list_changes),
        SHELL_TEST(things_can_be_added_up_to_their_limit),
        SHELL_TEST(a_card_shows_the_map_that_choosing_it_gives),
        SHELL_TEST(a_rule_has_each_mutation),
        SHELL_TEST(every_rule_in_the_gallery_makes_a_cave_and_is_what_enter_adopts),
        SHELL_TEST(kinds_biomes_and_paths_are_added_and_tuned_like_things),
        SHELL_TEST(every_number_has_variants_within_its_range_on_both_sides),
        SHELL_TEST(a_large_map_follows_its_settings_in_the_background),
        SHELL_TEST(a_gallery_outlasts_the_stage_that_it_is_for),
        SHELL_TEST(any_keys_at_any_size_can_all_be_undone),
        SHELL_TEST(rules_differ_in_the_gallery_of_a_pattern_that_has_not_been_stepped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
