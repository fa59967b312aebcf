/*
 * The real binary on links that are slow, stall or drop, under signals and short of memory. Given
 * an argument, this program is instead an app that logs its ticks.
 */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/pty.h"
#include "support/sshd.h"
#include "support/tmux.h"
#include "system/clock.h"
#include "term/term.h"

#define CAVE "hexcave caverns --seed 7 --size 39x21 --set life.generations=0"
#define RESTLESS_CAVE CAVE " --set life.rule=B13/S024 --set join.method=none"
#define SLOW_CAVE "hexcave --size 4096x4096 --set algorithm=dla --set dla.fill=90%"

static char *this_program;

static struct pty *start(const char *line)
{
    struct pty *pty = pty_start(80, 24, "%s", line);
    pty_wait(pty, "gen 0");
    return pty;
}

/* Sends keys, and waits until a full repaint shows `text`. */
static void press_and_see(struct pty *pty, const char *keys, const char *text)
{
    pty_forget(pty);
    pty_send(pty, shell_format("%s\f", keys));
    pty_wait(pty, text);
}

static void expect_resumed(const char *text)
{
    struct pty *pty = pty_start(80, 24, "exec hexcave --resume");
    pty_wait(pty, text);
    pty_wait(pty, "seed 7");
}

static void expect_terminal_restored(struct pty *pty)
{
    static const char *const undone[] = {"\033[?1049l", "\033[?25h", "\033[?2004l", "\033[?1000l",
                                         "\033[?1006l"};
    for (int i = 0; i < COUNT_OF(undone); i++)
        assert_contains(pty->output, undone[i]);
    assert_true(pty_modes_restored(pty));
}

static void every_way_out_restores_the_terminal_and_keeps_the_work(void **state)
{
    (void)state;
    static const struct {
        const char *keys;
        int signal;
    } ways[] = {{"q", 0}, {"\003", 0}, {"\034", 0}, {"", SIGTERM}, {"", SIGQUIT}, {"", SIGHUP}};
    for (int i = 0; i < COUNT_OF(ways); i++) {
        const char *reached = shell_format("gen %d", i + 1);
        struct pty *pty = start("exec " CAVE);
        assert_false(pty_modes_restored(pty));
        press_and_see(pty, shell_format("%.*s", i + 1, "gggggg"), reached);
        pty_send(pty, ways[i].keys);
        if (ways[i].signal)
            pty_signal(pty, ways[i].signal);
        pty_wait_exit(pty);
        expect_terminal_restored(pty);
        expect_resumed(reached);
    }
}

static void a_dropped_link_ends_any_prompt_and_keeps_the_work(void **state)
{
    (void)state;
    /* Where the shell that leads the session ignores SIGHUP, none reaches the program. */
    static const char *const lines[] = {"exec " CAVE, "trap '' HUP; " CAVE "; exit"};
    static const char prompts[] = "?eoSicCF";
    for (int i = 0; prompts[i]; i++) {
        shell_ok("rm -rf \"$XDG_STATE_HOME/hexcave\"");
        struct pty *pty = start(lines[i % 2]);
        press_and_see(pty, "ggg", "gen 3");
        press_and_see(pty, (char[]){prompts[i], 0}, "\033[2J");
        pty_hang_up(pty);
        pty_wait_exit(pty);
        expect_resumed("gen 3");
    }
}

static void slow_work_yields_to_keys_signals_and_dropped_links(void **state)
{
    (void)state;
    for (const char *key = "\033q\003-"; *key; key++) {
        struct pty *pty = pty_start(80, 24, "trap '' HUP; trap : INT; %s; exit", SLOW_CAVE);
        pty_wait(pty, "Esc cancels");
        if (*key == '-')
            pty_hang_up(pty);
        else
            pty_send(pty, (char[]){*key, 0});
        pty_wait_exit(pty);
        if (*key != '-')
            expect_terminal_restored(pty);
    }
}

static struct pty *start_as_a_job(void)
{
    struct pty *pty = pty_start(80, 24, "PS1='ready> ' exec sh -i");
    pty_wait(pty, "ready> ");
    pty_send(pty, CAVE "\n");
    pty_wait(pty, "gen 0");
    press_and_see(pty, "g\033[C", "gen 1");
    pty_forget(pty);
    pty_send(pty, "\032");
    pty_wait(pty, "ready> ");
    return pty;
}

static void suspending_gives_the_terminal_back_until_fg(void **state)
{
    (void)state;
    struct pty *pty = start_as_a_job();
    expect_terminal_restored(pty);
    pty_resize(pty, 90, 30);
    pty_forget(pty);
    pty_send(pty, "fg\n");
    pty_wait(pty, "gen 1");
    pty_wait(pty, "\033[?2004h");
    pty_wait(pty, "\033[1;30r");
    press_and_see(pty, "\033[Ag", "gen 2"); /* as Esc, [ and A it would start a new automaton */
    pty_send(pty, "q");
    pty_wait(pty, "ready> ");
    expect_terminal_restored(pty);
}

static void a_suspended_job_can_be_ended(void **state)
{
    (void)state;
    struct pty *pty = start_as_a_job();
    pty_send(pty, "jobs -p >pid; bg; kill $(cat pid); bg\n");
    shell_wait("ls \"$XDG_STATE_HOME\"/hexcave/*.yaml");
    pty_wait_quiet(pty, 50);
    assert_lacks(strstr(pty->output, "ready> "), "\033[?1049h");
    expect_resumed("gen 1");
}

static void waiting_keys_share_a_frame(void **state)
{
    (void)state;
    struct pty *pty = start("exec " RESTLESS_CAVE);
    pty_wait_quiet(pty, 50);
    size_t frame = pty->size;
    char keys[101] = "";
    press_and_see(pty, memset(keys, 'g', 100), "gen 100");
    assert_in_range(pty->size, 0, 20 * frame);
}

/* The link takes any amount, as SSH does, but the terminal has not got as far as the last query. */
static void frames_are_dropped_while_the_terminal_is_behind(void **state)
{
    (void)state;
    struct pty *pty = start("exec " RESTLESS_CAVE);
    pty_wait_quiet(pty, 50);
    pty_forget(pty);
    pty->silent = true;
    pty_send(pty, "p++++");
    for (int i = 0; i < 3; i++) {
        pty_wait(pty, PTY_QUERY);
        pty_forget(pty);
        pty_send(pty, PTY_ANSWER);
    }
    pty_wait(pty, PTY_QUERY);
    pty_wait_quiet(pty, 400);
    assert_in_range(pty->size, 0, 32000);

    pty_send(pty, "q" PTY_ANSWER);
    assert_int_equal(pty_wait_exit(pty), 0);
    expect_terminal_restored(pty);
}

/*
 * A slow link with SSH's deep buffers: the program's writes never wait, and the terminal has not
 * got to the end of the first frame while the key is held. What is sent meanwhile is what it would
 * still have to show after the key is let go.
 */
static void a_key_held_from_launch_builds_no_backlog(void **state)
{
    (void)state;
    enum { THREE_SECONDS_AT_56_KBIT = 3 * 7000 };
    struct pty *pty = pty_start(80, 24, "exec hexcave caverns --seed 7 --size 39x21");
    pty->silent = true;
    pty_wait(pty, PTY_QUERY);
    assert_in_range(strstr(pty->output, PTY_QUERY) - pty->output, 0, 500);
    pty_send(pty, PTY_ANSWER);
    for (int i = 0; i < 30; i++) {
        pty_send(pty, "r");
        pty_wait_quiet(pty, 30);
    }
    assert_in_range(pty->size, 1, THREE_SECONDS_AT_56_KBIT);

    pty_forget(pty);
    pty_send(pty, PTY_ANSWER);
    pty_wait(pty, PTY_QUERY);
    assert_in_range(pty->size, 1000, THREE_SECONDS_AT_56_KBIT);
}

static bool take_any_event(void *self, struct event event)
{
    (void)self, (void)event;
    return true;
}

static int64_t log_tick(void *self, int64_t now, bool *changed)
{
    fputs("tick\n", self);
    fflush(self);
    *changed = true;
    return now + 10;
}

static void draw_noise(void *self, const struct canvas *canvas)
{
    colour shade = (colour)ftell(self);
    for (int y = 0; y < canvas->height; y++)
        for (int x = 0; x < canvas->width; x++, shade = shade * 69069 + 1)
            canvas_put(canvas, x, y, 'x', (struct style){.paper = shade >> 8});
}

static int run_ticking_app(const char *log_path)
{
    struct error error = {0};
    struct term *term = term_open((struct term_options){0}, &error);
    FILE *log = term ? fopen(log_path, "w") : NULL;
    if (!log)
        return EXIT_FAILURE;
    term_run(term, &(struct app){log, take_any_event, log_tick, .draw = draw_noise});
    term_close(term);
    return fclose(log);
}

/* The first frame alone is many times what a pty holds, and nothing reads it. */
static struct pty *start_frozen(void)
{
    struct pty *pty = pty_start(300, 100, "exec '%s' ticks", this_program);
    shell_wait("test \"$(wc -l <ticks)\" -gt 50");
    return pty;
}

static void a_frozen_link_stops_no_tick_and_thaws_whole(void **state)
{
    (void)state;
    struct pty *pty = start_frozen();
    pty_send(pty, "\003");
    assert_int_equal(pty_wait_exit(pty), 0);
    assert_true(pty->size > 200000);
    expect_terminal_restored(pty);
}

static void a_frozen_link_does_not_hold_up_a_signal(void **state)
{
    (void)state;
    struct pty *pty = start_frozen();
    pty_signal(pty, SIGTERM);
    for (int64_t began = clock_ms(); !(pty->ended = shell_reap(pty->pid, &pty->status));)
        assert_true(shell_keep_waiting(began));
    assert_int_equal(pty->status, 0);
    assert_true(pty_modes_restored(pty));
}

static void running_out_of_memory_restores_the_terminal(void **state)
{
    (void)state;
#ifdef __SANITIZE_ADDRESS__
    skip(); /* the sanitizer cannot start under a limit on address space */
#endif
    struct pty *pty = pty_start(80, 24, "ulimit -v 50000; exec %s", SLOW_CAVE);
    assert_int_equal(pty_wait_exit(pty), 1);
    expect_terminal_restored(pty);
    assert_contains(strstr(pty->output, "\033[?1049l"), "hexcave: out of memory\r\n");
}

static void an_idle_screen_is_silent_and_asleep(void **state)
{
    (void)state;
    struct pty *pty = start("exec " CAVE);
    pty_wait_quiet(pty, 200);
    const char *wake_ups = shell_format("grep -s ^voluntary /proc/%d/status", (int)pty->pid);
    shell_wait("grep -q 'S (sleeping)' /proc/%d/status || test ! -d /proc/self", (int)pty->pid);
    const char *before = shell_run("%s", wake_ups).out;
    assert_int_equal(pty_read(pty, 1, 500), 0);
    assert_string_equal(shell_run("%s", wake_ups).out, before);
}

static void work_survives_a_real_ssh_link_being_cut(void **state)
{
    (void)state;
    const char *ssh = sshd_start(NULL);
    struct pty *pty = start(shell_format("exec env TERM=xterm-new %s " CAVE, ssh));
    press_and_see(pty, "gg\033[Cg", "gen 3");
    pty_signal(pty, SIGKILL);
    shell_wait("ls \"$XDG_STATE_HOME\"/hexcave/*.yaml");

    struct tmux *tmux = tmux_start(80, 24, "%s hexcave --resume", ssh);
    tmux_wait(tmux, "gen 3");
    tmux_keys(tmux, "g");
    tmux_wait(tmux, "gen 4");
    tmux_keys(tmux, "q");
    assert_int_equal(tmux_wait_exit(tmux), 0);
    assert_lacks(tmux_screen(tmux), "[0n");
}

int main(int argc, char **argv)
{
    if (argc > 1)
        return run_ticking_app(argv[1]);
    this_program = realpath(argv[0], NULL);
    const struct CMUnitTest tests[] = {
        SHELL_TEST(every_way_out_restores_the_terminal_and_keeps_the_work),
        SHELL_TEST(a_dropped_link_ends_any_prompt_and_keeps_the_work),
        SHELL_TEST(slow_work_yields_to_keys_signals_and_dropped_links),
        SHELL_TEST(suspending_gives_the_terminal_back_until_fg),
        SHELL_TEST(a_suspended_job_can_be_ended),
        SHELL_TEST(waiting_keys_share_a_frame),
        SHELL_TEST(frames_are_dropped_while_the_terminal_is_behind),
        SHELL_TEST(a_key_held_from_launch_builds_no_backlog),
        SHELL_TEST(a_frozen_link_stops_no_tick_and_thaws_whole),
        SHELL_TEST(a_frozen_link_does_not_hold_up_a_signal),
        SHELL_TEST(running_out_of_memory_restores_the_terminal),
        SHELL_TEST(an_idle_screen_is_silent_and_asleep),
        SHELL_TEST(work_survives_a_real_ssh_link_being_cut),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    free(this_program);
    return failed;
}
