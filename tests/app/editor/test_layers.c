/* Adding, duplicating, deleting and moving layers, and saving that into the open preset. */
#include <stdlib.h>
#include <string.h>

#include "editor/editor.h"
#include "support/driver.h"

#define SMALL "grid: {width: 21, height: 13}\nseed: 3\n"
#define TOP "  # The top.\n  - name: top # mossy\n    life: {fill: 55%}\n"
#define MIDDLE "  # The middle.\n  - name: middle\n    # no more to say\n"
#define BOTTOM "  - {name: bottom, play: {torch: 3}} # dark\n"

static struct editor *open_preset(struct driver **driver, const char *text)
{
    shell_write("mine.yaml", text);
    *driver = driver_start("mine.yaml", "");
    return &(*driver)->explorer.editor;
}

static const char *saved(struct driver *driver)
{
    driver_keys(driver, "S Enter Enter");
    assert_contains(driver->explorer.editor.message.text, "Saved");
    return shell_read("mine.yaml", NULL);
}

static void a_moved_layer_keeps_its_cave_and_its_comments(void **state)
{
    (void)state;
    struct driver *driver;
    struct editor *editor = open_preset(&driver, SMALL "layers:\n" TOP "\n" MIDDLE "\n" BOTTOM);
    struct plane cave = plane_clone(&editor_layer(editor)->state.floor);
    assert_true(editor_move_layer(editor, 1));
    assert_int_equal(editor->document.layer, 1);
    assert_true(plane_same(&editor_layer(editor)->state.floor, &cave));
    plane_free(&cave);
    assert_string_equal(saved(driver),
                        SMALL "layers:\n  # The middle.\n  - name: middle\n    stream: 2\n"
                              "    # no more to say\n\n" TOP "    stream: 1\n\n" BOTTOM);
    assert_true(editor_move_layer(editor, -1));
    assert_string_equal(saved(driver), SMALL "layers:\n" TOP "\n" MIDDLE "\n" BOTTOM);
    assert_false(editor_move_layer(editor, -1));
}

static void comments_are_copied_and_deleted_with_their_layer(void **state)
{
    (void)state;
    struct driver *driver;
    struct editor *editor = open_preset(&driver, SMALL "layers:\n" TOP MIDDLE BOTTOM "# End.\n");
    editor_look(editor, 1);
    assert_true(editor_delete_layer(editor));
    editor_look(editor, 0);
    assert_true(editor_duplicate_layer(editor));
    editor_look(editor, 2);
    assert_true(editor_add_layer(editor));
    assert_string_equal(saved(driver),
                        SMALL "layers:\n" TOP TOP "    stream: 1\n" BOTTOM "  - {}\n# End.\n");
}

static void the_start_stays_at_the_top_and_the_treasure_at_the_bottom(void **state)
{
    (void)state;
    struct driver *driver;
    struct editor *editor = open_preset(
        &driver, SMALL "layers:\n- {name: a, start: random}\n- {name: b, play.goal: treasure}\n");
    assert_true(editor_move_layer(editor, 1));
    assert_contains(saved(driver), "- {name: b, stream: 2, start: random}\n"
                                   "- {name: a, stream: 1, play: {goal: treasure}}\n");
}

static void the_new_order_survives_a_reload_and_can_be_left_out(void **state)
{
    (void)state;
    struct driver *driver;
    struct editor *editor = open_preset(&driver, SMALL "layers:\n" TOP MIDDLE BOTTOM);
    assert_true(editor_move_layer(editor, 1));
    const char *edited = SMALL "layers:\n" TOP "    about: later\n" MIDDLE BOTTOM;
    shell_write("mine.yaml", edited);
    assert_true(editor_reload(editor));
    assert_string_equal(editor_layer(editor)->settings->about, "later");
    driver_keys(driver, "S Enter Down");
    assert_contains(driver_screen(driver), "[x] layers: 3, in the order 2, 1, 3");
    driver_keys(driver, "Space Enter");
    assert_string_equal(shell_read("mine.yaml", NULL), edited);
    assert_string_equal(editor_layer(editor)->settings->name, "top");
    assert_int_equal(editor->document.layer, 1);
}

static void a_move_that_is_undone_after_saving_is_saved_back(void **state)
{
    (void)state;
    struct driver *driver;
    const char *text = SMALL "layers:\n" TOP MIDDLE BOTTOM;
    struct editor *editor = open_preset(&driver, text);
    assert_true(editor_move_layer(editor, 1));
    saved(driver);
    driver_keys(driver, "U U");
    assert_string_equal(saved(driver), text);
}

static void a_new_level_is_saved_with_only_what_was_chosen(void **state)
{
    (void)state;
    struct driver *driver = driver_start("delve", "seed=3");
    struct editor *editor = &driver->explorer.editor;
    assert_true(editor_new_level(editor, NULL));
    assert_false(editor_delete_layer(editor));
    assert_true(editor_add_layer(editor));
    assert_true(editor_set(editor, 1, 0, SETTING(play.torch), (union value){.number = 4}));
    driver_keys(driver, "S Enter m i n e Enter");
    assert_string_equal(shell_read("mine.yaml", NULL),
                        "layers:\n  - {}\n  - {play: {torch: 4}}\nseed: 3\n");
}

static const char *count_shallows(int layer)
{
    return shell_ok("hexcave generate mine.yaml --layer %d | tr -cd -- - | wc -c", layer);
}

static void paint_moves_and_is_copied_with_its_layer(void **state)
{
    (void)state;
    struct driver *driver;
    struct editor *editor = open_preset(&driver, "grid: {width: 21, height: 13}\nlayers: 2\n");
    driver_keys(driver, "D Right Right - Space Space Esc Esc");
    saved(driver);
    assert_string_equal(count_shallows(1), "1\n");
    assert_true(editor_move_layer(editor, 1));
    assert_true(editor_duplicate_layer(editor));
    saved(driver);
    assert_string_equal(count_shallows(1), "0\n");
    assert_string_equal(count_shallows(2), "1\n");
    assert_string_equal(count_shallows(3), "1\n");
}

static bool change_at_random(struct editor *editor, struct rng *rng)
{
    editor_look(editor, rng_below(rng, editor->document.game.world.layer_count));
    int kind = rng_below(rng, 5);
    return kind == 0   ? editor_add_layer(editor)
           : kind == 1 ? editor_duplicate_layer(editor)
           : kind == 2 ? editor_delete_layer(editor)
                       : editor_move_layer(editor, kind == 3 ? 1 : -1);
}

/* Each comment stands beside a value that only its layer has, so the two can be counted. */
static void random_changes_are_one_undo_each_and_save_as_they_show(void **state)
{
    (void)state;
    static const char *const presets[] = {
        SMALL "layers:\n- {}\n# mark\n- play.torch: 7\n- algorithm: dla\n",
        SMALL "layers:\r\n  - algorithm: walk\r\n  - play: # mark\r\n      torch: 7",
        SMALL "layers: 3\nlayers.2.play.torch: 7 # mark\nlayers.3.algorithm: [dla, life]\n",
        SMALL "layers:\n- life: &soft {fill: 50%}\n- {play.torch: 7} # mark\n- life: *soft\n",
        SMALL "layers: [{}, {algorithm: worms}, {exit: random}]\n",
        SMALL "layers: 2\n",
        SMALL,
    };
    const char *more = getenv("HEXCAVE_MONKEY_RUNS");
    for (int run = 0; run < (more ? strtol(more, NULL, 10) : 56); run++) {
        struct rng rng = {(uint64_t)run};
        struct driver *driver;
        struct editor *editor = open_preset(&driver, presets[run % COUNT_OF(presets)]);
        for (int i = rng_below(&rng, 5); i >= 0; i--) {
            size_t undoable = editor->history.undoable;
            bool changed = change_at_random(editor, &rng);
            assert_int_equal(editor->history.undoable, undoable + changed);
        }
        assert_true(editor_need_all(editor));
        struct world shown = world_clone(&editor->document.game.world);
        int marks = 0;
        for (const char *text = saved(driver); (text = strstr(text, "# mark")); text++)
            marks++;
        struct driver *again = driver_start("mine.yaml", "");
        assert_true(editor_need_all(&again->explorer.editor));
        assert_int_equal(driver_game(again)->world.layer_count, shown.layer_count);
        assert_true(worlds_same(&driver_game(again)->world, &shown));
        for (int layer = 0; layer < shown.layer_count; layer++)
            marks -= shown.layers[layer].settings->play.torch == 7;
        assert_int_equal(marks, 0);
        world_free(&shown);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_moved_layer_keeps_its_cave_and_its_comments),
        SHELL_TEST(comments_are_copied_and_deleted_with_their_layer),
        SHELL_TEST(the_start_stays_at_the_top_and_the_treasure_at_the_bottom),
        SHELL_TEST(the_new_order_survives_a_reload_and_can_be_left_out),
        SHELL_TEST(a_move_that_is_undone_after_saving_is_saved_back),
        SHELL_TEST(a_new_level_is_saved_with_only_what_was_chosen),
        SHELL_TEST(paint_moves_and_is_copied_with_its_layer),
        SHELL_TEST(random_changes_are_one_undo_each_and_save_as_they_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
