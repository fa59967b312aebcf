/* What writing a file does to whatever had its name before. */
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "support/pty.h"
#include "system/file.h"

#define GENERATE "hexcave generate --size 30x20"

static void every_name_for_a_descriptor_appends(void **state)
{
    (void)state;
    static const char *const ways[] = {
        "-o /dev/stdout >> log", "-o /dev/stderr 2>> log",    "-o /dev/fd/7 7>> log",
        "-o alias >> log",       "-o /proc/self/fd/1 >> log",
    };
    const char *map = shell_ok(GENERATE " --seed 1");
    shell_ok("ln -s /dev/stdout alias");
    for (int i = 0; i < (file_exists("/proc/self/fd") ? COUNT_OF(ways) : COUNT_OF(ways) - 1); i++) {
        shell_write("log", "before\n");
        shell_ok(GENERATE " --seed 1 %s", ways[i]);
        assert_string_equal(shell_read("log", NULL), shell_format("before\n%s", map));
    }
    shell_ok("{ echo before; " GENERATE " --seed 1 -o /dev/stdout; echo after; } > log");
    assert_string_equal(shell_read("log", NULL), shell_format("before\n%safter\n", map));
    assert_int_equal(shell_run(GENERATE " -o /dev/stdin < log").status, 1);
    assert_string_equal(shell_ok("ls -A"), "alias\nlog\n");
}

static void a_link_is_followed_even_if_it_dangles(void **state)
{
    (void)state;
    shell_ok("mkdir deep && ln -s deep/second first && ln -s ../made.txt deep/second &&"
             "ln -s loop loop && " GENERATE
             " --seed 1 -o first && test -L first -a -L deep/second");
    assert_string_equal(shell_read("made.txt", NULL), shell_ok(GENERATE " --seed 1"));
    assert_contains(shell_run(GENERATE " -o loop").err, "loop: cannot write");
    shell_ok("test -L loop");
}

static void a_hand_made_file_is_kept_and_the_copy_is_named(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"mine.yaml", "mine.yaml"},
        {"typed.txt", "typed.txt"},
        {"notes", "notes"},
#ifdef HAVE_LIBPNG
        {"x.tmx", "x-tiles.png"},
#endif
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *backup = shell_format("%s.bak", cases[i][1]);
        shell_write(cases[i][1], "broken: [ # but dear to me\n");
        shell_ok("chmod 600 %s", cases[i][1]);
        assert_contains(shell_run(GENERATE " -o %s", cases[i][0]).err, backup);
        assert_string_equal(shell_read(backup, NULL), "broken: [ # but dear to me\n");
        assert_string_not_equal(shell_ok("find %s -perm 600", backup), "");
    }
}

static void a_drawn_map_is_kept_by_generate_and_by_the_explorer(void **state)
{
    (void)state;
    struct pty *pty = pty_start(80, 24, "exec hexcave caverns --seed 7");
    pty_wait(pty, "quit");
    pty_send(pty, "Ji\rSm\rmap\r");
    shell_wait("cp map.yaml first");
    pty_send(pty, "l\rSm\rmap\ry\f");
    pty_wait(pty, "map.yaml.bak");
    shell_ok("cp map.yaml second && hexcave generate map.yaml -o copy.yaml && cp copy.yaml third "
             "&&" GENERATE " -o map.yaml && " GENERATE " -o copy.yaml &&"
             "cmp first map.yaml.orig && cmp second map.yaml.bak && cmp third copy.yaml.bak");
}

static void no_version_is_lost_to_a_later_save(void **state)
{
    (void)state;
    shell_ok("for n in 1 2 3 4; do " GENERATE " -o a.json && echo $n >> a.json; done;" GENERATE
             " -o a.json");
    assert_string_equal(shell_ok("for end in orig bak.1 bak.2 bak; do tail -n 1 a.json.$end; done"),
                        "1\n2\n3\n4\n");
    shell_ok(GENERATE " -f preset -o p.yaml && cp p.yaml first && " GENERATE
                      " -f preset -o p.yaml && cmp first p.yaml.bak");
}

static bool has_extended_attributes(void)
{
    int probe = open(shell_scratch_path(), O_RDWR | O_CREAT, 0600);
    fingerprint_record(probe, 1);
    bool has = fingerprint_recorded(probe) == 1;
    close(probe);
    return has;
}

static void regenerating_leaves_no_copies(void **state)
{
    (void)state;
    shell_ok(GENERATE " --seed 1 > a.txt && " GENERATE " --seed 1 -o a.txt && touch a.csv");
    assert_string_equal(shell_ok("ls -A"), "a.csv\na.txt\n");
    if (!has_extended_attributes())
        skip();
    struct shell_result result =
        shell_run("for n in 1 2 3; do for end in csv txt yaml; do " GENERATE
                  " --seed $n -o a.$end; done; done");
    assert_string_equal(result.err, "");
    assert_string_equal(shell_ok("ls -A"), "a.csv\na.txt\na.yaml\n");

    /* An edit in place that keeps the size and the date is noticed too. */
    shell_ok("touch -r a.txt a.csv && printf . | dd of=a.txt conv=notrunc &&"
             "touch -r a.csv a.txt && " GENERATE " -o a.txt");
    assert_int_equal(shell_read("a.txt.bak", NULL)[0], '.');
}

static void the_next_write_clears_what_a_killed_one_left(void **state)
{
    (void)state;
    struct error error = {0};
    struct file file;
    assert_true(file_begin(&file, "a.txt", &error));
    const char *temporary = shell_format("%s", file.temporary);
    shell_ok(GENERATE " -o a.txt && test -e %s", temporary);

    flock(fileno(file.stream), LOCK_UN); /* That is all that a kill changes. */
    shell_ok(GENERATE " --seed 1 > a.txt && " GENERATE " --seed 1 -o a.txt");
    assert_string_equal(shell_ok("ls -A"), "a.txt\n");
    file_abandon(&file);
}

static void a_survey_does_not_replace_its_standard_input(void **state)
{
    (void)state;
    shell_write("p.yaml", "layers: 1\n");
    assert_contains(shell_run("hexcave survey - --seeds 1 -o p.yaml <p.yaml").err,
                    "would replace the source");
    assert_string_equal(shell_read("p.yaml", NULL), "layers: 1\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(every_name_for_a_descriptor_appends),
        SHELL_TEST(a_link_is_followed_even_if_it_dangles),
        SHELL_TEST(a_hand_made_file_is_kept_and_the_copy_is_named),
        SHELL_TEST(a_drawn_map_is_kept_by_generate_and_by_the_explorer),
        SHELL_TEST(no_version_is_lost_to_a_later_save),
        SHELL_TEST(regenerating_leaves_no_copies),
        SHELL_TEST(the_next_write_clears_what_a_killed_one_left),
        SHELL_TEST(a_survey_does_not_replace_its_standard_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
