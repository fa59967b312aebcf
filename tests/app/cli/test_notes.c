/* What was drawn is kept or spoken of, and bad luck is rolled again. */
#include <stdlib.h>
#include <string.h>

#include "support/exported.h"

#define FROZEN(middle, rest)                                           \
    "- frozen: \"square 9x5\\ntiles\\n#########\\n#...#...#\\n" middle \
    "\\n#...#...#\\n#########\\n" rest "\\n\"\n"
#define OPEN "#...+...#"

static const char *said_by_check(const char *preset)
{
    shell_write("p.yaml", preset);
    const char *said = shell_run("hexcave check p.yaml").err;
    assert_lacks(said, "no mistakes");
    return said;
}

static void a_frozen_layer_that_cannot_be_won_gets_a_note(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {FROZEN(OPEN, "start [1, 1]\\nexit [7, 1]\\nkey [7, 3] a\\nlock [4, 2] A"),
         "a locked door bars the way"},
        {FROZEN("#...#...#", "start [1, 1]\\nexit [7, 1]"), "there is no way from the start"},
        {FROZEN("#...'...#", "start [1, 1]\\nexit [7, 1]"), "every way to the exit crosses an opt"},
        {FROZEN(OPEN, "start [1, 1]"), "it has no exit"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(
            said_by_check(shell_format("grid: {shape: square}\nlayers:\n%s", cases[i][0])),
            shell_format("layer 1: it is frozen, and cannot be won: %s", cases[i][1]));
}

#define CORRIDOR                                                                            \
    "layers: 1\ngrid: {shape: square}\nalgorithm: none\nlegend: {W: {wall: 1, floor: 1}}\n" \
    "layout: ['#######', '#<...>#', '#W#####', '#######', '#######']\n"

static void a_saved_map_that_was_walled_up_by_hand_gets_a_note(void **state)
{
    (void)state;
    shell_write("p.yaml", CORRIDOR);
    shell_ok("hexcave generate p.yaml -f map | sed 's/#[.][.][.][.][.]#/#..#..#/' >map.yaml");
    assert_contains(shell_run("hexcave check map.yaml").err, "as it was saved, it cannot be won");
}

static void a_map_opens_whose_exit_overrules_a_layout_of_chance(void **state)
{
    (void)state;
    shell_write("p.yaml", CORRIDOR);
    shell_ok("hexcave generate p.yaml --set 'exit=[3, 1]' -f map -o map.yaml");
    assert_contains(shell_ok("hexcave generate map.yaml"), "# < . > . . #");
}

static void stairs_that_do_not_meet_get_a_note_and_every_export_reopens(void **state)
{
    (void)state;
    static const char *const endings[] = {"txt", "json", "tmj", "tmx", "yaml"};
    const char *note = "layer 2: its start at [1, 1] is not under the exit above, at [7, 3]";
    assert_contains(said_by_check("grid: {shape: square}\nlayers:\n" FROZEN(
                        OPEN, "start [1, 1]\\nexit [7, 3]\\nthing [2, 2] % gem")
                                      FROZEN(OPEN, "start [1, 1]\\nexit [7, 1]")
                                          FROZEN(OPEN, "start [7, 1]\\nexit [2, 3]")),
                    note);
    for (int i = 0; i < COUNT_OF(endings); i++) {
        shell_ok("hexcave generate p.yaml -o out.%s", endings[i]);
        struct shell_result opened = shell_run("hexcave generate out.%s", endings[i]);
        assert_string_equal(opened.out, shell_ok("hexcave generate p.yaml"));
        assert_contains(opened.err, note);
    }
}

static void the_layers_above_a_frozen_one_stay_long(void **state)
{
    (void)state;
    shell_write("p.yaml", "grid: {shape: square, width: 41, height: 21}\nalgorithm: rooms\n"
                          "locks: {count: 1}\nlayers:\n- {}\n- {}\n" FROZEN(
                              OPEN, "start [1, 1]\\nexit [7, 3]"));
    assert_string_equal(shell_ok("hexcave survey p.yaml --seeds 1..60 --layer 2 --metrics route "
                                 "--where 'route<=5' | tail -n +2"),
                        "");
}

static void a_slip_in_a_legend_gets_a_note(void **state)
{
    (void)state;
    assert_contains(said_by_check("algorithm: none\nlegend: {W: watr}\nlayout: [.W.., ....]\n"),
                    "W is floor with a thing named watr on it; did you mean water?");
    shell_write("p.yaml", "algorithm: none\nlegend: {W: well}\nlayout: [.W..., ....., .....]\n");
    assert_lacks(shell_run("hexcave check p.yaml").err, "did you mean");
}

static void a_path_that_no_layer_can_have_gets_a_note(void **state)
{
    (void)state;
    assert_contains(said_by_check("layers: 2\nthings: [{name: chest, where: hoard}]\n"),
                    "things.1.where: there is no path hoard, since no layer's algorithm is flow");
    assert_contains(shell_run("hexcave check p.yaml --set layers.2.algorithm=flow").err,
                    "no mistakes");
}

static void a_chequered_vault_is_read_as_it_is_drawn(void **state)
{
    (void)state;
    const char *preset = "seed: 1\ngrid: {shape: square, width: 21, height: 11}\n"
                         "life: {fill: 100%}\nvaults:\n- turn: false\n"
                         "  legend: {x: wall, ' ': floor}\n"
                         "  layout: ['x x x x', ' x x x ', 'x x x x']\n";
    assert_contains(said_by_check(preset), "has no way in");
    shell_write("p.yaml", shell_format("%s  sealed: true\n", preset));
    assert_contains(shell_ok("hexcave generate p.yaml -f json | jq -r '.layers[0].tiles[]'"),
                    "#.#.#.#");
}

static void further_stairs_become_things(void **state)
{
    (void)state;
    shell_write("two.txt", "#######\n#<...>#\n#.###.#\n#>....#\n#######\n");
    struct shell_result opened = shell_run("hexcave generate two.txt");
    assert_contains(opened.out, "# < . . . > #");
    assert_contains(opened.out, "stairs down");
    assert_contains(opened.err, "more than one exit");
}

static void a_name_that_no_export_can_hold_is_refused(void **state)
{
    (void)state;
    static const char *const presets[] = {
        "name: \"a\\uFFFF\"",
        "things: [{name: \"a\\uFFFF\"}]",
        "vaults: [{name: \"a\\uFFFF\", layout: [.., ..]}]",
        "legend: {x: \"a\\uFFFF\"}\nlayout: [.x., ...]",
        "tiles: {\"a\\uFFFF\": {like: floor}}",
        "layers:\n" FROZEN(OPEN, "thing [2, 2] % a\\uFFFF"),
        "layers:\n" FROZEN(OPEN, "vault [2, 2] a\\uFFFF"),
        "layers: [{paint: \"thing % a\\uFFFF [2, 2]\"}]",
    };
    for (int i = 0; i < COUNT_OF(presets); i++) {
        shell_write("p.yaml", shell_format("grid: {shape: square}\n%s\n", presets[i]));
        struct shell_result checked = shell_run("hexcave check p.yaml");
        if (checked.status != 1)
            fail_msg("%s is accepted", presets[i]);
        assert_contains(checked.err, "p.yaml:");
    }
}

static void a_pool_is_level(void **state)
{
    (void)state;
    int pairs = 0;
    for (int seed = 1; seed <= 3; seed++) {
        struct exported map = exported_layer(
            shell_format("--seed %d --set pools.cover=25%% --set landscape.floor=noise "
                         "--set landscape.height=200",
                         seed),
            1);
        for (int at = 0; at + map.width < map.width * map.height; at++) {
            for (int next = at + 1; next <= at + map.width; next += map.width - 1) {
                if (!strchr("~^:-=", map.tiles[at]) || !strchr("~^:-=", map.tiles[next]))
                    continue;
                assert_int_equal(map.heights[at], map.heights[next]);
                pairs++;
            }
        }
    }
    assert_true(pairs > 100);
}

static void bad_luck_is_rolled_again(void **state)
{
    (void)state;
    shell_write("walled.yaml", "exit: [23, 11]\nstart: random\nvaults:\n"
                               "- {at: start, layout: ['#######', '#.....#', '+.....+', '#.....#',"
                               " '#######']}\n");
    shell_write("crowded.yaml", "vaults:\n- count: 8\n  layout: |\n    ? # # # # # ?\n"
                                "     # . . . . # ?\n    # . . . . . +\n     # . . . . # ?\n"
                                "    ? # # # # # ?\n");
    static const char *const sources[] = {"walled.yaml", "crowded.yaml", "mines --size 20x12"};
    const char *seeds = getenv("HEXCAVE_SEEDS");
    for (int i = 0; i < COUNT_OF(sources); i++)
        shell_ok("hexcave check %s --seeds 1..%s", sources[i], seeds ? seeds : "100");
    assert_int_equal(shell_run("hexcave check walled.yaml --seeds 1..100 --set attempts=1").status,
                     1);
}

static void the_nearest_miss_can_be_taken(void **state)
{
    (void)state;
    shell_ok("hexcave generate arena --size fit --seed 2 --set unmet=nearest");
    const char *hard =
        "hexcave generate arena --seed 2 --set attempts=5 --set 'require=route>=700'";
    assert_int_equal(shell_run("%s --set unmet=error", hard).status, 1);
    struct shell_result taken = shell_run("%s --set unmet=nearest", hard);
    assert_int_equal(taken.status, 0);
    assert_contains(taken.err, "route>=700");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_frozen_layer_that_cannot_be_won_gets_a_note),
        SHELL_TEST(a_saved_map_that_was_walled_up_by_hand_gets_a_note),
        SHELL_TEST(a_map_opens_whose_exit_overrules_a_layout_of_chance),
        SHELL_TEST(stairs_that_do_not_meet_get_a_note_and_every_export_reopens),
        SHELL_TEST(the_layers_above_a_frozen_one_stay_long),
        SHELL_TEST(a_slip_in_a_legend_gets_a_note),
        SHELL_TEST(a_path_that_no_layer_can_have_gets_a_note),
        SHELL_TEST(a_chequered_vault_is_read_as_it_is_drawn),
        SHELL_TEST(further_stairs_become_things),
        SHELL_TEST(a_name_that_no_export_can_hold_is_refused),
        SHELL_TEST(a_pool_is_level),
        SHELL_TEST(bad_luck_is_rolled_again),
        SHELL_TEST(the_nearest_miss_can_be_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
