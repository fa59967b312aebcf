/* Stages with settings of their own, `within` and `steps`, through the real program. */
#include <string.h>

#include "support/exported.h"
#include "support/pty.h"
#include "support/tmux.h"

#define UNJOINED \
    "--seed 3 --size 31x19 --set layers=1 --set join.method=none --set regions.count=12"
#define RAW "caverns " UNJOINED

static const char three_stages[] = "seed: 3\n"
                                   "grid: {width: 21, height: 13}\n"
                                   "life: {generations: 3}\n"
                                   "algorithm:\n"
                                   "  - life\n"
                                   "  - dla: {fill: 70%, within: [rock, ice]}\n"
                                   "  - life: {rule: B6/S0123456H, generations: 1}\n";

static const char *tiles_of(const char *arguments)
{
    return exported_layer(arguments, 1).tiles;
}

/* Returns `inside` in the regions of moss and rock, and `outside` elsewhere. */
static const char *masked(const char *biomes, const char *inside, const char *outside)
{
    char *tiles = shell_format("%s", outside);
    for (int i = 0; tiles[i]; i++)
        if (strchr("mr", biomes[i]))
            tiles[i] = inside[i];
    return tiles;
}

static void within_keeps_a_result_only_in_its_regions(void **state)
{
    (void)state;
    static const char *const shapes[] = {"pointy", "flat", "square"};
    static const char *const stages[] = {"walk", "worms", "dla", "life", "wolfram"};
    for (int i = 0; i < COUNT_OF(stages); i++) {
        const char *base =
            shell_format(RAW " --set grid.shape=%s --set 'algorithm=[life", shapes[i % 3]);
        const char *whole =
            shell_format("%s, %s]' --set dla.fill=80%% --set life.generations=1", base, stages[i]);
        struct exported before =
            exported_layer(shell_format("%s]' --set life.generations=1", base), 1);
        const char *unmasked = tiles_of(whole);
        const char *expected = masked(before.biomes, unmasked, before.tiles);
        assert_string_not_equal(expected, unmasked);
        assert_string_not_equal(expected, before.tiles);
        assert_string_equal(
            tiles_of(shell_format("%s --set 'stages.2.within=[moss, rock]'", whole)), expected);
    }
}

static void within_holds_when_stepping_saving_and_reopening(void **state)
{
    (void)state;
    static const char *const stages[] = {"worms", "wolfram"};
    struct exported before = exported_layer(RAW, 1);
    for (int i = 0; i < COUNT_OF(stages); i++) {
        const char *whole = shell_format(RAW " --set 'algorithm=[life, %s]'", stages[i]);
        shell_ok("rm -f ./*.yaml");
        pty_explore(whole, "GG" PTY_SAVE("m", "back.yaml") "g" PTY_SAVE("m", "on.yaml"));
        pty_explore(shell_format("%s --set 'stages.2.within=[moss, rock]'", whole),
                    "GG" PTY_SAVE("m", "masked.yaml"));
        pty_explore("masked.yaml",
                    "g" PTY_SAVE("m", "masked-on.yaml") "G" PTY_SAVE("m", "again.yaml"));
        const char *back = masked(before.biomes, tiles_of("back.yaml"), before.tiles);
        assert_string_equal(tiles_of("masked.yaml"), back);
        assert_string_equal(tiles_of("again.yaml"), back);
        assert_string_equal(tiles_of("masked-on.yaml"),
                            masked(before.biomes, tiles_of("on.yaml"), before.tiles));
    }
}

static void steps_ends_a_stage_where_stepping_would(void **state)
{
    (void)state;
    pty_explore(RAW " --set algorithm=dla", "[ggggg" PTY_SAVE("m", "five.yaml"));
    const char *five = tiles_of(RAW " --set algorithm=dla --set stages.1.steps=5");
    assert_string_equal(five, tiles_of("five.yaml"));
    assert_string_not_equal(five, tiles_of(RAW " --set algorithm=dla --set stages.1.steps=6"));
}

/* The oracle for a second stage is a first stage that starts from the same tiles as a layout. */
static void one_algorithm_runs_twice_with_two_rules(void **state)
{
    (void)state;
    shell_ok("(echo 'layout: |'; hexcave generate " RAW
             " -f json | jq -r '\"  \" + .layers[0].tiles[]') > first.yaml");
    const char *twice =
        tiles_of(RAW " --set 'algorithm=[life, {life: {rule: B2/S34, generations: 2}}]'");
    assert_string_equal(
        twice, tiles_of("first.yaml " UNJOINED " --set life.rule=B2/S34 --set life.generations=2"));
    assert_string_equal(twice,
                        tiles_of(RAW " --set 'algorithm=[life, life]' --set stages.2.rule=B2/S34 "
                                     "--set layers.1.stages.2.generations=2"));
}

static void own_settings_survive_every_format(void **state)
{
    (void)state;
    shell_write("s.yaml", three_stages);
    const char *tiles = tiles_of("s.yaml");
    shell_ok(
        "hexcave generate s.yaml -f preset -o preset.yaml && hexcave generate s.yaml -o map.yaml &&"
        "hexcave generate s.yaml -f json | jq .settings > settings.yaml");
    assert_string_equal(tiles_of("preset.yaml"), tiles);
    assert_string_equal(tiles_of("settings.yaml"), tiles);
    assert_string_equal(tiles_of("map.yaml --set stages.2.fill=20%"),
                        tiles_of("s.yaml --set stages.2.fill=20%"));
    assert_string_not_equal(tiles_of("s.yaml --set stages.2.fill=20%"), tiles);
    assert_contains(shell_ok("hexcave generate s.yaml -o s.tmx && cat s.tmx"),
                    "\"stages_2_within\" type=\"string\" value=\"[rock, ice]\"");
}

static void a_survey_varies_one_stage(void **state)
{
    (void)state;
    shell_write("s.yaml", three_stages);
    const char *rows = shell_ok(
        "hexcave survey s.yaml --seeds 3 --vary stages.2.fill=55%%,90%% | sed 1d | cut -d, -f4-");
    assert_string_equal(rows,
                        shell_ok("for fill in 55%% 90%%; do hexcave survey s.yaml --seeds 3 --set "
                                 "stages.2.fill=$fill | sed 1d | cut -d, -f3-; done | uniq"));
}

static void mistakes_name_the_stage(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"stages.4.fill=3%", "there is no stage 4"},
        {"stages.2.rule=B3/S23", "stage 2 is dla, which has no setting rule"},
        {"stages.0.fill=3%", "from 1 to 16"},
        {"stages.2.fil=3%", "did you mean fill?"},
        {"stages.2.within=mos", "did you mean moss?"},
        {"algorithm=[{lif: {}}]", "did you mean life?"},
        {"algorithm=[{life: {code: 3}}]", "unknown key \"code\""},
        {"algorithm=[{life: {}, fill: 3%}]", "check the indentation"},
    };
    shell_write("s.yaml", three_stages);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct shell_result result = shell_run("hexcave generate s.yaml --set '%s'", cases[i][0]);
        assert_int_not_equal(result.status, 0);
        assert_contains(result.err, cases[i][1]);
    }
}

/* Runs the keys, and checks that the line printed on leaving makes the map that was on screen. */
static const char *remake(const char *arguments, const char *keys)
{
    shell_ok("rm -f seen.yaml");
    const char *line = pty_explore(arguments, shell_format("%s" PTY_SAVE("m", "seen.yaml"), keys));
    assert_lacks(line, "seen.yaml");
    assert_lacks(line, "/hexcave/");
    assert_string_equal(tiles_of(line + strlen("hexcave ")), tiles_of("seen.yaml"));
    return line;
}

#define TO_STAGE_1 "e" PTY_DOWN

static void the_panel_adds_moves_and_removes_stages(void **state)
{
    (void)state;
    shell_write("s.yaml", three_stages);
    remake("s.yaml", TO_STAGE_1 "}q");
    assert_string_equal(tiles_of("seen.yaml"),
                        tiles_of("s.yaml --set 'algorithm=[{dla: {fill: 70%, within: [rock, "
                                 "ice]}}, life, {life: {rule: B6/S0123456H, generations: 1}}]'"));
    remake("s.yaml", TO_STAGE_1 "}" PTY_DELETE "q");
    assert_string_equal(tiles_of("seen.yaml"),
                        tiles_of("s.yaml --set 'algorithm=[{dla: {fill: 70%, within: [rock, "
                                 "ice]}}, {life: {rule: B6/S0123456H, generations: 1}}]'"));
    assert_contains(remake("s.yaml", TO_STAGE_1 "A" PTY_RIGHT "q"),
                    "algorithm=[life, wolfram, dla, life]");
}

static void appending_never_flattens(void **state)
{
    (void)state;
    const char *line = remake(RAW " --set algorithm=dla", "[gggggggggAlgAlgAw90\rg");
    assert_contains(line, "algorithm=[dla, life, life, wolfram]");
    assert_contains(line, "stages.1.steps=9");
    assert_lacks(shell_read("seen.yaml", NULL), "layout");

    pty_explore(RAW, "ggJi\riG" PTY_SAVE("m", "before.yaml") "Al" PTY_SAVE("m", "after.yaml"));
    assert_lacks(shell_read("after.yaml", NULL), "layout");
    assert_string_equal(tiles_of("after.yaml"), tiles_of("before.yaml"));
}

static void the_panel_opens_on_one_layer_if_layers_differ(void **state)
{
    (void)state;
    struct tmux *tmux = tmux_start(80, 24, "hexcave descent --seed 1 --set layers=8");
    tmux_wait(tmux, "layer 1/8");
    tmux_keys(tmux, "> > > > > e");
    tmux_wait(tmux, "Settings: layer 6 only");
    tmux_keys(tmux, "Right > L Left");
    tmux_wait(tmux, "Settings: all layers");
    tmux_keys(tmux, "q S j Enter C-u x Enter");
    tmux_wait(tmux, "Saved");
    assert_string_equal(shell_ok("jq -j '.layers[].algorithm[] + \" \"' x.json"),
                        "life worms wolfram walk dla wolfram dla dla ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(within_keeps_a_result_only_in_its_regions),
        SHELL_TEST(within_holds_when_stepping_saving_and_reopening),
        SHELL_TEST(steps_ends_a_stage_where_stepping_would),
        SHELL_TEST(one_algorithm_runs_twice_with_two_rules),
        SHELL_TEST(own_settings_survive_every_format),
        SHELL_TEST(a_survey_varies_one_stage),
        SHELL_TEST(mistakes_name_the_stage),
        SHELL_TEST(the_panel_adds_moves_and_removes_stages),
        SHELL_TEST(appending_never_flattens),
        SHELL_TEST(the_panel_opens_on_one_layer_if_layers_differ),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
