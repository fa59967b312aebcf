/* Levels through the real binary: many seeds, guarantees, exports and refusals. */
#include "support/shell.h"

#define LOCKED_ROOMS                                    \
    "algorithm: none\ngrid: {shape: square}\n"          \
    "legend: {\"*\": gold}\nlayout: |\n  ###########\n" \
    "  #a..<.A.*>#\n  ###.~.#####\n  ###########\n  ###########\n"

static void one_command_writes_twenty_worlds_that_pass(void **state)
{
    (void)state;
    shell_need("jq");
    shell_ok("hexcave generate caverns --size 64x44 --set join.width=2 --set join.loops=auto "
             "--set 'require=[route>=80, circuits>=3]' --seeds 1..20 -o 'w-{seed}.json'");
    assert_string_equal(
        shell_ok("jq -s '[.[].layers[] | select((.route | length) > 80 and .metrics.circuits >= 3 "
                 "and .metrics.chokepoints == 0)] | length' w-*.json"),
        "60\n");
    shell_ok("jq .settings w-7.json | hexcave generate - -f json | cmp - w-7.json");
}

static void a_pattern_names_each_seed_and_layer(void **state)
{
    (void)state;
    shell_ok("hexcave generate --set layers=2 --seeds 9..10 -o '{seed}-{layer}.rle'");
    assert_string_equal(shell_ok("LC_ALL=C ls *.rle"), "10-1.rle\n10-2.rle\n9-1.rle\n9-2.rle\n");
    shell_ok("hexcave generate --set layers=2 --seed 10 --layer 2 -f rle | cmp - 10-2.rle");
    shell_ok("hexcave generate --seed ../up -o '{seed}.txt' && test -f _.-up.txt");

    struct shell_result result = shell_run("hexcave generate --seeds 1..3 -o one.txt");
    assert_int_equal(result.status, 2);
    assert_contains(result.err, "--seeds needs a file for each seed, as in -o 'cave-{seed}.txt'");
    assert_contains(shell_run("hexcave generate -o '{layer}.yaml'").err, "{layer} does not apply");
    shell_ok("hexcave presets caverns > 2.yaml");
    result = shell_run("hexcave generate 2.yaml --seeds 1..3 -f preset -o '{seed}.yaml'");
    assert_contains(result.err, "writing this would replace the source");
    assert_contains(result.err, "stopped at seed 2");
    shell_ok("hexcave presets caverns | cmp - 2.yaml");
}

static void exports_hold_locks_things_and_the_way_by_the_key(void **state)
{
    (void)state;
    shell_need("jq");
    shell_write("rooms.yaml", LOCKED_ROOMS);
    shell_ok("hexcave generate rooms.yaml --with distance,chamber -o r.json");
    assert_string_equal(
        shell_ok("jq -c '.offset, .legend[\"~\"], (.layers[0] | .tiles[1], .locks, .things, "
                 "[.route[][0]], .distance[1], .metrics.locks)' r.json"),
        "null\n\"water\"\n\"#.....+...#\"\n[{\"key\":[1,1],\"doors\":[[6,1]],\"letter\":\"a\"}]\n"
        "[{\"name\":\"gold\",\"at\":[8,1]}]\n[4,3,2,1,2,3,4,5,6,7,8,9]\n"
        "[null,3,2,1,0,1,2,3,4,5,null]\n1\n");
    assert_string_equal(
        shell_ok("hexcave generate rooms.yaml -f csv | awk -F, '$10 { print $3, $8, $10 }'"),
        "Col Kind Thing\n1 floor key a\n6 door lock A\n8 floor gold\n");
}

static void chambers_agree_with_the_tiles_that_name_them(void **state)
{
    (void)state;
    shell_need("jq");
    shell_ok("hexcave generate delve --seed 3 --with chamber -o d.json");
    assert_string_equal(
        shell_ok("jq '[.layers[] | . as $l | .chambers | to_entries[] | .key as $i | .value | "
                 "$l.chamber[.centre[1]][.centre[0]] == $i and "
                 "([$l.chamber[][] | select(. == $i)] | length) == .size and "
                 "all(.neighbours[]; any($l.chambers[.].neighbours[]; . == $i))] | "
                 "length > 10 and all' d.json"),
        "true\n");
}

static void text_keeps_things_apart_that_share_a_glyph(void **state)
{
    (void)state;
    shell_need("jq");
    shell_write("p.yaml", "seed: 1\nlocks: {count: 1}\nrequire: [locks=1]\nthings:\n"
                          "- {name: ant, glyph: a}\n- {name: ape, glyph: a}\n");
    const char *query = "jq -c '.layers[0] | .locks, .things'";
    assert_string_equal(
        shell_ok("hexcave generate p.yaml | hexcave generate - -f json | %s", query),
        shell_ok("hexcave generate p.yaml -f json | %s", query));
}

static const char *measure(const char *preset, const char *metrics)
{
    shell_write("p.yaml", preset);
    return shell_ok(
        "hexcave survey p.yaml --seeds 1..40 --metrics %s | sed 1d | cut -d, -f3- | sort -u",
        metrics);
}

static void the_route_leaves_a_key_that_it_does_not_need(void **state)
{
    (void)state;
    assert_string_equal(measure("algorithm: none\ngrid: {shape: square}\nlayout: |\n"
                                "  #########\n  #<b..B.>#\n  ###.#####\n  #a..A..##\n  #########\n",
                                "route,locks"),
                        "6,2\n");
}

static void locks_are_added_beside_one_that_is_drawn(void **state)
{
    (void)state;
    shell_need("jq");
    assert_string_equal(measure("grid: {shape: square, width: 60, height: 40}\nlocks: {count: "
                                "3}\nrequire: [locks=3]\nattempts: 9\n"
                                "things: [{name: boss, glyph: B, where: locked}]\n"
                                "vaults:\n- layout: |\n    ####\n    #.Aa\n    ####\n",
                                "locks,solvable"),
                        "3,1\n");
    assert_string_equal(shell_ok("hexcave generate p.yaml --seed 1 | grep -v legend | grep -o "
                                 "'[a-hB]' | LC_ALL=C sort | tr -d '\\n'"),
                        "Bacd");
    assert_string_equal(
        shell_ok("hexcave generate p.yaml --seed 1 -f json | jq '.layers[0].locks | length'"),
        "3\n");
}

static void chosen_starts_keep_clear_of_a_fixed_vault(void **state)
{
    (void)state;
    assert_string_equal(measure("layers: 6\nstart: random\ngrid: {width: 20, height: 14}\nexit: "
                                "random\nvaults:\n- at: [9, 6]\n"
                                "  layout: |\n    ######\n    ######\n    ######\n    ######\n",
                                "solvable"),
                        "1\n");
}

static void a_bad_request_gets_its_place_and_cause(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"require: [rout>=9]", "p.yaml:1:10: no metric is called 'rout'; did you mean route?"},
        {"require: [route>=9999]", "p.yaml:1:10: require: route>=9999 cannot hold"},
        {"require: [locks>=1]", "locks>=1 cannot hold while locks.count is 0"},
        {"attempts: 7\nrequire: [floor>0, route>=300]",
         "p.yaml:2:10: require: none of 7 rolls of layer 1 passed; route>=300 failed in 7, and its "
         "nearest miss was "},
        {"require: [route>10, floor>0, route<=10]", "route>10 and route<=10 cannot both hold"},
        {"things:\n- {name: Water}", "p.yaml:2:10: things.1.name cannot be Water"},
        {"vaults:\n- at: start\n  layout: |\n    >.\n    ..", "would put its > on the start"},
        {"layers: 2\nvaults:\n- at: [5, 5]\n  layout: |\n    >.\n    ..",
         "has its > on the start of layer 2"},
        {"exit: [9, 9]\nvaults:\n- at: [5, 5]\n  layout: |\n    >.\n    ..",
         "has its > at [5, 5], but the exit of layer 1 is set to [9, 9]"},
        {"vaults:\n- at: [19, 10]\n  layout: |\n    ###\n    ###",
         "would wall in the start of layer 1, at [19, 10]"},
        {"things:\n- {glyph: x}", "p.yaml:2:1: things.1: it needs either a name"},
        {"things:\n- {name: x, glyph: \"#\"}", "p.yaml:2:20: things.1.glyph must be one ASCII"},
        {"things:\n- {name: x, where: locked}", "where is locked, but locks.count is 0"},
        {"vaults:\n- layout: |\n    ###\n    #.#\n    ###", "has no way in"},
        {"vaults:\n- layout: |\n    #.#\n    #Z#",
         "p.yaml:4:6: layout: the glyph Z has no meaning"},
        {"vaults:\n- at: [1, 1]\n  layout: |\n    ...\n    ...", "does not fit at [1, 1]"},
        {"vaults:\n- count: 900\n  layout: |\n    ...\n    ...", "does not fit in the 39x21 grid"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        shell_write("p.yaml", cases[i][0]);
        struct shell_result result = shell_run("hexcave generate p.yaml --seed 1 -o out.txt");
        assert_int_equal(result.status, 1);
        assert_contains(result.err, cases[i][1]);
        shell_ok("test ! -e out.txt");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(one_command_writes_twenty_worlds_that_pass),
        SHELL_TEST(a_pattern_names_each_seed_and_layer),
        SHELL_TEST(exports_hold_locks_things_and_the_way_by_the_key),
        SHELL_TEST(chambers_agree_with_the_tiles_that_name_them),
        SHELL_TEST(text_keeps_things_apart_that_share_a_glyph),
        SHELL_TEST(the_route_leaves_a_key_that_it_does_not_need),
        SHELL_TEST(locks_are_added_beside_one_that_is_drawn),
        SHELL_TEST(chosen_starts_keep_clear_of_a_fixed_vault),
        SHELL_TEST(a_bad_request_gets_its_place_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
