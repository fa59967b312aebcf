/* Values that are easy to misread, and settings that have no effect, through the real program. */
#include <string.h>

#include "support/shell.h"

static const char *generate(const char *arguments)
{
    return shell_ok("hexcave generate --seed 1 %s", arguments);
}

static void numbers_may_be_binary_hexadecimal_or_scientific(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"wolfram --set wolfram.code", "0b01011010", "90"},
        {"wolfram --set wolfram.code", "0x5A", "90"},
        {"worms --set worms.frequency", "1e-2", "0.01"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(
            generate(shell_format("--set algorithm=%s=%s", cases[i][0], cases[i][1])),
            generate(shell_format("--set algorithm=%s=%s", cases[i][0], cases[i][2])));
    assert_string_not_equal(generate("--seed 0x5A"), generate("--seed 90"));
}

static void a_seed_that_javascript_would_round_is_quoted(void **state)
{
    (void)state;
    assert_contains(generate("--seed 9007199254740992 -f preset"), "seed: 9007199254740992\n");
    assert_contains(generate("--seed 9007199254740993 -f preset"), "seed: \"9007199254740993\"\n");
    assert_contains(generate("--set worms.seed=9007199254740993 -f map"),
                    "seed: \"9007199254740993\"\n");
    assert_string_equal(generate("--seed 9007199254740993 -f preset | hexcave generate -"),
                        generate("--seed 9007199254740993"));
}

static void a_setting_without_effect_is_reported(void **state)
{
    (void)state;
    struct shell_result result = shell_run(
        "hexcave survey --seeds 1 --set 'algorithm=[dla,life]' --vary life.fill=10%%,90%%");
    assert_int_not_equal(result.status, 0);
    assert_contains(result.err, "life.fill is varied, but");
    assert_string_equal(result.out, "");

    static const char *const cases[][2] = {
        {"'algorithm=[dla,life]' --set life.fill=10%", "life.fill has no effect"},
        {"worms.count=3", "no layer's algorithm is worms"},
        {"stages.1.steps=3", "an automaton ends after its generations"},
        {"'algorithm=[{life: {generations: 1}}]' --set life.generations=2", "overrides it"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        result = shell_run("hexcave generate --seed 1 --set %s", cases[i][0]);
        assert_int_equal(result.status, 0);
        assert_contains(result.err, cases[i][1]);
    }
    assert_string_equal(shell_run("hexcave generate --seed 1 --set life.fill=50%%").err, "");
}

/* Returns whether a tile will be alive, by the limits as the tutorials apply them. */
static bool tutorial_step(const char *tiles, int width, int at)
{
    int live = 0;
    for (int i = 0; i < 9; i++)
        live += i != 4 && tiles[at + (i / 3 - 1) * width + i % 3 - 1] == '.';
    const int birth_limit = 4, death_limit = 3;
    return tiles[at] == '.' ? live >= death_limit : live > birth_limit;
}

static void the_rule_given_for_the_tutorials_limits_is_theirs(void **state)
{
    (void)state;
    assert_contains(shell_run("hexcave generate --set life.deathLimit=3").err, "B5678/S345678");
    assert_contains(shell_ok("cat \"$HEXCAVE_SOURCE/man/hexcave-automata.5\""), "B5678/S345678");
    enum { SIDE = 20 };
    const char *tiles[2];
    for (int i = 0; i < 2; i++)
        tiles[i] = generate(shell_format(
            "--size 20x20 --set grid.shape=square --set life.rule=B5678/S345678 --set "
            "join.method=none --set life.generations=%d -f json | jq -j '.layers[0].tiles[]'",
            i));
    for (int row = 1; row < SIDE - 1; row++)
        for (int at = row * SIDE + 1; at < (row + 1) * SIDE - 1; at++)
            assert_int_equal(tiles[1][at] == '.', tutorial_step(tiles[0], SIDE, at));
}

static void a_grid_too_small_for_floor_is_named(void **state)
{
    (void)state;
    struct shell_result result =
        shell_run("hexcave generate --seed 1 --size 5x5 --set grid.shape=square");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "5x5");
}

static void too_many_threads_are_limited(void **state)
{
    (void)state;
    assert_string_equal(shell_ok("OMP_NUM_THREADS=100000 hexcave survey --seeds 1..20"),
                        shell_ok("hexcave survey --seeds 1..20 --jobs 1"));
    assert_string_equal(
        shell_ok(
            "OMP_NUM_THREADS=100000 hexcave generate --seed 1 --size 600x600 --layer 1 | cksum"),
        generate("--size 600x600 --layer 1 | cksum"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(numbers_may_be_binary_hexadecimal_or_scientific),
        SHELL_TEST(a_seed_that_javascript_would_round_is_quoted),
        SHELL_TEST(a_setting_without_effect_is_reported),
        SHELL_TEST(the_rule_given_for_the_tutorials_limits_is_theirs),
        SHELL_TEST(a_grid_too_small_for_floor_is_named),
        SHELL_TEST(too_many_threads_are_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
