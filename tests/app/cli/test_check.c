/* `hexcave check` makes worlds, and both it and `generate` pass on what the user should hear. */
#include <stdlib.h>
#include <string.h>

#include "support/shell.h"

/* About half of the seeds meet the requirement at their only attempt. */
static const char chancy[] = "grid: {width: 30, height: 20}\n"
                             "layers: 1\n"
                             "attempts: 1\n"
                             "require: [route>=24]\n";

static void failing_seeds_are_those_that_generate_refuses(void **state)
{
    (void)state;
    shell_write("p.yaml", chancy);
    shell_ok("for seed in $(seq 1 20); do hexcave generate p.yaml --seed $seed >/dev/null 2>&1 || "
             "echo $seed; done >failed");
    int count = (int)strtol(shell_ok("wc -l <failed"), NULL, 10);
    assert_in_range(count, 6, 19);

    struct shell_result result = shell_run("hexcave check p.yaml --seeds 1..20");
    assert_int_equal(result.status, 1);
    assert_contains(
        result.err,
        shell_format("p.yaml: no world can be made on %d%% of the seeds (%d of 20: %s...)",
                     5 * count, count, shell_ok("printf '%%s, ' $(head -n 5 failed)")));
    assert_contains(result.err, "route>=24");
    assert_string_equal(shell_run("hexcave check p.yaml --seeds 1..20 --jobs 3").err, result.err);
}

static void options_apply_to_what_is_checked(void **state)
{
    (void)state;
    shell_write("p.yaml", chancy);
    struct shell_result result =
        shell_run("hexcave check - --seeds 1..20 --set attempts=99 <p.yaml");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "no mistakes, and every seed from 1 to 20 makes a world");
    assert_int_equal(shell_run("hexcave check p.yaml --seeds 1..2 --seed 3").status, 2);
    assert_contains(shell_run("hexcave check p.yaml --set life.fil=1").err, "life.fill");
}

static void a_world_that_cannot_be_made_is_a_mistake(void **state)
{
    (void)state;
    shell_write("p.yaml", "require: [route>999]\nattempts: 2\n");
    struct shell_result result = shell_run("hexcave check p.yaml caverns");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "p.yaml: the world of seed 1 cannot be made");
    assert_contains(result.err, "caverns: no mistakes");
    assert_contains(shell_run("hexcave check p.yaml --seeds 5..9").err, "100% of the seeds");
}

static void an_empty_or_a_huge_world_is_no_mistake(void **state)
{
    (void)state;
    struct shell_result empty = shell_run("hexcave check caverns --set life.fill=0%%");
    assert_int_equal(empty.status, 0);
    assert_contains(empty.err, "caverns: layer 1: life left no floor");
    assert_int_equal(shell_run("hexcave check caverns --set life.fill=0%% --seeds 1").status, 1);
    assert_contains(shell_ok("hexcave check caverns --size 4096x4096 2>&1"), "only with --seeds");
}

static void notes_are_told_and_counted(void **state)
{
    (void)state;
    shell_write("p.yaml", "{layers: 1, grid: {width: 24, height: 16}, locks: {count: 8}}\n");
    struct shell_result made = shell_run("hexcave generate p.yaml --seed 1");
    struct shell_result checked = shell_run("hexcave check p.yaml");
    assert_int_equal(made.status + checked.status, 0);
    assert_contains(made.err, "hexcave: layer 1: locks.count is 8, but only");
    assert_contains(checked.err, made.err + strlen("hexcave: "));
    assert_lacks(checked.err, "no mistakes");

    /* How many locks fit differs from seed to seed, and all those notes count as one. */
    const char *told = shell_ok("hexcave generate p.yaml --seeds 1..20 -o '{seed}.txt' 2>&1 | "
                                "grep -c '^hexcave: seed [0-9]*: layer 1: locks.count'");
    assert_contains(shell_ok("hexcave check p.yaml --seeds 1..20 2>&1"),
                    shell_format("a note on %ld%% of the seeds", 5 * strtol(told, NULL, 10)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(failing_seeds_are_those_that_generate_refuses),
        SHELL_TEST(options_apply_to_what_is_checked),
        SHELL_TEST(a_world_that_cannot_be_made_is_a_mistake),
        SHELL_TEST(an_empty_or_a_huge_world_is_no_mistake),
        SHELL_TEST(notes_are_told_and_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
