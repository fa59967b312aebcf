/* A preset with `include` gives the world of the one preset that says it all. */
#include <string.h>

#include "files/source.h"
#include "support/roundtrip.h"
#include "support/shell.h"

static const char *whole(const char *path)
{
    return shell_ok("hexcave generate %s --seed 1 -f preset", path);
}

static const char *mistakes(const char *path)
{
    struct shell_result result = shell_run("hexcave generate %s", path);
    assert_int_not_equal(result.status, 0);
    return result.err;
}

static void the_including_file_wins_and_mappings_merge_by_name(void **state)
{
    (void)state;
    shell_write("game/parts/ground.yaml", "tiles:\n  mud: {like: floor, glyph: _, cost: 3}\n"
                                          "  acid: {like: water, glyph: ;, glows: true}\n"
                                          "life: {birth_limit: 3}\njoin: {loops: 1, width: 2}\n");
    shell_write("game/parts/acts.yaml", "include: ground.yaml\nthings: [{name: a}, {name: b}]\n"
                                        "layers: {1..4: {pools.cover: 5%}}\njoin.loops: 2\n");
    shell_write("game/parts/loops.json", "{\"join\": {\"loops\": 3}}");
    shell_write("game/main.yaml", "x-unused: &spare {count: 9}\nx-loot: [&gold {name: gold}]\n"
                                  "include: [parts/acts.yaml, parts/loops.json]\n"
                                  "tiles: {acid: {like: lava, glyph: ;}, ash: {glyph: '\"'}}\n"
                                  "life.rule: B456/S3456H\nthings: [*gold]\n"
                                  "layers: {2: {pools.cover: 9%}}\n");
    shell_write("one.yaml", "tiles:\n  mud: {like: floor, glyph: _, cost: 3}\n"
                            "  acid: {like: lava, glyph: ;}\n  ash: {glyph: '\"'}\n"
                            "life.rule: B456/S3456H\njoin: {loops: 3, width: 2}\n"
                            "things: [{name: gold}]\n"
                            "layers: {1..4: {pools.cover: 5%}, 2: {pools.cover: 9%}}\n");
    assert_string_equal(whole("game/main.yaml"), whole("one.yaml"));

    shell_write("game/short.yaml", "include: main.yaml\nlayers: 1\nthings.1.count: 4\n"
                                   "tiles.mud.cost: 5\n");
    assert_string_equal(
        whole("game/short.yaml"),
        whole("one.yaml --set layers=1 --set things.1.count=4 --set tiles.mud.cost=5"));

    const char *map = shell_ok("hexcave generate game/main.yaml --seed 1");
    shell_ok("hexcave generate game/main.yaml --seed 1 -f map -o saved.yaml && rm -r game");
    assert_string_equal(shell_ok("hexcave generate saved.yaml"), map);
}

static void a_name_is_a_built_in_preset(void **state)
{
    (void)state;
    shell_write("mine.yaml", "include: delve\njoin.loops: 7\n");
    shell_write("delve", "algorithm: maze\n");
    assert_string_equal(shell_ok("hexcave generate mine.yaml --seed 1 --set join.loops=3"),
                        shell_ok("hexcave generate delve --seed 1 --set join.loops=3"));
}

static void a_mistake_has_its_place_and_cause(void **state)
{
    (void)state;
    shell_write("a.yaml", "seed: 1\ninclude: sub/b.yaml\n");
    assert_contains(mistakes("a.yaml"), "a.yaml:2:10: include: there is no file sub/b.yaml");
    shell_write("sub/b.yaml", "include: [../a.yaml]\n");
    assert_contains(mistakes("a.yaml"), "sub/b.yaml:1:11: include: the includes go in a circle");
    shell_write("sub/b.yaml", "\nlife: {fill: lots}\n");
    assert_contains(mistakes("a.yaml"), "sub/b.yaml:2:14: life.fill must be");
    shell_write("sub/b.yaml", "include: vaults\n");
    assert_contains(mistakes("a.yaml"), "no built-in preset named \"vaults\"");
    shell_write("sub/b.yaml", "layers: [{include: c.yaml}]\n");
    assert_contains(mistakes("a.yaml"), "only at the top of a preset");
    shell_write("sub/b.yaml", "my_shop: &shop {count: 1}\n");
    assert_contains(mistakes("a.yaml"), "begins with x-");
    assert_contains(mistakes("a.yaml"), "`drawings`");

    /* Each file includes the next twice, which would double the work thirty times over. */
    for (int i = 0; i < 30; i++)
        shell_write(shell_format("%d.yaml", i),
                    shell_format("include: [%d.yaml, %d.yaml]\n", i + 1, i + 1));
    shell_write("30.yaml", "");
    assert_contains(mistakes("0.yaml"), "up to 64 others");
}

static void the_library_reads_no_files(void **state)
{
    (void)state;
    const char *text = "include: a.yaml";
    struct config config = {0};
    struct error error = {0};
    shell_write("a.yaml", "seed: 1\n");
    assert_false(roundtrip_read_preset(text, strlen(text), &config, &error));
    assert_contains(error.text, "read no files");
}

static void the_stamp_follows_every_included_file(void **state)
{
    (void)state;
    static const char *const steps[][2] = {{"a.yaml", "include: b.yaml\n"},
                                           {"b.yaml", "include: c.yaml\n"},
                                           {"c.yaml", "seed: 1\n"},
                                           {"c.yaml", "seed: 22\n"}};
    uint64_t stamp = include_stamp("a.yaml");
    assert_int_equal(stamp, 0);
    for (int i = 0; i < COUNT_OF(steps); i++) {
        shell_write(steps[i][0], steps[i][1]);
        assert_int_not_equal(include_stamp("a.yaml"), stamp);
        stamp = include_stamp("a.yaml");
        assert_int_equal(include_stamp("a.yaml"), stamp);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(the_including_file_wins_and_mappings_merge_by_name),
        SHELL_TEST(a_name_is_a_built_in_preset),
        SHELL_TEST(a_mistake_has_its_place_and_cause),
        SHELL_TEST(the_library_reads_no_files),
        SHELL_TEST(the_stamp_follows_every_included_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
