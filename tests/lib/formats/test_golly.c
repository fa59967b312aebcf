/* Patterns out and in, with Golly as the judge. */
#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "support/exported.h"

static const char *const shapes[] = {"pointy", "flat", "square"};

/*
 * The pattern after some generations. Golly crops it, so equal text means equal but for position.
 */
static const char *golly_steps(const char *path, int generations)
{
    bool many_states =
        shell_run("zcat -f '%s' | grep -aqE '^#GAME Gen|(rule = |#R )"
                  "([0-9a-z-]*/[0-9a-z-]*|MAP.{22}|MAP.{86})/[0-9]{1,3}(H|V|:.*)?.?$'",
                  path)
            .status == 0;
    bool tree = strstr(path, ".mc") && !strstr(path, ".mcl");
    return shell_ok("rm -f golly.rle; bgolly -q -q -a %s -m %d -o golly.rle '%s' > /dev/null &&"
                    "grep -v '^#' golly.rle | sed 's/, rule.*//'",
                    many_states ? "Generations"
                    : tree      ? "HashLife"
                                : "QuickLife",
                    generations, path);
}

/* A lopsided soup with a wide margin, since Golly's plane has no ring of wall. */
static void write_soup(const char *shape, const char *settings)
{
    shell_write("soup.yaml",
                shell_format("seed: 1\ngrid: {shape: %s}\njoin: {method: none}\n%s\nlayout: |\n"
                             "  ###########\n  #..#.#...##\n  #.##..#.#.#\n  ##...##...#\n"
                             "  #.#.#..##.#\n  #...#...#.#\n  ##.#..#####\n  ###########\n",
                             shape, settings));
}

static void check_steps_alike(const char *algorithm)
{
    for (int generations = 0; generations <= 7; generations += 7)
        shell_ok("hexcave generate soup.yaml --size 41x38 --set %s.generations=%d -o %d.rle",
                 algorithm, generations, generations);
    assert_string_not_equal(golly_steps("7.rle", 0), golly_steps("0.rle", 0));
    assert_contains(golly_steps("7.rle", 0), "o");
    assert_string_equal(golly_steps("7.rle", 0), golly_steps("0.rle", 7));
}

static void exported_life_steps_as_in_golly(void **state)
{
    (void)state;
    shell_need("bgolly");
    static const char *const rules[] = {"life: {rule: B2/S34}", "life: {rule: B245/S3}",
                                        "life: {birth_limit: 3, death_limit: 6}"};
    for (int i = 0; i < COUNT_OF(shapes) * COUNT_OF(rules); i++) {
        write_soup(shapes[i % 3], rules[i / 3]);
        check_steps_alike("life");
    }
}

static void exported_wolfram_codes_step_as_in_golly(void **state)
{
    (void)state;
    shell_need("bgolly");
    static const int codes[] = {30, 110};
    for (int i = 0; i < COUNT_OF(shapes) * COUNT_OF(codes); i++) {
        write_soup(shapes[i % 3],
                   shell_format("algorithm: wolfram\nwolfram: {code: %d}", codes[i / 3]));
        check_steps_alike("wolfram");
    }
}

static void live_walls_are_what_is_exported(void **state)
{
    (void)state;
    shell_write("walls.yaml", "grid: {shape: square}\njoin: {method: none}\n"
                              "life: {rule: B3/S23, alive: wall, generations: 0}\nlayout: |\n"
                              "  ######\n  #.#..#\n  #..#.#\n  ####.#\n  ######\n");
    assert_contains(shell_ok("hexcave generate walls.yaml -f rle"),
                    "x = 6, y = 5, rule = B3/S23\n$2bo$3bo$b3o!\n");
}

static void a_pattern_opens_centred_with_room(void **state)
{
    (void)state;
    shell_write("glider.rle", "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    assert_string_equal(
        shell_ok("hexcave generate glider.rle -f json | jq -c '[.shape, .width, .height, "
                 "(.settings | .name, .life.rule, .life.generations, .join.method)]'"),
        "[\"square\",37,37,\"Glider\",\"B3/S23\",0,\"none\"]\n");
    assert_string_equal(exported_layer("glider.rle --size 7x5", 1).tiles, "#######"
                                                                          "###.###"
                                                                          "####.##"
                                                                          "##...##"
                                                                          "#######");
    shell_write("wide.rle", "9o!");
    assert_int_equal(shell_run("hexcave generate wide.rle --size 7x7").status, 1);
}

static void the_longest_name_comes_back(void **state)
{
    (void)state;
    const char *name = shell_format("%0198d\xC3\xA9", 7);
    shell_ok("hexcave generate --set 'name=\"%s\"' -o named.rle", name);
    assert_contains(shell_ok("hexcave generate named.rle -f rle"), shell_format("#N %s\n", name));
    shell_write("longer.rle", shell_format("#N x%s\no!", name));
    assert_contains(shell_ok("hexcave generate longer.rle -f rle"), "07\n");
}

static void hexagonal_patterns_step_as_in_golly(void **state)
{
    (void)state;
    shell_need("bgolly");
    static const char *const cells[] = {"2obo$b3o$o2b2o$4bo$3o!", "3$5b2o$3obobo$b2o$2bo3bo!"};
    static const char *const sizes[] = {"", "--size 40x41", "--size 41x42", "--size 42x43"};
    for (int i = 0; i < COUNT_OF(cells) * COUNT_OF(sizes); i++) {
        shell_write("hex.rle", shell_format("x = 9, y = 9, rule = B24/S35H\n%s\n", cells[i % 2]));
        for (int shape = 0; shape < 2; shape++) {
            shell_ok("hexcave generate hex.rle %s --set grid.shape=%s --set life.generations=9 -o "
                     "ours.rle",
                     sizes[i / 2], shapes[shape]);
            assert_string_equal(golly_steps("ours.rle", 0), golly_steps("hex.rle", 9));
        }
    }
}

static void patterns_open_as_people_save_them(void **state)
{
    (void)state;
    static const char *const spellings[] = {
        "\xEF\xBB\xBF#C made on Windows\r\nx = 3, y = 3, rule = B3/S23\r\nbo$2bo$\r\n3o!\r\n",
        "#C made on an old Mac\rx = 3, y = 3\rbo$2bo$3o!",
        "\n  X=3,Y=3,Rule=b3/s23  \n b o $ 2b\no $\n#C between\n3o $$ ! and a remark: 7z",
        "#CXRLE Pos=-1,-1\nx = 0, y = 0, rule = 23/3\n20$1\n1bob$12bo$10b3o!",
        "#r 23/3\nx = 3, y = 3\n.A$2.A$3A!",
        "x = 3, y = 3, rule = Life\nbob$bbo$ooo!",
    };
    shell_write("clean.rle", "bo$2bo$3o!");
    const char *clean = shell_ok("hexcave generate clean.rle --seed 1 -f json");
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        shell_write("odd.RLE", spellings[i]);
        assert_string_equal(shell_ok("hexcave generate odd.RLE --seed 1 -f json"), clean);
    }
}

/* The cells and the rule as Golly writes them back, but for the pattern's position. */
static const char *golly_reads(const char *path)
{
    return shell_ok("rm -f golly.rle; bgolly -q -q -m 0 -o golly.rle %s > /dev/null &&"
                    "grep -v '^#' golly.rle | sed 's/:.*//'",
                    path);
}

static void odd_patterns_read_as_in_golly(void **state)
{
    (void)state;
    shell_need("bgolly");
    static const char *const patterns[] = {
        "!Name: three in a row\n!\n.....\n.OOO.\n.....\n",
        "!Name: gaps\r\n.O\r\n\r\n!a remark\r\nO.O\r\n",
        "! with counts\n3O2.O\n12.O",
        "..O\n\nO*O\n",
        ".*\n..*\n***\n",
        "x = 3, y = 1, rule = B3/S23\noxo2yo!",
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o\n",
        "bo$2bo$3o",
        "#r23/36\nbo$3o!",
        "#r\t23/36\nx = 3, y = 2\nbo$3o!",
        "#R 23/36\nx = 3, y = 2\nbo$3o!",
        "x = 3, y = 2\nbo$\n#r 23/36\n3o!",
        "x = 3, y = 2\nbo$3o!\n#r 23/36\n",
        "x = 3, y = 2, rule = B2/S\n#r 23/36\nbo$3o!",
        "#r 23/36\nx = 3, y = 2\nbo$3o!",
        "x = 3, y = 2, h = 1, v = 0, rule B36/S23, gen = 4\nbo$3o!",
        "#Life 1.05\n#R\t23/36\n#P -1 -1\n.*\n..*\n***\n",
        "#Life 1.05\n#P 0 0\n.*\n#R 23/36\n***\n#P\n*\n",
        "#Life 1.05\n#R 23/36\n#N\n#P 0 0\n.*\n***\n",
        "#Life 1.06\n0 0\n#R B36/S23\n-2 1\n",
        "#P 0 0\n.*\n#P 4 4\n***\n",
    };
    for (int i = 0; i < COUNT_OF(patterns); i++) {
        shell_write("odd.rle", patterns[i]);
        shell_ok("cp odd.rle odd.cells; cp odd.rle odd.txt; cp odd.rle odd");
        static const char *const names[] = {"odd.rle", "odd.cells", "odd.txt", "odd", "- <odd"};
        const char *expected = golly_reads("odd.rle");
        for (int j = 0; j < COUNT_OF(names); j++) {
            shell_ok("hexcave generate %s -f rle >ours.rle", names[j]);
            if (strcmp(golly_reads("ours.rle"), expected) != 0)
                fail_msg("%s is misread as %s", patterns[i], names[j]);
        }
    }
}

static void rules_read_as_in_golly(void **state)
{
    (void)state;
    shell_need("bgolly");
    static const char *const rules[] = {"B3/23",       "36/S23", "23/B36", "S23/36",
                                        "B2",          "S23",    "s23b36", "/2",
                                        "B2/34H",      "B2H",    "B36/",   "B36/S23 (HighLife)",
                                        "B36/S23:P0,0"};
    for (int i = 0; i < COUNT_OF(rules); i++) {
        shell_write("in.rle", shell_format("x = 2, y = 1, rule = %s\n2o!\n", rules[i]));
        shell_ok("hexcave generate in.rle -f rle >ours.rle");
        assert_string_equal(golly_reads("ours.rle"), golly_reads("in.rle"));
    }
}

static void check_refused(const char *text, const char *message)
{
    shell_write("bad.rle", text);
    struct shell_result result = shell_run("hexcave generate bad.rle");
    assert_int_equal(result.status, 1);
    assert_string_equal(result.out, "");
    assert_contains(result.err, message);
}

static void rules_that_cannot_run_are_refused_by_name(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"B3/S23:T20+2,20", "its grid is joined at the edges, but not"},
        {"B3/S23:K20*,20", "its grid is joined at the edges, but not"},
        {"R5,C0,M1,S34..58,B34..45,NM", "it looks beyond"},
        {"MAPgAAAAA", "with B0"},
        {"B013568/S01", "with B0"},
        {"WireWorld", "it is not a rule such as"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        check_refused(
            shell_format("#C one\nx = 1, y = 1, rule = %s\no!", cases[i][0]),
            shell_format("bad.rle:2:22: cannot run the rule %s: %s", cases[i][0], cases[i][1]));
}

/* Opens a pattern, steps it, and has Golly do the same. The export must open as the same too. */
static void check_round_trip(const char *path, const char *options)
{
    const char *expected = golly_steps(path, 9);
    shell_ok("hexcave generate %s %s --step 9 -o ours.rle", path, options);
    assert_string_equal(golly_steps("ours.rle", 0), expected);
    shell_ok(
        "hexcave generate %s %s --step 3 -o saved.yaml && hexcave generate saved.yaml --step 2 "
        "-o two.rle && hexcave generate two.rle --step 7 -o ours.rle",
        path, options);
    assert_string_equal(golly_steps("ours.rle", 0), expected);
    assert_string_equal(golly_steps("two.rle", 7), expected);
    shell_ok("hexcave generate saved.yaml --step 9 -o ours.rle");
    assert_string_equal(golly_steps("ours.rle", 0), expected);
}

static void every_family_opens_steps_and_exports_as_in_golly(void **state)
{
    (void)state;
    shell_need("bgolly");
    static const char two[] = "2ob2o2bo$obo2b3o$b3obo$3b2ob2o$obobo2bo!";
    static const char many[] = "2BC$BA.2ACBA$A.AC.3A$B3A.A$2.B2A.2A$A.A.A2.AC!";
    static const char *const cases[][2] = {
        {"B2-a/S12", two},
        {"B13/S012V", two},
        {"B3/S23:T9,7", two},
        {"MAPFAMgVwhXAP4AP4B+gH4A6A", two},
        {"345/2/4", many},
        {"2-a3/2ce3/5:T11,12", many},
        {"345/2/4H", many},
        {"MAPFAMgVwhXAP4AP4B+gH4A6A/6", many},
        {"23/2/200", "2ApAvX$A.3A2qB!"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        shell_write("a.rle",
                    shell_format("x = 0, y = 0, rule = %s\n%s\n", cases[i][0], cases[i][1]));
        check_round_trip("a.rle", "");
        if (strchr(cases[i][0], 'H'))
            check_round_trip("a.rle", "--set grid.shape=flat");
    }
    shell_ok("bgolly -q -q -a Generations -m 0 -o a.mc a.rle");
    check_round_trip("a.mc", "");
    shell_write("a.mcl", "#MCell 4.20\n#GAME Generations\n#RULE 23/2/30\n#BOARD 12x9\n#WRAP 0\n"
                         "#L 2AaA$A.\n#L 3A2B\n");
    shell_write("b.rle", shell_format("x = 8, y = 5, rule = B36/S23:T0,6\n%s", two));
    shell_write("c.rle",
                shell_format("#CXRLE Pos=-5,-1\nx = 8, y = 5, rule = B2/S3:P11,9\n%s", two));
    static const char *const boards[] = {"a.mcl", "b.rle", "c.rle"};
    for (int i = 0; i < COUNT_OF(boards); i++) {
        shell_ok("hexcave generate %s --step 9 -o ours.rle", boards[i]);
        assert_string_equal(golly_steps("ours.rle", 0), golly_steps(boards[i], 9));
    }
}

/* Each rule has one letter of each count, on a soup that is large enough to hold every case. */
static void every_letter_means_what_it_does_in_golly(void **state)
{
    (void)state;
    shell_need("bgolly");
    static const char letters[] = "cekainyqjrtwz";
    static const int known[] = {0, 2, 6, 10, 13, 10, 6, 2};
    for (int i = 0; letters[i]; i++) {
        const char *half = "";
        for (int count = 1; count <= 7; count++)
            half = i < known[count] ? shell_format("%s%d%c", half, count, letters[i]) : half;
        shell_ok(
            "hexcave generate --seed 1 --set grid.shape=square --size 70x70 --layer 1 --step 0 "
            "-f rle | sed 's,rule = .*,rule = B%s/S%s,' > a.rle && "
            "hexcave generate a.rle --step 1 -o ours.rle",
            half, half);
        assert_string_equal(golly_steps("ours.rle", 0), golly_steps("a.rle", 1));
    }
}

static void mistakes_have_a_place_and_a_cause(void **state)
{
    (void)state;
    check_refused("", "bad.rle:1:1: the file holds no pattern");
    check_refused("x = 3, y = 3\r\nbo$2 bo!", "bad.rle:2:5: a space cannot follow a count");
    check_refused("x = 3, y = 3\nbopA!", "bad.rle:2:3: pA is a third state");
    check_refused("#r B3 / S23\no!", "bad.rle:1:4: Golly would read the rule B3 / S23 only as");
    check_refused("!Name: x\n.O#", "bad.rle:2:3: expected . for a dead cell or O");
    check_refused("x = 3, y = 3\nbo$2B!", "bad.rle:2:5: B is a third state");
    check_refused("x = 3, y = 3, rule = /2/3\nAC!", "2:2: C is state 3, but this rule's last is 2");
    check_refused("x = 5, y = 1, rule = B3/S23:T4,4\n5o!", "must hold the pattern's 5x1");
    check_refused("#r B2/S34H:T20,20\no!", "which is a rhombus");
    check_refused("#MCell 4.20\n#GAME Cyclic CA\n#L A", "its family is Cyclic CA");
    check_refused("[M2]\n#R /2/3\n1 0 3 0 0", "3:1: this rule has no state 3");
    check_refused("x = 3, y = 3\nbo?!", "bad.rle:2:3: expected a count");
    check_refused("x = 3, y = 3, rul = B36/S23\no!", "bad.rle:1:15: expected a header");
    check_refused("o\x01!", "byte 0x01 is no part of a pattern");
    check_refused("99999999999999999999o!", "bad.rle:1:7: this goes past the limit");
    check_refused("999999$999999$o!", "past the limit");
    check_refused("o4093bo!", "covers 4095x1 tiles, and the limit is 4094x4094");

    shell_write("widest.rle", "o4092bo!");
    assert_contains(shell_ok("hexcave generate widest.rle -f rle"), "bo4092bo!");

    shell_write("leaning.rle", "x = 0, y = 0, rule = B2/S34H\no2000$4500bo!");
    shell_ok("hexcave check leaning.rle");
    assert_contains(shell_run("hexcave generate leaning.rle --set grid.shape=flat").err,
                    "covers 4501x");
}

static void gollys_other_formats_open_too(void **state)
{
    (void)state;
    static const char *const files[][2] = {
        {"a.mc", "[M2] (golly 3.3)\n#R B36/S23\n$$$$$$$.......*$\n*$*$\n$......**$\n"
                 "4 1 0 3 2\n5 0 0 4 0\n"},
        {"a.lif",
         "#Life 1.05\r\n#D two blocks\r\n#R 23/36\r\n#P -1 0\r\n..*\r\n***\r\n#P 0 -1\r\n*"},
        {"a.life", "#Life 1.06\n#R 23/36\n0 1\n-1 1\n1 1\n1 0\n0 -1\n"},
    };
    shell_write("clean.rle", "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!");
    const char *clean = shell_ok("hexcave generate clean.rle --seed 1 -f json");
    for (int i = 0; i < COUNT_OF(files); i++) {
        shell_write(files[i][0], files[i][1]);
        assert_string_equal(shell_ok("hexcave generate %s --seed 1 -f json", files[i][0]), clean);
    }
#ifdef HAVE_ZLIB
    assert_string_equal(shell_ok("(head -n 2 a.mc | gzip; tail -n +3 a.mc | gzip) |"
                                 "hexcave generate - --seed 1 -f json"),
                        clean);
    assert_contains(shell_run("echo 'seed: 1' | gzip | hexcave generate -").err, "gunzip it first");
    assert_string_equal(shell_ok("gzip a.mc && hexcave generate a.mc.gz --seed 1 -f json"), clean);
    assert_contains(shell_run("head -c 50 a.mc.gz > cut.mc.gz; hexcave generate cut.mc.gz").err,
                    "cut.mc.gz: this gzip file is damaged or cut short");
    assert_contains(
        shell_run("head -c 68000000 /dev/zero | gzip -1 > z.rle.gz; hexcave generate z.rle.gz").err,
        "limit of 64 MiB");
#endif
}

static void mistakes_in_the_other_formats(void **state)
{
    (void)state;
    check_refused("#Life 1.05\n#P 1\n*", "2:5: expected a number");
    check_refused("#Life 1.05\n*.o*", "2:3: expected . or *, not o");
    check_refused("#Life 1.06\n0 -99999999999999999999", "2:3: this goes past the limit");
    check_refused("[M2]\n.........*$", "2:9: a leaf has only 8x8 cells");
    check_refused("[M2]\n*$\n4 1 2 0 0", "3:1: 2 is not an earlier node");
    check_refused("[M2]\n*$\n5 1 0 0 0", "3:1: 1 is not an earlier node of the level below");
    check_refused("[M2]\n1 0 1 0 1", "2:1: a node of a two-state pattern has a level from 4");

    const char *full = "[M2]\n*$\n";
    for (int node = 1; node < 60; node++)
        full = shell_format("%s%d %d %d %d %d\n", full, node + 3, node, node, node, node);
    check_refused(full, "and the limit is 4094x4094");
}

/* False if it was refused, which only its size or a rule of another family may cause. */
static bool check_pattern(const char *path)
{
    struct shell_result ours =
        shell_run("hexcave generate '%s' --set life.generations=12 -o ours.rle", path);
    if (ours.status == 0) {
        if (strcmp(golly_steps("ours.rle", 0), golly_steps(path, 12)) != 0)
            fail_msg("%s steps differently", path);
        return true;
    }
    regex_t plain;
    regcomp(&plain, "rule [BS]?([1-8][a-z-]*)*/[BS]?[0-8a-z-]*(/[0-9]+)?H?: ",
            REG_EXTENDED | REG_ICASE | REG_NOSUB);
    bool plain_rule = regexec(&plain, ours.err, 0, NULL, 0) == 0;
    regfree(&plain);
    if (plain_rule || !(strstr(ours.err, "cannot run the rule") || strstr(ours.err, "limit") ||
                        strstr(ours.err, "without zlib")))
        fail_msg("%s", ours.err);
    return false;
}

/* Where it is installed. The larger files take a while, so they need HEXCAVE_GOLLY_ALL set. */
static void gollys_collection_steps_as_in_golly(void **state)
{
    (void)state;
    shell_need("bgolly");
    if (shell_run("test -d /usr/share/golly/Patterns").status != 0)
        skip();
    char *rest = shell_format(
        "%s", shell_ok("find /usr/share/golly/Patterns %s | grep -E '[.](rle|mc|mcl|lif)([.]gz)?$'",
                       getenv("HEXCAVE_GOLLY_ALL") ? "" : "-size -1000c"));
    int compared = 0;
    while (*rest)
        compared += check_pattern(strsep(&rest, "\n"));
    print_message("compared %d patterns\n", compared);
    assert_true(compared >= 15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(exported_life_steps_as_in_golly),
        SHELL_TEST(exported_wolfram_codes_step_as_in_golly),
        SHELL_TEST(every_family_opens_steps_and_exports_as_in_golly),
        SHELL_TEST(every_letter_means_what_it_does_in_golly),
        SHELL_TEST(live_walls_are_what_is_exported),
        SHELL_TEST(a_pattern_opens_centred_with_room),
        SHELL_TEST(the_longest_name_comes_back),
        SHELL_TEST(hexagonal_patterns_step_as_in_golly),
        SHELL_TEST(patterns_open_as_people_save_them),
        SHELL_TEST(odd_patterns_read_as_in_golly),
        SHELL_TEST(rules_read_as_in_golly),
        SHELL_TEST(rules_that_cannot_run_are_refused_by_name),
        SHELL_TEST(mistakes_have_a_place_and_a_cause),
        SHELL_TEST(gollys_other_formats_open_too),
        SHELL_TEST(mistakes_in_the_other_formats),
        SHELL_TEST(gollys_collection_steps_as_in_golly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
