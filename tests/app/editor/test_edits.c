/* Drawn tiles outlast changes of settings, and saved maps of both formats keep them. */
#include <stdlib.h>
#include <string.h>

#include "editor/editor.h"
#include "editor/paint.h"
#include "support/driver.h"
#include "support/exported.h"
#include "support/pty.h"
#include "support/roundtrip.h"

#define EMPTY                                                                              \
    "--seed 3 --size 21x13 --set layers=1 --set join.method=none --set life.fill=0 --set " \
    "'patches=[]'"

/* From the centre, [10, 6], these keys open that tile and the four to its right. */
#define DRAW_ROOM "i\rl\rl\rl\rl\ri"

static void assert_has_room(const char *arguments, int layer)
{
    struct exported map = exported_layer(arguments, layer);
    if (strncmp(map.tiles + 6 * map.width + 10, ".....", 5) != 0)
        fail_msg("%s gives %.5s for the room", arguments, map.tiles + 6 * map.width + 10);
}

static void a_drawn_room_outlasts_any_setting(void **state)
{
    (void)state;
    static const char *const changes[] = {
        "life.fill=60%",      "life.fill=100%",      "life.generations=1",
        "life.generations=9", "life.rule=B2/S34",    "life.alive=wall",
        "algorithm=dla",      "algorithm=random",    "algorithm=[walk,life]",
        "join.min_island=50", "regions.biomes=moss", "stages.1.within=ice",
        "layers=3",           "play.torch=4",
    };
    pty_explore(EMPTY, DRAW_ROOM PTY_SAVE("m", "room.yaml"));
    for (int i = 0; i < COUNT_OF(changes); i++)
        assert_has_room(shell_format("room.yaml --set join.method=nearest --set '%s'", changes[i]),
                        1);

    struct driver *driver = driver_start("room.yaml", "");
    assert_true(editor_set(&driver->explorer.editor, ALL_LAYERS, 0, SETTING(life.fill),
                           (union value){.number = 550000}));
    driver_keys(driver, "Tab");
    shell_write("tuned.yaml", shell_defer(free, roundtrip_map_text(driver_game(driver))));
    assert_contains(shell_read("tuned.yaml", NULL), "fill: 55%");
    assert_has_room("tuned.yaml", 1);
    driver = driver_start("room.yaml", "");
    assert_true(editor_append(&driver->explorer.editor, ALGORITHM_life, NULL));
    shell_write("longer.yaml", shell_defer(free, roundtrip_map_text(driver_game(driver))));
    assert_contains(shell_read("longer.yaml", NULL), "stages: [life, life]");
    assert_has_room("longer.yaml", 1);
}

static void an_option_for_one_layer_leaves_the_drawing_on_another(void **state)
{
    (void)state;
    pty_explore(EMPTY " --set layers=4", DRAW_ROOM PTY_SAVE("m", "room.yaml"));
    const char *options = "room.yaml --set layers.4.regions.biomes=moss";
    assert_has_room(options, 1);
    const char *biomes = exported_layer(options, 4).biomes;
    assert_int_equal(strspn(biomes, "m"), strlen(biomes));
}

static void five_thousand_drawn_tiles_can_all_be_undone(void **state)
{
    (void)state;
    enum { TILES = 5000, ROW = 100 };
    struct driver *driver = driver_start(
        "caverns", "seed=1 layers=1 grid.width=102 grid.height=52 life.fill=0 join.method=none");
    struct editor *editor = &driver->explorer.editor;
    for (int i = 0; i < TILES; i++)
        assert_true(editor_toggle_state(editor, (struct tile){1 + i % ROW, 1 + i / ROW}));
    assert_int_equal(plane_count(&driver_layer(driver)->map.walkable), TILES);

    /* Each undo entry shares the edits of the one before it, and does not copy them. */
    const struct edit *before_last = settings_edits(driver_layer(driver)->settings)->earlier;
    editor_undo(editor, 1);
    assert_ptr_equal(settings_edits(driver_layer(driver)->settings), before_last);
    assert_in_range(world_size(&driver_game(driver)->world), 1, HISTORY_BUDGET / HISTORY_DEPTH);
    for (int i = 1; i < TILES; i++)
        editor_undo(editor, 1);
    assert_int_equal(plane_count(&driver_layer(driver)->map.walkable), 0);
}

static void every_kind_of_tile_and_thing_is_saved(void **state)
{
    (void)state;
    shell_write("kinds.yaml", "algorithm: none\ngrid: {shape: square}\njoin: {method: none}\n"
                              "legend: {B: boss, g: \"gold: 'old'\", w: water}\n"
                              "layout: |\n"
                              "  ##########\n"
                              "  #<.,-=+B>#\n"
                              "  #g~^:w#g.#\n"
                              "  #........#\n"
                              "  ##########\n");
    const char *text = shell_ok("hexcave generate kinds.yaml --seed 1");
    pty_explore("kinds.yaml --seed 1", "ij\r\rli" PTY_SAVE("m", "map.yaml"));
    assert_string_equal(exported_layer("map.yaml", 1).tiles,
                        "###########..,-=+..##.~^:~#..##........###########");
    assert_string_equal(shell_ok("hexcave generate map.yaml"), text);
    assert_string_equal(shell_ok("hexcave generate map.yaml --set play.torch=1"), text);
    assert_contains(shell_read("map.yaml", NULL), "thing [7, 1] B \"boss\"");
    assert_string_equal(shell_ok("hexcave generate map.yaml -f map"), shell_read("map.yaml", NULL));
}

/*
 * Version 0.1.0 saved these maps after random drawing, stepping and switching. Each NAME.steps has
 * what that version exported after each group of these keys.
 */
static void maps_of_format_1_step_as_they_did(void **state)
{
    (void)state;
    static const char *const names[] = {"switched",    "trail",     "unmade",
                                        "walls-alive", "flattened", "three-stages"};
    static const char *const groups[] = {"",       "GGG", "[",  "g",   "gg",
                                         "gggggg", "]",   "gg", ">[g", "]"};
    const char *keys = "";
    for (int i = 0; i < COUNT_OF(groups); i++)
        keys = shell_format("%s%s" PTY_SAVE("j", "%d.json"), keys, groups[i], i);
    for (int i = 0; i < COUNT_OF(names); i++) {
        shell_ok("rm -f ./* && cp \"$HEXCAVE_SOURCE\"/tests/data/drawn-1/%s.* .", names[i]);
        const char *const maps[] = {shell_format("%s.yaml", names[i]), "converted.yaml"};
        pty_explore(maps[0], PTY_SAVE("m", "converted.yaml"));
        for (int format = 0; format < COUNT_OF(maps); format++) {
            pty_explore(maps[format], keys);
            assert_string_equal(
                shell_ok("jq -c '[.layers[] | .tiles, .start, .exit]' ?.json && rm ?.json"),
                shell_read(shell_format("%s.steps", names[i]), NULL));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_drawn_room_outlasts_any_setting),
        SHELL_TEST(an_option_for_one_layer_leaves_the_drawing_on_another),
        SHELL_TEST(five_thousand_drawn_tiles_can_all_be_undone),
        SHELL_TEST(every_kind_of_tile_and_thing_is_saved),
        SHELL_TEST(maps_of_format_1_step_as_they_did),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
