/* Finding and listing what can be opened, mostly through the real binary. */
#include <stdlib.h>
#include <string.h>

#include "files/save.h"
#include "files/source.h"
#include "support/tmux.h"
#include "system/file.h"

static const char *failure(const char *line)
{
    struct shell_result result = shell_run("%s", line);
    assert_int_equal(result.status, 1);
    assert_string_equal(result.out, "");
    return result.err;
}

static void write_personal(const char *file, const char *text)
{
    shell_write(shell_format("%s/hexcave/presets/%s", getenv("XDG_CONFIG_HOME"), file), text);
}

static void every_way_to_name_a_preset_gives_one_map(void **state)
{
    (void)state;
    const char *map = shell_ok("hexcave generate caverns --seed 3");
    const char *text = shell_ok("hexcave presets caverns");
    assert_string_equal(
        text, shell_read(shell_format("%s/presets/caverns.yaml", getenv("HEXCAVE_SOURCE")), NULL));
    shell_write("grotte é.yaml", text);
    write_personal("my-cave.yml", text);
    shell_ok("sed 's/$/\\r/' grotte* | iconv -f UTF-8 -t UTF-16 >windows");

    static const char *const names[] = {"CAVERNS", "'grotte é.yaml'", "My_Cave", "windows",
                                        "- <windows"};
    for (int i = 0; i < COUNT_OF(names); i++)
        assert_string_equal(shell_ok("hexcave generate --seed 3 %s", names[i]), map);
    assert_string_equal(shell_ok("hexcave generate --seed 3 -f preset | hexcave generate -"), map);
    assert_string_equal(shell_ok("hexcave generate --seed 3 -f map | hexcave generate -"), map);
}

static void a_personal_preset_comes_first(void **state)
{
    (void)state;
    write_personal("caverns.yaml", "about: Mine\n");
    write_personal("odd\033[2J.yaml", "about: \"two\\nlines\\e[2J\"\n");
    assert_string_equal(shell_ok("hexcave presets caverns"), "about: Mine\n");
    assert_string_equal(shell_ok("hexcave presets | grep '^caverns ' | tr -s ' '"),
                        "caverns (personal) Mine [levels]\n");
    const char *list = shell_ok("hexcave presets");
    assert_contains(list, "\ndescent ");
    assert_contains(list, "two lines");
    assert_lacks(list, "\033");
}

static void an_unknown_name_gets_the_nearest(void **state)
{
    (void)state;
    shell_write("mine.yaml", "seed: 1\n");
    shell_write("study.yaml", "maps: [{source: caverns}]\n");
    assert_contains(failure("hexcave generate cavrens"), "did you mean caverns?");
    assert_contains(failure("hexcave presets mine"), "did you mean mine.yaml?");
    assert_contains(failure("hexcave generate zzzzzz"), "hexcave presets");
    assert_contains(failure("hexcave generate no/such.yaml"), "no/such.yaml: cannot open");
    assert_contains(failure("hexcave generate ."), "directory");
    assert_contains(failure("hexcave generate study.yaml"), "hexcave playtest");
}

static void check_goes_through_every_file(void **state)
{
    (void)state;
    shell_write("empty.yaml", "");
    shell_write("good.rle", "x = 3, y = 1\n3o!\n");
    shell_ok("hexcave generate -o map.yaml && head -n 70 map.yaml >cut.yaml");
    shell_ok("hexcave check empty.yaml good.rle map.yaml \"$HEXCAVE_SOURCE\"/presets/*.yaml");

    shell_write("bad.yaml", "sede: 1\nstart: [90, 9]\n");
    shell_write("bad.rle", "x = 3, y = 1, rule = WireWorld\n3o!\n");
    shell_write("study.yaml", "maps: [{source: caverns, seed: 1}]\nordre: fixed\n");
    const char *report = failure("hexcave check bad.yaml cut.yaml bad.rle study.yaml map.yaml");
    assert_contains(report,
                    "bad.yaml:1:1: unknown key \"sede\"; did you mean seed?\nbad.yaml:2:8: ");
    assert_contains(report, "cut.yaml:70:");
    assert_contains(report, "WireWorld");
    assert_contains(report, "study.yaml:2:1: unknown key \"ordre\"; did you mean order?");
    assert_int_equal(shell_run("hexcave check").status, 2);
}

static void input_past_a_limit_is_refused_within_a_cap(void **state)
{
    (void)state;
    const char *cap = shell_cap(200, 5);
    static const char *const cases[][2] = {
        {"truncate -s 65M t; hexcave check t", "limit of 64 MiB"},
        {"echo 'format: hexcave-map/1' >t; truncate -s 2G t; hexcave check t", "limit of 2000 MiB"},
        {"yes '# more' | hexcave check -", "limit of 64 MiB"},
        {"yes '[' | head -n 1000000 | hexcave check -", "nested deeper"},
        {"yes -- '- 1' | head -n 5000000 | hexcave check -", "keys and values"},
        {"echo '{layers: 64, grid: {width: 4096, height: 4096}}' | hexcave check -", "tiles"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(failure(shell_format("%s %s", cap, cases[i][0])), cases[i][1]);
}

static void a_large_saved_map_opens_through_a_pipe(void **state)
{
    (void)state;
    const char *map = shell_ok("hexcave generate --seed 3 -o map.yaml; hexcave generate map.yaml");
    assert_string_equal(shell_ok("(cat map.yaml; yes \"# $(printf %%0999d 0)\" | head -n 68000) |"
                                 "hexcave generate -"),
                        map);
}

static void a_file_is_known_by_its_contents_and_then_its_name(void **state)
{
    (void)state;
    static const struct {
        const char *path, *text;
        enum source_kind kind;
    } cases[] = {
        {"a.txt", "", SOURCE_FOREIGN},
        {"a.txt", "# Mine\nsede: 1\n", SOURCE_PRESET},
        {"a.txt", "{}", SOURCE_PRESET},
        {"a.rle", "seed: 1\n", SOURCE_PRESET},
        {"", "#!/usr/bin/env hexcave\nseed: 1\n", SOURCE_PRESET},
        {"", "# Nothing yet...\n#\n", SOURCE_PRESET},
        {"", "#seed: 1\n#layers: 2\n", SOURCE_PRESET},
        {"", "##########\n#        #\n# A cave #\n#        #\n##########\n", SOURCE_PRESET},
        {"", "# layout: |\n#   #####\n#   #<.>#\n#   #####\n", SOURCE_PRESET},
        {"", "# 洞窟の設定\n# まだです\n# あとで書く\n", SOURCE_PRESET},
        {"a.yaml", "#TODO\n", SOURCE_PRESET},
        {"", "format: hexcave-map/1\nsettings: {na", SOURCE_MAP},
        {"", "\xEF\xBB\xBF# Kept\n{\"format\": \"hexcave-map/1\"}", SOURCE_MAP},
        {"", "title: x\nmaps: [{source: caverns}]\n", SOURCE_STUDY},
        {"a.yaml", "#####\n#<.>#\n#####\n", SOURCE_TEXT_MAP},
        {"", "# Level one\n#####\n#<.>#\n#####\n", SOURCE_TEXT_MAP},
        {"", "# # #\n # # #\n# # #\n", SOURCE_TEXT_MAP},
        {"", "#####\n#   #\n#####\n", SOURCE_TEXT_MAP},
        {"", "xxxxx\nx@..x\nxxxxx\n", SOURCE_TEXT_MAP},
        {"", "-----\n|...|\n-----\n", SOURCE_TEXT_MAP},
        {"a.txt", "WWW\nWfW\nWWW\n", SOURCE_TEXT_MAP},
        {"a.yaml", "#C note: this\nx = 1, y = 1\no!", SOURCE_PATTERN},
        {"a.cells.gz", "", SOURCE_PATTERN},
        {"a.rle", "#MCell 4.20\n#GAME Life\n#L 3A\n", SOURCE_PATTERN},
        {"", "#GAME Life\n#L 3A\n", SOURCE_FOREIGN},
        {"a.yaml", "\x89PNG\r\n", SOURCE_FOREIGN},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        if (kind_of(cases[i].path, cases[i].text, strlen(cases[i].text), NULL) != cases[i].kind)
            fail_msg("the wrong kind for \"%s\" in %s", cases[i].text, cases[i].path);
}

static void another_programs_file_is_refused_by_name(void **state)
{
    (void)state;
    shell_write("wires.rule", "@RULE Wires\r\n@TABLE\r\n");
    shell_ok("hexcave generate -o cave.csv");
    assert_contains(failure("hexcave generate wires.rule"),
                    "wires.rule: cannot be opened: it is a Golly rule");
    assert_contains(failure("hexcave check - <wires.rule"), "a Golly rule table");
    assert_contains(failure("hexcave check cave.csv"), "a CSV export");

    struct tmux *tmux = tmux_start(80, 24, "hexcave wires.rule");
    tmux_wait(tmux, "a Golly rule table");

    shell_write("later.yaml", "# Nothing yet.\n# seed: 4\n");
    assert_string_equal(shell_ok("hexcave generate later.yaml --seed 2"),
                        shell_ok("hexcave generate - --seed 2"));
}

static struct source open_caverns(void)
{
    struct source source;
    struct error error = {0};
    assert_true(source_load(&source, "caverns", &error));
    config_set_seed(&source.config, PRIORITY_COMMAND, 5);
    assert_true(game_start(&source.game, &source.config, &(struct build_context){0}, &error));
    return source;
}

static const char *autosave(const struct game *game)
{
    struct error error = {0};
    struct autosave file = {0};
    assert_true(autosave_write(&file, game, EFFORT_PLAYED, (struct timespec){0}, &error));
    return shell_defer(free, autosave_path(&file));
}

static void the_catalogue_lists_only_what_is_ours(void **state)
{
    (void)state;
    shell_write("compose.yaml", "name: shop\nservices: {web: {image: x}}\n");
    shell_write("broken.yaml", "a: [\n");
    shell_write("cave.yml", "about: A cave\nlife: {fil: 4}\n");
    shell_write("glider.rle", "x = 3, y = 1\n3o!\n");
    shell_write("notes.txt", "Buy rope.\nAnd a lamp.\nAnd bread.\n");
    shell_write("room.txt", "#####\n#<.>#\n#####\n");
    write_personal("broken.yaml", "a: [\n");
    shell_ok(
        "mkfifo pipe.yaml; mkdir folder.yaml; hexcave generate --set about=Vast --size 300x300 "
        "-o vast.yaml; truncate -s 1G vast.yaml");
    struct source source = open_caverns();
    const char *saved = autosave(&source.game);
    source_free(&source);

    struct preset_list catalogue = preset_list_make(ORIGIN_AUTOSAVE);
    const char *lines = "";
    size_t last = catalogue.listings.count - 1;
    for (size_t i = 0; i < last; i++) {
        const struct listing *listing = &catalogue.listings.items[i];
        if (listing->origin != ORIGIN_BUILT_IN)
            lines = shell_format("%s%s|%s|%d|%s\n", lines, listing->name,
                                 origin_names[listing->origin], listing->kind, listing->about);
    }
    assert_string_equal(lines, "broken|personal|0|\ncave.yml|this folder|0|A cave\n"
                               "glider.rle|this folder|2|a Golly pattern\n"
                               "room.txt|this folder|3|a text map\n"
                               "vast.yaml|this folder|1|Vast\n");
    assert_string_equal(catalogue.listings.items[last].source, saved);
    assert_contains(catalogue.listings.items[last].about, "seed 5");
    preset_list_free(&catalogue);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(every_way_to_name_a_preset_gives_one_map),
        SHELL_TEST(a_personal_preset_comes_first),
        SHELL_TEST(an_unknown_name_gets_the_nearest),
        SHELL_TEST(check_goes_through_every_file),
        SHELL_TEST(input_past_a_limit_is_refused_within_a_cap),
        SHELL_TEST(a_large_saved_map_opens_through_a_pipe),
        SHELL_TEST(a_file_is_known_by_its_contents_and_then_its_name),
        SHELL_TEST(another_programs_file_is_refused_by_name),
        SHELL_TEST(the_catalogue_lists_only_what_is_ours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
