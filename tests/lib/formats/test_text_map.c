/* Drawings, in a preset's `layout` and as text maps, through the real binary. */
#include <stdlib.h>
#include <string.h>

#include "base/rng.h"
#include "formats/preset.h"
#include "support/shell.h"

static const char *const shapes[] = {"pointy", "flat", "square"};

/* Writes a preset that is only its drawing. */
static void write_preset(const char *shape, const char *settings, const char *rows)
{
    shell_write("rows", rows);
    shell_write("head", shell_format("seed: 1\nalgorithm: none\njoin: {method: none}\n"
                                     "grid: {shape: %s}\n%s\nlayout: |2\n",
                                     shape, settings));
    shell_ok("sed 's/^/  /' rows | cat head - >drawn.yaml");
}

static const char *query(const char *source, const char *filter)
{
    return shell_ok("hexcave generate %s -f json >out.json && jq -j '%s' out.json", source, filter);
}

/* The first layer's rows, with slashes between them. */
static const char *tiles_of(const char *source)
{
    return query(source, ".layers[0].tiles | join(\"/\")");
}

static const char *failure(const char *arguments)
{
    struct shell_result result = shell_run("hexcave generate %s", arguments);
    assert_int_equal(result.status, 1);
    assert_string_equal(result.out, "");
    return result.err;
}

static void drawings_give_their_own_tiles(void **state)
{
    (void)state;
    static const char *const cases[][4] = {
        {"flat", "",
         "    #     #     #\n #     #     #\n    #     #     #\n #     .     #\n    .     <     #\n"
         " #     #     #\n    .     #     #\n #     >     #\n    #     #     #\n #     #     #\n",
         "######/##.###/#.#.##/#..###/######"},
        {"square", "", "#####\n#<.##\n #..##\n  #.>#\n  ####\n",
         "######/#..###/##..##/###..#/######"},
        {"square", "", "#<.##\n #..##\n  #.>##\n",
         "#########/##..#####/###..####/####..###/#########"},
        {"square", "", " ###\n#<..#\n#..##\n#>#\n###\n", "#####/#...#/#..##/#.###/#####"},
        {"square", "", "### ###\n#<# #>#\n#.###.#\n#.....#\n#######\n",
         "#######/#.###.#/#.###.#/#.....#/#######"},
        {"square", "legend: {' ': floor}", "  ### #\n###<  #\n#     #\n#>#####\n###\n",
         "#########/######.##/####...##/##.....##/##.######/#########/#########"},
        {"square", "legend: {x: wall, '@': start, $: gold}", "xxxxx\nx@..x\nxx+xx\nx..$x\nxxxxx\n",
         "#####/#...#/##+##/#...#/#####"},
        {"square", "legend: {█: wall, ·: floor}", "█████\n█<·>█\n█████\n",
         "#####/#...#/#####/#####/#####"},
        {"pointy", "", "#####\n #<.##\n##..#\n ##>##\n#####\n", "#####/#..##/##..#/##.##/#####"},
        {"pointy", "", "# # # #\n # < . #\n  # . . #\n   # # > #\n    # # # #\n",
         "######/#..###/##..##/###.##/######"},
        {"square", "", "#####\n# < . . #\n#  .  # . #\n#\t.\t.\t>\t#\n#####\n",
         "#####/#...#/#.#.#/#...#/#####"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        write_preset(cases[i][0], cases[i][1], cases[i][2]);
        assert_string_equal(tiles_of("drawn.yaml"), cases[i][3]);
    }
}

/* A way to space out a 5x4 drawing. */
struct style {
    const char *shape;
    int across;  /* characters from one column to the next */
    int shifted; /* the parity of the rows that lie to the right, or of the lower columns */
    bool shows_stagger;
};

enum { COLS = 5, ROWS = 4 };

static bool are_neighbours(struct style style, int a, int b)
{
    bool flat = strcmp(style.shape, "flat") == 0;
    int line[2], along[2];
    for (int i = 0; i < 2; i++) {
        int col = (i ? b : a) % COLS, row = (i ? b : a) / COLS;
        line[i] = flat ? col : row;
        along[i] = 2 * (flat ? row : col) + (line[i] % 2 == style.shifted);
    }
    return abs(line[0] - line[1]) <= 1 && abs(along[0] - along[1]) == 2 - abs(line[0] - line[1]);
}

/* All wall but for the start and the exit, whose tiles are numbered in reading order. */
static const char *draw_pair(struct style style, int start, int exit)
{
    enum { LINE = 24 };
    bool columns = style.shows_stagger && strcmp(style.shape, "flat") == 0;
    char *text = shell_format("%*s", 2 * ROWS * LINE, "");
    for (int i = 1; i <= 2 * ROWS; i++)
        text[i * LINE - 1] = '\n';
    for (int i = 0; i < COLS * ROWS; i++) {
        int col = i % COLS, row = i / COLS;
        int x = col * style.across + (style.shows_stagger && !columns && row % 2 == style.shifted);
        int y = columns ? 2 * row + (col % 2 == style.shifted) : row;
        text[y * LINE + x] = (char)(i == start ? '<' : i == exit ? '>' : '#');
    }
    return text;
}

static void a_ring_never_changes_who_neighbours_whom(void **state)
{
    (void)state;
    static const struct style styles[] = {
        {"pointy", 1, 1, false}, {"pointy", 2, 1, false}, {"pointy", 1, 1, true},
        {"pointy", 2, 1, true},  {"pointy", 2, 0, true},  {"pointy", 1, 0, true},
        {"flat", 1, 0, false},   {"flat", 3, 0, true},    {"flat", 3, 1, true},
        {"flat", 2, 0, true},
    };
    /* Diagonal pairs, since those depend on the stagger. The first two leave the edge closed. */
    static const int pairs[][2] = {{6, 12}, {7, 11}, {0, 6}, {1, 5}};
    for (int i = 0; i < COUNT_OF(styles); i++) {
        for (int j = 0; j < COUNT_OF(pairs); j++) {
            const char *rows = draw_pair(styles[i], pairs[j][0], pairs[j][1]);
            write_preset(styles[i].shape, "", rows);
            const char *route = query("drawn.yaml", ".layers[0].metrics.route");
            if (strcmp(route, are_neighbours(styles[i], pairs[j][0], pairs[j][1]) ? "1" : "null") !=
                0)
                fail_msg("the route is %s on %s in\n%s", route, styles[i].shape, rows);
        }
    }
}

static void a_glyph_without_a_meaning_is_named(void **state)
{
    (void)state;
    write_preset("square", "", "xxxxx\nx@..x\nxx+xx\nx..$x\nxxxxx\n");
    const char *report = failure("drawn.yaml");
    assert_contains(report, "drawn.yaml:7:3: layout: the glyph x has no meaning; give it one in "
                            "`legend`, as in legend: {\"x\": wall}\n");
    assert_contains(report, "drawn.yaml:8:4: layout: the glyph @");
    assert_contains(report, "drawn.yaml:10:6: layout: the glyph $");

    /* The doorway must not make the whole room count as outside. */
    write_preset("square", "", "## ####\n#     #\n#  #  #\n#######\n");
    assert_contains(failure("drawn.yaml"), "drawn.yaml:8:4: layout: a space inside the drawing");
    assert_contains(failure("drawn.yaml"), "legend: {\" \": floor}");
}

static void a_drawing_that_could_be_misread_is_refused(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"#####\n#<\t>#\n#####\n", "m.txt:2:3: layout: a tab"},
        {"# # # #\n#  <  > #\n# # #\n", "m.txt:3:1: layout: this row has 3 tiles"},
        {"#     #\n #     <\n    >     #\n #     #\n", "the lines are out of step"},
        {"#####\n\n#<.>#\n\n#####\n", "m.txt:1:1: an empty line begins a new layer"},
        {"#####\n#<.>#\n#####\n\n######\n#>.<.#\n######\n", "this one is 6x5"},
        {"#####\n#<$$#\n#####\n", "m.txt:2:3: layout: the glyph $"},
        {"#####\n#<.\xFA#\n#####\n", "m.txt:2:4: layout: this is a control character or not UTF-8"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        shell_write("m.txt", cases[i][0]);
        assert_contains(failure("m.txt"), cases[i][1]);
    }
    shell_write("lost.yaml", "legend: {g: goblin}\nlayout: |\n   ###\n  #<g>#\n  #####\n");
    assert_contains(failure("lost.yaml"),
                    "lost.yaml:4:3: layout: YAML reads this row as a comment");
    shell_write("folded.yaml", "legend: {x: wall}\nlayout: >\n  xxxx\n  x..x\n  xxxx\n");
    assert_contains(failure("folded.yaml"), "YAML reads this as a single row");
    assert_contains(failure("--set 'layout=#####\n#<g>#\n#####'"), "the glyph g");
    assert_contains(shell_run("yes '#.#' | head -n 9000 | hexcave check -").err,
                    "4096 tiles a side");
}

static void a_tile_in_a_moved_drawing_is_explained(void **state)
{
    (void)state;
    static const char rows[] = "######\n#.....\n#.###.\n#.....\n######\n";
    write_preset("square", "start: [1, 1]\nexit: [4, 3]", rows);
    const char *report = failure("drawn.yaml");
    assert_contains(report, "start [1, 1] is not floor");
    assert_contains(report, "moved the drawing 1 right and 1 down");
    assert_contains(report, "is now [2, 2]");

    write_preset("pointy", "start: [2, 3]", rows);
    struct shell_result result = shell_run("hexcave generate drawn.yaml");
    assert_int_equal(result.status, 0);
    assert_contains(result.err, "moved the drawing 1 right and 2 down");
    assert_string_equal(query("drawn.yaml", ".layers[0].start | tostring"), "[2,3]");
}

static void a_text_map_opens_as_it_is(void **state)
{
    (void)state;
    shell_write("plain.txt", "#######\n#<..#.#\n#.#####\n#....>#\n#######\n");
    shell_ok("cp plain.txt plain.yaml; sed 's/$/ \\r/' plain.txt | iconv -t UTF-16 >windows;"
             "tr '\\n' '\\r' <plain.txt >mac; (echo; sed 's/^/\t/' plain.txt; echo) >indented");
    static const char *const names[] = {"plain.txt", "plain.yaml", "- <plain.txt",
                                        "windows",   "mac",        "indented"};
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(
            query(names[i],
                  "[.shape, (.layers[] | .tiles, .start, .exit)] | flatten | join(\" \")"),
            "square ####### #...#.# #.##### #.....# ####### 1 1 5 3");
    assert_string_equal(query("plain.txt --set grid.shape=flat", ".shape"), "flat");
    assert_string_equal(tiles_of("plain.txt --set grid.shape=flat"), tiles_of("plain.txt"));
    shell_ok("hexcave check plain.txt");
}

static void a_text_map_takes_a_legend(void **state)
{
    (void)state;
    shell_write("vault.txt", "xxxxx\nx@ $x\nx  .x\nxx>xx\nxxxxx\n");
    assert_contains(failure("vault.txt"), "vault.txt:1:1: layout: the glyph x");
    const char *source =
        "- <vault.txt --set 'legend={x: wall, \"@\": start, \" \": floor, $: gold}'";
    assert_string_equal(tiles_of(source), "#####/#...#/#...#/##.##/#####");
    const char *text = shell_ok("hexcave generate %s", source);
    assert_contains(text, "# < . ");
    assert_string_equal(shell_ok("hexcave generate %s -f map | hexcave generate -", source), text);
    assert_string_equal(shell_ok("hexcave generate %s -f preset | hexcave generate -", source),
                        text);
}

static void check_reopens(const char *arguments)
{
    const char *text = shell_ok("hexcave generate %s >made.txt && cat made.txt", arguments);
    assert_string_equal(shell_ok("hexcave generate - <made.txt"), text);
}

static void every_export_reopens_and_writes_the_same_text(void **state)
{
    (void)state;
    for (const struct builtin *preset = builtin_presets; preset->name; preset++) {
        for (int i = 0; i < COUNT_OF(shapes); i++) {
            const char *arguments =
                shell_format("%s --seed 7 --set grid.shape=%s", preset->name, shapes[i]);
            if (!strstr(shell_run("hexcave generate %s -f preset", arguments).err, "life.rule"))
                check_reopens(arguments); /* Some rules are for one kind of grid alone. */
        }
    }
}

static void small_and_unjoined_exports_reopen_too(void **state)
{
    (void)state;
    struct rng rng = {12};
    for (int i = 0; i < 45; i++) {
        check_reopens(shell_format(
            "caverns --seed %d --size %dx%d --set grid.shape=%s --set join.method=none --set "
            "layers=3 --set play.goal=treasure --set life.generations=0 --set life.fill=%d%%",
            i, 5 + rng_below(&rng, 4), 5 + rng_below(&rng, 4), shapes[i % 3], 25 * (i % 5)));
        assert_string_equal(query("made.txt", ".shape"), shapes[i % 3]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(drawings_give_their_own_tiles),
        SHELL_TEST(a_ring_never_changes_who_neighbours_whom),
        SHELL_TEST(a_glyph_without_a_meaning_is_named),
        SHELL_TEST(a_drawing_that_could_be_misread_is_refused),
        SHELL_TEST(a_tile_in_a_moved_drawing_is_explained),
        SHELL_TEST(a_text_map_opens_as_it_is),
        SHELL_TEST(a_text_map_takes_a_legend),
        SHELL_TEST(every_export_reopens_and_writes_the_same_text),
        SHELL_TEST(small_and_unjoined_exports_reopen_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
