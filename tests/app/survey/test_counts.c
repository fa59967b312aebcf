/* The counts of things, vaults and tiles, in surveys and in `require`, against the JSON export. */
#include <stdlib.h>
#include <string.h>

#include "support/shell.h"

static const char preset[] =
    "layers: 1\n"
    "tiles: {mud: {like: floor, glyph: _}}\n"
    "algorithm: [life, rewrite]\n"
    "rewrite:\n"
    "  legend: {R: cave rat}\n"
    "  rules: [{each: '. -> R', chance: 1%}, {each: '. -> _', chance: 5%}]\n"
    "things: [{name: gold, count: 2}]\n"
    "vaults: [{name: cell, count: 2, layout: ['#####', '#...+', '#####']}]\n";

#define COLUMNS "'things.cave rat,things.gold,vaults.cell,tiles.mud'"

/* Returns the row that a survey with those columns should have for a seed. */
static const char *count_in_export(int seed)
{
    return shell_ok("hexcave generate p.yaml --seed %d -f json | jq -r '.layers[0] | [%d, 1, "
                    "([.things[] | select(.name == \"cave rat\")] | length), "
                    "([.things[] | select(.name == \"gold\")] | length), (.vaults | length), "
                    "(.tiles | add | split(\"_\") | length - 1)] | @csv'",
                    seed, seed);
}

static void a_survey_counts_what_the_export_has(void **state)
{
    (void)state;
    shell_need("jq");
    shell_write("p.yaml", preset);
    const char *expected = "seed,layer,things.cave rat,things.gold,vaults.cell,tiles.mud\n";
    for (int seed = 1; seed <= 8; seed++)
        expected = shell_format("%s%s", expected, count_in_export(seed));
    assert_string_equal(shell_ok("hexcave survey p.yaml --seeds 1..8 --metrics " COLUMNS),
                        expected);
}

static void counts_filter_rank_and_summarise(void **state)
{
    (void)state;
    shell_write("p.yaml", preset);
    const char *survey = "hexcave survey p.yaml --seeds 1..40 --metrics tiles.mud";
    assert_string_equal(shell_ok("%s --where 'tiles.mud >= 15'", survey),
                        shell_ok("%s | awk -F, 'NR == 1 || $3 >= 15'", survey));
    assert_string_equal(shell_ok("%s --top 3 --by tiles.mud | sed 1d", survey),
                        shell_ok("%s | sed 1d | sort -s -t, -k3,3nr | head -n 3", survey));
    assert_string_equal(
        shell_ok("%s --summary | cut -d, -f3 | sed 1d", survey),
        shell_ok("%s | awk -F, '{sum += $3} END {printf \"%%.4f\\n\", sum / 40}'", survey));
    assert_string_equal(
        shell_ok("hexcave survey p.yaml --seeds 1 --vary things.1.count=1,4 --metrics things.gold"),
        "seed,layer,things.1.count,things.gold\n1,1,1,1\n1,1,4,4\n");
}

static void require_rolls_until_the_counts_hold(void **state)
{
    (void)state;
    shell_write("p.yaml", preset);
    const char *short_of_rats = "hexcave survey p.yaml --seeds 1..30 --where 'things.cave rat<5'";
    assert_string_not_equal(shell_ok("%s | sed 1d", short_of_rats), "");
    assert_string_equal(shell_ok("%s --set 'require=[things.cave rat>=5]' | sed 1d", short_of_rats),
                        "");
    assert_contains(
        shell_run("hexcave generate p.yaml --set attempts=5 --set 'require=[things.gold>2]'").err,
        "things.gold>2 failed in 5, and its nearest miss was 2");
}

static void a_wrong_count_is_a_mistake(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"survey p.yaml --seeds 1 --metrics things.glod", "did you mean gold?"},
        {"survey p.yaml --seeds 1 --top 1 --by vaults.gold", "vaults.gold"},
        {"survey p.yaml --seeds 1 --where 'tiles.mudd>1'", "did you mean mud?"},
        {"survey p.yaml --seeds 1 --metrics thing.gold", "a count is things.NAME"},
        {"survey p.yaml --seeds 1 --where 'things.gold>many'",
         "things.gold must be a whole number"},
        {"survey p.yaml --seeds 1 --metrics $(seq -s, -f tiles.%g 17)",
         "limit of 16 different counts"},
    };
    shell_write("p.yaml", preset);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct shell_result result = shell_run("hexcave %s", cases[i][0]);
        assert_contains(result.err, cases[i][1]);
        assert_int_not_equal(result.status, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(a_survey_counts_what_the_export_has),
        SHELL_TEST(counts_filter_rank_and_summarise),
        SHELL_TEST(require_rolls_until_the_counts_hold),
        SHELL_TEST(a_wrong_count_is_a_mistake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
