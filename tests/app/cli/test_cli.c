/* The command line: statuses, streams, which setting wins, and that no failure loses a file. */
#include <signal.h>
#include <string.h>

#include "support/tmux.h"

/* Minutes of work, unless it is stopped. */
#define SLOW "--size 2000x2000 --set life.rule=B245/S3H --set life.generations=1000000"

static void check_refused(const char *arguments, int status, const char *message)
{
    struct shell_result result = shell_run("hexcave %s", arguments);
    assert_contains(result.err, message);
    assert_string_equal(result.out, "");
    assert_int_equal(result.status, status);
}

static const char *ask_json(const char *arguments, const char *question)
{
    return shell_ok("hexcave generate %s -f json | jq -cj '%s'", arguments, question);
}

static void every_command_has_help_and_a_version(void **state)
{
    (void)state;
    assert_string_equal(shell_ok("hexcave help"), shell_ok("hexcave --help"));
    assert_string_equal(shell_ok("hexcave --version"), "hexcave " PACKAGE_VERSION "\n");
    char *rest = shell_format("%s", shell_ok("hexcave --help | sed -n 's/^  \\([a-z]\\)/\\1/p'"));
    assert_contains(rest, "\ngenerate ");
    while (*rest) {
        char *line = strsep(&rest, "\n");
        const char *command = strsep(&line, " "), *help = shell_ok("hexcave %s --help", command);
        assert_contains(help, shell_format("Usage: hexcave %s ", command));
        assert_string_equal(shell_ok("hexcave help %s", command), help);
        assert_contains(shell_ok("hexcave %s --version", command), PACKAGE_VERSION);
    }
    assert_contains(shell_ok("hexcave --settings"), "\nlife.generations = 4\n");
    assert_contains(shell_ok("hexcave --formats"), "\ntmx     .tmx ");
}

static void wrong_usage_exits_with_2(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"genrate", "did you mean generate?"},
        {"--seed 3 survy", "did you mean survey?"},
        {"generate --sede 3", "did you mean --seed?"},
        {"generate --s 3", "could be any of --step --scale --smooth --seeds --seed --size --set"},
        {"generate --seed=1 -xo a", "unknown option -x"},
        {"generate --help=me", "--help takes no value"},
        {"generate -o", "-o needs a value"},
        {"generate -o ''", "needs a file name"},
        {"generate --seed ''", "--seed needs a value"},
        {"generate caverns descent", "one SOURCE"},
        {"generate -f jsno", "did you mean json?"},
        {"generate -o cave.obj", "no format ends in .obj; choose .txt, "},
        {"generate -o cave.json.gz", "no format ends in .gz"},
        {"generate --seeds 1..2 -o '{seed}.jpg'", "no format ends in .jpg"},
        {"generate --size 60", "WxH"},
        {"generate --size 60x40x3", "WxH"},
        {"generate --set life.fill", "KEY=VALUE"},
        {"generate --layer 0", "from 1 to 64"},
        {"generate --layer 1 -o cave.yaml", "every layer"},
        {"generate --scale 8", "means nothing to the text format"},
        {"generate -f tmx", "-o cave.tmx"},
        {"generate \"$(printf -- '--\\033[2J')\"", "unknown option --?[2J"},
        {"expedition --resume", "run `hexcave --resume`"},
        {"--color sometimes", "auto, never, always, 256 or true"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        check_refused(cases[i][0], 2, cases[i][1]);
    assert_string_equal(shell_ok("ls -A"), "");
}

static void failures_exit_with_1_and_write_nothing(void **state)
{
    (void)state;
    check_refused("generate missing.yaml -o out", 1, "missing.yaml");
    check_refused("generate --size 4x9999 -o out", 1, "grid.height");
    check_refused("generate --set life.fil=40% -o out", 1, "life.fill");
    check_refused("generate --layer 9 -o out", 1, "no layer 9");
    check_refused("generate -f tmx -o /dev/null", 1, "cannot go to a device");
    check_refused("generate -o nowhere/out", 1, "nowhere/out: cannot write");
    check_refused("generate --set layers.2.algorithm=life --set layers.2.life.fill=0%", 1,
                  "ayer 2");
    assert_string_equal(shell_ok("ls -A"), "");
}

static void options_go_anywhere(void **state)
{
    (void)state;
    const char *map = shell_ok("hexcave generate descent --seed 4 --size 20x9");
    assert_string_equal(shell_ok("hexcave generate --size=20X9 --seed=4 descent"), map);
    assert_string_equal(shell_ok("hexcave --seed 4 generate --size '20 x 9' -- descent"), map);
}

static void a_source_may_be_named_almost_like_a_command(void **state)
{
    (void)state;
    shell_ok("mkdir -p \"$XDG_CONFIG_HOME/hexcave/presets\" &&"
             "echo 'seed: 1' | tee checks > \"$XDG_CONFIG_HOME/hexcave/presets/surveys.yaml\"");
    assert_lacks(shell_run("hexcave checks").err, "did you mean");
    assert_lacks(shell_run("hexcave surveys").err, "did you mean");
}

static void later_settings_win(void **state)
{
    (void)state;
    static const char algorithms[] = "[.layers[].algorithm[]] | join(\" \")";
    shell_write("two.yaml", "seed: 9\nalgorithm: worms\nlayers: [{}, {algorithm: dla}]\n");
    assert_string_equal(ask_json("two.yaml", algorithms), "worms dla");
    assert_string_equal(ask_json("two.yaml --set algorithm=walk", algorithms), "walk walk");
    assert_string_equal(
        ask_json("two.yaml --set layers.1.algorithm=life --set algorithm=walk", algorithms),
        "life walk");
    assert_string_equal(ask_json("two.yaml --set algorithm=walk --set algorithm=life", algorithms),
                        "life life");
    assert_string_equal(ask_json("two.yaml --seed 'a: b'", ".seed"), "a: b");
    assert_string_equal(ask_json("two.yaml --size 20x9 --set grid.width=12", "[.width, .height]"),
                        "[12,9]");
    assert_string_equal(ask_json("two.yaml --set grid.width=12 --size 20x9", "[.width, .height]"),
                        "[20,9]");
    assert_string_equal(ask_json("two.yaml --size fit --set grid.width=12", "[.width, .height]"),
                        "[12,21]");
}

static void a_drawn_seed_is_told(void **state)
{
    (void)state;
    shell_ok("hexcave generate > first 2> told && hexcave generate > second 2> /dev/null &&"
             "! cmp -s first second &&"
             "hexcave generate --seed \"$(sed 's/.*seed //' told)\" 2> quiet | cmp - first");
    assert_string_equal(shell_read("quiet", NULL), "");
    assert_contains(shell_run("echo 'seed: 1' | hexcave generate - --set seed=").err, "seed ");
}

static void the_format_follows_the_name(void **state)
{
    (void)state;
    shell_ok(
        "for name in a.JSON b.csv c.yml d d.2 d.map; do hexcave generate --seed 1 -o $name; done;"
        "hexcave generate --seed 1 -o e.obj -f csv");
    assert_string_equal(shell_ok("for name in *; do head -c 1 $name; done"), "{Nf###N");
    assert_contains(shell_run("hexcave generate -f rle").err, "layer 1 of 3");
}

static void a_saved_map_is_remade_only_when_asked(void **state)
{
    (void)state;
    shell_ok("hexcave generate --seed 1 -o saved.yaml");
    struct shell_result same = shell_run("hexcave generate - < saved.yaml");
    assert_string_equal(same.out, shell_ok("hexcave generate --seed 1"));
    assert_string_equal(same.err, "");
    struct shell_result other = shell_run("hexcave generate saved.yaml --seed 2");
    assert_string_equal(other.out, shell_ok("hexcave generate --seed 2"));
    assert_contains(other.err, "made anew from its settings");
}

static void the_source_is_never_replaced(void **state)
{
    (void)state;
    shell_write("mine.yaml", "seed: 1 # dear to me\n");
    shell_ok("ln -s mine.yaml link.txt && cp mine.yaml other.yaml && cp mine.yaml other.yaml.bak");
    check_refused("generate mine.yaml -o ./mine.yaml", 1, "would replace the source");
    check_refused("generate mine.yaml -o link.txt", 1, "would replace the source");
    check_refused("generate - -o mine.yaml < mine.yaml", 1, "would replace the source");
    check_refused("generate other.yaml.bak -o other.yaml", 1, "would replace the source");
    assert_string_equal(shell_ok("sort -u ./*"), "seed: 1 # dear to me\n");
}

static void a_failed_write_is_an_error(void **state)
{
    (void)state;
    static const char *const formats[] = {"text", "map", "preset", "json", "csv", "rle"};
    for (int i = 0; i < COUNT_OF(formats); i++)
        check_refused(shell_format("generate -f %s > /dev/full", formats[i]), 1,
                      "standard output: cannot write: No space left");
    check_refused("--help > /dev/full", 1, "No space left");
}

static void a_reader_that_leaves_early_ends_a_command_in_silence(void **state)
{
    (void)state;
    static const char *const commands[] = {"generate --seed 1 --size 300x300 -f csv",
                                           "survey --seeds 1..99999999 --size 9x9 --layer 1"};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        shell_ok("{ hexcave %s 2> said; echo $? >> said; } | head -n 1", commands[i]);
        assert_string_equal(shell_read("said", NULL), shell_format("%d\n", 128 + SIGPIPE));
    }
}

static void a_seed_stays_one_harmless_name(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"..", "{seed}/x.txt", "./in/__/x.txt"},
        {".", ".{seed}", "./in/._"},
        {"../up", "{seed}", "./in/_.-up"},
        {"/etc", "{seed}", "./in/_etc"},
        {"-", "{seed}", "./in/_"},
        {"-rf", "{seed}.txt", "./in/_rf.txt"},
        {"a\nb\033", "{seed}", "./in/a-b-"},
        {"-1.5", "s{seed}.txt", "./in/s-1.5.txt"},
        {"caf\xC3\xA9 {layer}", "{seed}", "./in/caf\xC3\xA9 {layer}"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(
            shell_ok(
                "mkdir -p in/__ && cd in && hexcave generate --size 9x9 --set layers=1 "
                "--set life.fill=90%% --seed='%s' -o '%s' && cd .. && find . -type f && rm -r in",
                cases[i][0], cases[i][1]),
            shell_format("%s\n", cases[i][2]));
}

static void a_replaced_file_keeps_its_owner(void **state)
{
    (void)state;
    if (shell_run("echo old > a.txt && chmod 640 a.txt && chown 12:34 a.txt").status != 0)
        skip(); /* only root may give a file away */
    assert_string_equal(
        shell_ok("hexcave generate --seed 1 -o a.txt && stat -c '%%u:%%g %%a' a.txt"),
        "12:34 640\n");
}

static void a_failed_write_leaves_the_old_files(void **state)
{
    (void)state;
    static const char *const names[] = {"a.txt", "a.yaml", "a.json", "a.tmx", "a.png", "a.rle"};
    shell_ok("for name in a.txt a.yaml a.json a.tmx a-tiles.png a.png a.rle; do echo old > $name;"
             "done");
    for (int i = 0; i < COUNT_OF(names); i++) {
        struct shell_result result =
            shell_run("ulimit -f 16; hexcave generate --size 200x200 -o %s", names[i]);
        assert_int_equal(result.status, 1);
        assert_contains(result.err, names[i][2] == 'j' ? "a.json: cannot write: File too" : "");
    }
    assert_string_equal(shell_ok("ls -A | wc -l | tr -d ' '; sort -u ./*"), "7\nold\n");
}

static void slow_work_shows_progress_and_can_be_interrupted(void **state)
{
    (void)state;
    struct tmux *tmux = tmux_start(80, 24, "exec hexcave generate " SLOW " -o out.txt");
    tmux_wait(tmux, "% [");
    tmux_keys(tmux, "C-c");
    assert_int_equal(tmux_wait_exit(tmux), 128 + SIGINT);
    assert_lacks(tmux_screen(tmux), "% [");
    assert_string_equal(shell_ok("ls -A"), "");
}

static void a_signal_while_writing_leaves_no_file(void **state)
{
    (void)state;
    struct shell_result result =
        shell_run("hexcave generate --size 250x250 --scale 120 --layer 1 -o out.png & "
                  "until ls -A | grep -q . || ! kill -0 $!; do :; done; kill $!; wait $!");
#ifdef HAVE_LIBPNG
    assert_int_equal(result.status, 128 + SIGTERM);
#endif
    assert_string_equal(result.out, "");
    assert_string_equal(shell_ok("ls -A"), "");
}

static void a_terminal_gives_its_size_and_gets_no_picture(void **state)
{
    (void)state;
    struct tmux *tmux =
        tmux_start(101, 30,
                   "hexcave generate --size fit -f json | jq -c '[.width, .height]';"
                   "hexcave generate -f png");
    assert_int_equal(tmux_wait_exit(tmux), 2);
    tmux_wait(tmux, "[50,27]");
    tmux_wait(tmux, "a terminal cannot show png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(every_command_has_help_and_a_version),
        SHELL_TEST(wrong_usage_exits_with_2),
        SHELL_TEST(failures_exit_with_1_and_write_nothing),
        SHELL_TEST(options_go_anywhere),
        SHELL_TEST(a_source_may_be_named_almost_like_a_command),
        SHELL_TEST(later_settings_win),
        SHELL_TEST(a_drawn_seed_is_told),
        SHELL_TEST(the_format_follows_the_name),
        SHELL_TEST(a_saved_map_is_remade_only_when_asked),
        SHELL_TEST(the_source_is_never_replaced),
        SHELL_TEST(a_failed_write_is_an_error),
        SHELL_TEST(a_reader_that_leaves_early_ends_a_command_in_silence),
        SHELL_TEST(a_seed_stays_one_harmless_name),
        SHELL_TEST(a_replaced_file_keeps_its_owner),
        SHELL_TEST(a_failed_write_leaves_the_old_files),
        SHELL_TEST(slow_work_shows_progress_and_can_be_interrupted),
        SHELL_TEST(a_signal_while_writing_leaves_no_file),
        SHELL_TEST(a_terminal_gives_its_size_and_gets_no_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
