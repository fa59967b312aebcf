/* The limits of the manual, tried with the real program under a cap on memory and on time. */
#include <stdlib.h>

#include "support/shell.h"

/*
 * Shell functions that write the inputs. `repeat N FORMAT` prints the format for each number from 1
 * to N, and `tiles N FORMAT` gives it a column, a row and a number for N different tiles.
 */
#define WRITERS                                                                         \
    "repeat() { awk -v n=$1 -v f=\"$2\" 'BEGIN { while (i++ < n) printf f, i, i }'; };" \
    "tiles() { awk -v n=$1 -v f=\"$2\" 'BEGIN { for (; i < n; i++) {"                   \
    "    at = i * 7919 % 158404; printf f, 1 + at % 398, 1 + int(at / 398), i } }'; };" \
    "text() { head -c $1 /dev/zero | tr '\\0' \"$2\"; };"                               \
    "room() { wall=$(text $1 '#'); echo \"$3$wall\";"                                   \
    "    yes \"$3#$(text $(($1 - 2)) .)#\" | head -n $(($2 - 2)); echo \"$3$wall\"; };" \
    "frozen() { printf 'seed: 1\\ngrid: {shape: square}\\nlayers:\\n- frozen: |\\n';"   \
    "    printf '    square %sx%s\\n    tiles\\n' $1 $2; room $1 $2 '    '; };"         \
    "paint() { printf '  paint: |\\n'; sed 's/^/    /'; };"

/* A sanitizer reserves terabytes of addresses, so it cannot start under a cap on memory. */
static struct shell_result run_capped(const char *line)
{
    bool plain = shell_run("(ulimit -v 400000; hexcave --version) >/dev/null 2>&1").status == 0;
    return shell_run("%s set -e; export OMP_NUM_THREADS=1; %s %s", WRITERS,
                     plain ? "ulimit -t 10; ulimit -v 400000;" : "", line);
}

static const char *succeed(const char *line)
{
    struct shell_result result = run_capped(line);
    if (result.status != 0)
        fail_msg("%s\nended with %d: %s", line, result.status, result.err);
    return result.out;
}

static void each_limit_is_reached_and_not_passed(void **state)
{
    (void)state;
    static const struct {
        int limit;
        const char *input; /* a command that prints it, with $n for the size */
        const char *refusal;
    } cases[] = {
        {64, "echo layers:; repeat $n '- {}\\n'", "1 to 64 entries"},
        {16, "echo algorithm:; repeat $n '- life: {generations: 1}\\n'", "up to 16 stages"},
        {16, "echo algorithm:; repeat $n '- none\\n'", "up to 16"},
        {256, "echo things:; repeat $n '- {name: t%d}\\n'", "up to 256 entries"},
        {100000, "echo \"grid: {width: 4096, height: 99}\nthings: {name: t, count: $n}\"",
         "to 100000"},
        {31, "echo \"things: {name: $(text $n x)}\"", "longer than 31 bytes"},
        {256, "echo vaults:; repeat $n '- {layout: [\"..\", \"..\"]}\\n'", "up to 256 entries"},
        {1000, "echo \"vaults: {layout: ['..', '..'], count: $n}\"", "to 1000"},
        {200, "echo \"vaults: {layout: ['..', '..'], name: $(text $n x)}\"", "longer than 200"},
        {256,
         "echo 'grid: {shape: square, width: 300}\nvaults:\n  layout: |'; yes \"    $(text $n .)\" "
         "| head -n 2",
         "256"},
        {4,
         "echo 'grid: {shape: square, width: 300, height: 300}\nvaults:\n- count: 0\n  layout: "
         "&big |';"
         "yes \"    $(text 256 .)\" | head -n 256; repeat $((n - 1)) '- {layout: *big, count: "
         "0}\\n'",
         "limit of 262144 tiles"},
        {128, "echo 'algorithm: sample\nsample:\n  layout: |'; room $n 9 '    '", "128"},
        {128, "echo legend:; repeat $n '  \"\\\\u4%03d\": wall\\n'", "limit of 128 glyphs"},
        {1000, "echo \"require: route>=$(text $((n - 7)) 0)\"", "longer than 1000 bytes"},
        {8 << 20, "echo \"life: {rule: B2/S/C3, dying: '1 1 1 $(text $((n - 7)) ' ')2'}\"",
         "longer than 8388608 bytes"},
        {4096, "echo 'layout: |'; room $n 5 '  '", "more than 4096 tiles a side"},
        {4096, "echo 'layout: |'; room 5 $n '  '", "more than 4096 tiles a side"},
        {8, "echo \"layers: $n\ngrid: {width: 4096, height: 4096}\"", "134217728 tiles"},
        {4096, "frozen $n 5", "a width from 5 to 4096"},
        {4096, "frozen 5 $n", "a height from 5 to 4096"},
        {31, "frozen 5 5; echo \"    thing [1, 1] % \\\"$(text $n x)\\\"\"", "1 to 31 bytes"},
        {200, "frozen 5 5; echo \"    vault [1, 1] \\\"$(text $n x)\\\"\"", "1 to 200 bytes"},
        {4096, "room $n 5", "more than 4096 tiles a side"},
        {64, "repeat $n '#####\\n#...#\\n#...#\\n#...#\\n#####\\n\\n'", "limit of 64 layers"},
        {4094, "echo \"x = 1, y = 1\n${n}o!\"", "the limit is 4094x4094"},
        {1000000, "echo \"x = 1, y = 1\n$((n - 1))bo!\"", "limit of 1000000 cells"},
        {100, "repeat $n '#r B2a/S\\n'; echo 'x = 1, y = 1\no!'", "limit of 100 lines"},
        {1000000, "echo '[M2]'; repeat $n '*$\\n'", "limit of 1000000 nodes"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        /* Input at its limit is read, though it may ask for more than a world can hold. */
        const char *check = shell_format("{ %s; } >t; hexcave check t 2>said || { cat said >&2; "
                                         "grep -q 'cannot be made' said; }",
                                         cases[i].input);
        succeed(shell_format("n=%d; %s", cases[i].limit, check));
        struct shell_result above = run_capped(shell_format("n=%d; %s", cases[i].limit + 1, check));
        assert_int_equal(above.status, 1);
        assert_contains(above.err, cases[i].refusal);
    }
}

static void a_merged_key_that_is_overridden_does_not_count(void **state)
{
    (void)state;
    succeed("{ echo 'own: &own'; repeat 256 '  k%d: 1\\n'; echo '  <<: {k1: 2}\n"
            "other: *own'; } >t; hexcave check t 2>&1 | grep 'unknown key \"other\"'");
}

static void every_list_may_be_full_on_every_layer(void **state)
{
    (void)state;
    succeed("{ echo '- algorithm:'; repeat 16 '  - walk: {steps: 9}\\n';"
            "  echo '  things:'; repeat 32 '  - {name: t%d, count: 1, where: route, apart: 3}\\n';"
            "  echo '  vaults:'; repeat 32 '  - {name: v%d, layout: [.x, ..], legend: {x: gold},"
            " count: 0, chance: 50%%, turn: false}\\n'; } >layer;"
            "{ echo 'seed: 1\nlayers:'; for i in $(seq 64); do cat layer; done; } >t;"
            "hexcave generate t -o map.yaml; hexcave generate t -f preset >preset.yaml;"
            "hexcave generate t >want; hexcave generate map.yaml | cmp - want;"
            "hexcave generate preset.yaml | cmp - want");
}

static void a_world_too_large_is_refused_before_its_layouts_are_read(void **state)
{
    (void)state;
    struct shell_result result =
        run_capped("{ echo 'layout: |'; room 4096 4096 '  '; echo layers:;"
                   "  repeat 64 '- legend: {x: wall}\\n'; } >t; hexcave check t");
    assert_int_equal(result.status, 1);
    assert_contains(result.err, "layers: 64 of 4096x4096 are over the limit");
}

static void a_preset_with_layouts_may_pass_64_mib(void **state)
{
    (void)state;
    succeed("{ echo 'layout: |'; room 5 5 '  '; yes \"# $(text 999 x)\" | head -n 68000; } >t;"
            "hexcave check t");
}

static void a_frozen_layer_with_many_things_and_vaults_is_saved_and_opened(void **state)
{
    (void)state;
    succeed("{ frozen 400 400; tiles 60000 '    thing [%d, %d] %% \"t%d\"\\n';"
            "  tiles 40000 '    vault [%d, %d] \"v%d\"\\n'; } >t;"
            "hexcave generate t -o map.yaml; hexcave generate map.yaml -f map | cmp - map.yaml");
}

/* Returns how many things a map has after so many strokes have each painted one. */
static const char *paint_things(int strokes)
{
    return succeed(shell_format(
        "{ echo 'seed: 1\ngrid: {shape: square}\nalgorithm: none\nlayers:\n- layout: |';"
        "  room 400 400 '    '; tiles %d 'thing %%%% gem [%%d, %%d]\\n' | paint; } >t;"
        "hexcave generate t | grep -v legend | tr -cd %% | wc -c | tr -d ' '",
        strokes));
}

static void paint_may_have_a_stroke_for_each_thing(void **state)
{
    (void)state;
    assert_in_range(strtol(paint_things(100000), NULL, 10), 99998, 100000); /* not on the stairs */
    assert_string_equal(paint_things(150000), "100001\n");
}

static void edits_may_each_have_a_step_of_their_own(void **state)
{
    (void)state;
    succeed("{ echo 'layers:\n- life: {generations: 60000}';"
            "  repeat 60000 'edit stage 1 life step %d floor [3, 3]\\n' | paint; } >t;"
            "hexcave generate t --seed 2 -f map | grep -c 'life step' >count");
    assert_string_equal(shell_read("count", NULL), "60000\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(each_limit_is_reached_and_not_passed),
        SHELL_TEST(a_merged_key_that_is_overridden_does_not_count),
        SHELL_TEST(every_list_may_be_full_on_every_layer),
        SHELL_TEST(a_world_too_large_is_refused_before_its_layouts_are_read),
        SHELL_TEST(a_preset_with_layouts_may_pass_64_mib),
        SHELL_TEST(a_frozen_layer_with_many_things_and_vaults_is_saved_and_opened),
        SHELL_TEST(paint_may_have_a_stroke_for_each_thing),
        SHELL_TEST(edits_may_each_have_a_step_of_their_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
