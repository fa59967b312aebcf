#include <signal.h>
#include <string.h>

#include "support/pty.h"
#include "support/sshd.h"

#define ENDLESS "--seeds 0..18446744073709551615"

static void rows_come_by_seed_then_value_then_layer(void **state)
{
    (void)state;
    shell_write("two.yaml", "layers: 2\n");
    assert_string_equal(
        shell_ok("hexcave survey two.yaml --seeds 18446744073709551614..18446744073709551615"
                 " --vary 'algorithm=life, [worms, life]' --metrics solvable"),
        "seed,layer,algorithm,solvable\n"
        "18446744073709551614,1,life,1\n"
        "18446744073709551614,2,life,1\n"
        "18446744073709551614,1,\"[worms, life]\",1\n"
        "18446744073709551614,2,\"[worms, life]\",1\n"
        "18446744073709551615,1,life,1\n"
        "18446744073709551615,2,life,1\n"
        "18446744073709551615,1,\"[worms, life]\",1\n"
        "18446744073709551615,2,\"[worms, life]\",1\n");
    assert_string_equal(
        shell_ok("hexcave survey two.yaml --seeds 5 --layer 2 --vary grid.shape=flat,square"
                 " --vary 'layers.2.seed==1+1,b' --metrics solvable"),
        "seed,layer,grid.shape,layers.2.seed,solvable\n"
        "5,2,flat,\"'=1+1\",1\n5,2,flat,b,1\n5,2,square,\"'=1+1\",1\n5,2,square,b,1\n");
}

static void rows_describe_what_generate_makes(void **state)
{
    (void)state;
    shell_need("jq");
    assert_string_equal(
        shell_ok("hexcave survey --seeds 7..9 --size 50x30 --vary life.fill=45%%,55%%"
                 " --metrics route,carved | tail -n +2 | cut -d, -f1,4,5"),
        shell_ok("for seed in 7 8 9; do for fill in 45 55; do"
                 "  hexcave generate --seed $seed --size 50x30 --set life.fill=$fill%% -f json |"
                 "  jq -r '.seed as $seed | .layers[] | \"\\($seed),\\(.route | length - 1),"
                 "\\(.tiles | add | explode | map(select(. == 44)) | length)\"'; done; done"));
}

static void any_number_of_jobs_gives_the_same_bytes(void **state)
{
    (void)state;
    static const char *const surveys[] = {
        "--seeds 1..150 --size 21x13 --vary algorithm=life,dla,walk",
        ENDLESS " --layer 1 --size 21x13 --where 'loops>=1' --limit 150",
    };
    for (int i = 0; i < COUNT_OF(surveys); i++) {
        const char *one = shell_ok("hexcave survey %s --jobs 1", surveys[i]);
        assert_true(strlen(one) > 3000);
        assert_string_equal(shell_ok("hexcave survey %s --jobs 2", surveys[i]), one);
        assert_string_equal(shell_ok("hexcave survey %s --jobs 13", surveys[i]), one);
        assert_string_equal(shell_ok("hexcave survey %s", surveys[i]), one);
    }
}

static void a_search_equals_filtering_the_whole(void **state)
{
    (void)state;
    const char *found =
        shell_ok("hexcave survey " ENDLESS " --where 'route>25' --where 'loops >= 2'"
                 " --metrics floor --limit 10 | tail -n +2");
    assert_string_equal(found,
                        shell_ok("hexcave survey --seeds 0..300 | awk -F,"
                                 " 'NR > 1 && $6 > 25 && $9 >= 2 && n++ < 10' | cut -d, -f1-3"));
    assert_string_equal(shell_ok("printf %%s '%s' | wc -l", found), "10\n");
}

static void maps_without_floor_are_rows_like_any_other(void **state)
{
    (void)state;
    assert_string_equal(shell_ok("echo 'life: {fill: 0%%}' | hexcave survey - --seeds 1..2"
                                 " --metrics solvable,route,islands"),
                        "seed,layer,solvable,route,islands\n1,1,0,,0\n2,1,0,,0\n");
}

static void shards_through_parallel_equal_one_run(void **state)
{
    (void)state;
    shell_need("parallel");
    assert_string_equal(shell_ok("seq 0 3 | parallel --keep-order"
                                 " 'hexcave survey --jobs 1 --seeds {}01..$(({} + 1))00' |"
                                 " awk 'NR == 1 || !/^seed,/'"),
                        shell_ok("hexcave survey --seeds 1..400"));
}

static void shards_through_ssh_equal_one_run(void **state)
{
    (void)state;
    shell_need("parallel");
    shell_write("login", shell_format("#!/bin/sh\nshift\nexec %s -T \"$@\"\n", sshd_start(NULL)));
    assert_string_equal(shell_ok("chmod +x login && seq 0 1 | parallel --keep-order --jobs 1"
                                 " --ssh ./login --sshlogin 1/host"
                                 " 'hexcave survey --jobs 1 --seeds {}01..$(({} + 1))00' |"
                                 " awk 'NR == 1 || !/^seed,/'"),
                        shell_ok("hexcave survey --seeds 1..200"));
}

static void mistakes_are_refused_before_any_row(void **state)
{
    (void)state;
    static const struct {
        const char *options;
        int status;
        const char *message;
    } cases[] = {
        {"", 2, "needs --seeds"},
        {"--seed 3", 2, "--seeds A..B"},
        {"--seeds 1..9 --set seed=3", 2, "--seeds A..B"},
        {"--seeds 9..1", 2, "backwards"},
        {"--seeds 1-9", 2, "1..1000"},
        {"--seeds 1...9", 2, "1..1000"},
        {"--seeds 1..18446744073709551616", 2, "1..1000"},
        {"--seeds 1 --jobs 0", 2, "--jobs"},
        {"--seeds 1 --metrics rout", 2, "did you mean route"},
        {"--seeds 1 --where route", 2, "shell"},
        {"--seeds 1 --where 'route=>3'", 2, "route=>3"},
        {"--seeds 1 --where 'floor<0,4'", 2, "floor"},
        {"--seeds 1 --vary life.fill", 2, "KEY=V1"},
        {"--seeds 1 --vary life.fil=40%", 1, "fill"},
        {"--seeds 1 --vary life.fill=40%,", 1, "empty"},
        {"--seeds 1 --vary seed=1,2", 1, "--seeds"},
        {"--seeds 1 --vary life.fill=40% --vary LIFE.FILL=50%", 1, "already varied"},
        {"--seeds 1 --set life.rule=B2/S34H --vary grid.shape=flat,square", 1, "rule"},
        {"--seeds 1 --vary dla.fill=20%,30%", 1, "no layer's algorithm is dla"},
        {"--seeds 1 --layer 1 --vary life.fill=40%,50% --set layers.1.life.fill=45%", 1,
         "overrides it"},
        {"--seeds 1 --layer 1 --vary layers.2.life.fill=40%,50%", 1, "not made"},
        {"--seeds 1 --layer 9", 1, "no layer 9"},
        {"--seeds 1 --vary grid.width=$(seq -s, 5 999) --vary grid.height=$(seq -s, 5 999)", 1,
         "100000"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        struct shell_result result = shell_run("hexcave survey %s", cases[i].options);
        assert_contains(result.err, cases[i].message);
        assert_int_equal(result.status, cases[i].status);
        assert_string_equal(result.out, "");
    }
}

static void it_ends_when_its_output_does(void **state)
{
    (void)state;
    struct shell_result full = shell_run("hexcave survey " ENDLESS " > /dev/full");
    assert_int_equal(full.status, 1);
    assert_contains(full.err, "standard output: cannot write: No space left");
    assert_string_equal(shell_ok("hexcave survey " ENDLESS " | head -n 2 | cut -d, -f1"),
                        "seed\n0\n");
}

static void an_interrupt_leaves_whole_rows(void **state)
{
    (void)state;
    struct pty *pty = pty_start(80, 24, "exec hexcave survey " ENDLESS " --jobs 2 > out.csv");
    pty_wait(pty, "surveying");
    pty_send(pty, "\003");
    assert_int_equal(pty_wait_exit(pty), 128 + SIGINT);
    size_t size;
    const char *rows = shell_read("out.csv", &size);
    assert_int_equal(rows[size - 1], '\n');
    assert_string_equal(shell_ok("awk -F, 'NF != 14' out.csv"), "");
}

static const char *values_of(const char *variation)
{
    return shell_ok("hexcave survey --seeds 1 --layer 1 --size 12x9 --vary '%s' | tail -n +2 | "
                    "cut -d, -f3 | xargs",
                    variation);
}

static void a_range_stands_for_its_values(void **state)
{
    (void)state;
    assert_string_equal(values_of("life.generations=0..3,9,20..25:4"), "0 1 2 3 9 20 24\n");
    assert_string_equal(values_of("life.fill=40%..50%:2.5%"), "40% 42.5% 45% 47.5% 50%\n");
    assert_string_equal(values_of("life.fill=0.01..0.03:.005"), "0.01 0.015 0.02 0.025 0.03\n");
    assert_string_equal(values_of("life.rule=B3/S2..B34/S02H"),
                        "B3/S2H B3/S02H B34/S2H B34/S02H\n");
    static const char *const mistakes[][2] = {
        {"life.generations=5..1", "smaller end"},  {"life.generations=1..5:0", "more than 0"},
        {"life.generations=1..", "is written as"}, {"life.fill=40..60%", "both ends"},
        {"life.generations=0..999999", "100000"},  {"life.birth_limit=8..12", "not \"10\""},
        {"life.rule=B3/S..B4/S", "every count"},   {"life.rule=B2o/S..B2/SH", "no letters"},
    };
    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        struct shell_result result =
            shell_run("hexcave survey --seeds 1 --vary %s", mistakes[i][0]);
        assert_contains(result.err, mistakes[i][1]);
        assert_string_equal(result.out, "");
    }
}

/* Joining is off, so that some rows have no route. */
#define SPARSE                                                                         \
    "hexcave survey --seeds 1..40 --size 30x15 --set layers=2 --set join.method=none " \
    "--set 'exit=[17,9]' --vary life.fill=50%%..60%%:5%% --metrics floor,route "

static void a_summary_agrees_with_awk(void **state)
{
    (void)state;
    const char *expected = shell_ok(
        SPARSE
        "| awk -F, 'NR > 1 { key = $2 \",\" $3; n[key]++ } NR > 1 && $5 != \"\" {"
        " m[key]++; s[key] += $5; q[key] += $5 * $5;"
        " if (m[key] == 1 || $5 < lo[key]) lo[key] = $5; if ($5 > hi[key]) hi[key] = $5 }"
        " END { for (k in n) if (m[k] > 1) printf \"%%s,%%d,%%.4f,%%.4f,%%d,%%d\\n\", k, n[k],"
        " s[k] / m[k], sqrt((q[k] - s[k] ^ 2 / m[k]) / (m[k] - 1)), lo[k], hi[k] }' | sort");
    assert_contains(expected, "1,55%,40,");
    assert_string_equal(
        shell_ok(SPARSE "--summary | awk -F, 'NR > 1 && $9 != \"\"' | cut -d, -f1-3,8- | sort"),
        expected);
    assert_contains(shell_ok(SPARSE "--summary --where 'route>999' --layer 2"),
                    "layer,life.fill,n,floor_mean,floor_sd,floor_min,floor_max,route_mean,route_sd,"
                    "route_min,route_max\n2,50%,0,,,,,,,,\n");
}

static void a_ranking_agrees_with_sort(void **state)
{
    (void)state;
#define ROUTED "| tail -n +2 | grep -v ',$' | "
    assert_string_equal(shell_ok(SPARSE "--top 7 --by route | tail -n +2"),
                        shell_ok(SPARSE ROUTED "sort -s -t, -k5,5nr | head -7"));
    assert_string_equal(shell_ok(SPARSE "--bottom 999 --by route --jobs 3 | tail -n +2"),
                        shell_ok(SPARSE ROUTED "sort -s -t, -k5,5n"));
    assert_string_equal(shell_ok(SPARSE "--summary --top 2 --by floor | tail -n +2"),
                        shell_ok(SPARSE "--summary | tail -n +2 | sort -t, -k4,4nr | head -2"));
    assert_contains(shell_ok(SPARSE "--top 1 --by loops"), "floor,route,loops\n");
    assert_int_equal(shell_run(SPARSE "--top 1").status, 2);
    assert_contains(shell_run(SPARSE "--top 1 --by rout").err, "route");
}

static void an_output_file_loses_nothing(void **state)
{
    (void)state;
    shell_write("out.csv", "notes\n");
    assert_string_equal(shell_ok(SPARSE "-o out.csv"), "");
    assert_string_equal(shell_read("out.csv", NULL), shell_ok(SPARSE));
    assert_string_equal(shell_read("out.csv.bak", NULL), "notes\n");

    shell_write("mine.yaml", "layers: 1\n");
    assert_contains(shell_run("hexcave survey mine.yaml --seeds 1 -o mine.yaml").err, "the source");
    shell_run("timeout -s INT 0.3 hexcave survey " ENDLESS " --summary -o out.csv");
    assert_string_equal(shell_read("out.csv", NULL), shell_ok(SPARSE));
    assert_string_equal(shell_ok("ls -A"), "mine.yaml\nout.csv\nout.csv.bak\n");
    assert_contains(shell_run(SPARSE "-o /dev/full").err, "No space left");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(rows_come_by_seed_then_value_then_layer),
        SHELL_TEST(rows_describe_what_generate_makes),
        SHELL_TEST(a_range_stands_for_its_values),
        SHELL_TEST(a_summary_agrees_with_awk),
        SHELL_TEST(a_ranking_agrees_with_sort),
        SHELL_TEST(an_output_file_loses_nothing),
        SHELL_TEST(any_number_of_jobs_gives_the_same_bytes),
        SHELL_TEST(a_search_equals_filtering_the_whole),
        SHELL_TEST(maps_without_floor_are_rows_like_any_other),
        SHELL_TEST(shards_through_parallel_equal_one_run),
        SHELL_TEST(shards_through_ssh_equal_one_run),
        SHELL_TEST(mistakes_are_refused_before_any_row),
        SHELL_TEST(it_ends_when_its_output_does),
        SHELL_TEST(an_interrupt_leaves_whole_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
