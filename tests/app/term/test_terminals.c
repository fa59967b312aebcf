/* The real binary on odd terminals, in odd locales and at odd sizes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/pty.h"
#include "support/tmux.h"

/* An automaton at generation 0, so that the status line counts each `g` that gets through. */
#define CAVE "hexcave caverns --seed 7 --size 39x21 --set life.generations=0"

static struct tmux *start(int columns, int rows, const char *environment)
{
    struct tmux *tmux = tmux_start(columns, rows, "env %s " CAVE, environment);
    tmux_wait(tmux, "gen 0");
    return tmux;
}

static void quit(struct tmux *tmux)
{
    tmux_keys(tmux, "q");
    assert_int_equal(tmux_wait_exit(tmux), 0);
}

/* Waits until the screen is `expected`, whatever was being drawn. */
static void expect_screen(struct tmux *tmux, const char *expected)
{
    assert_string_equal(tmux_wait(tmux, expected), expected);
}

static void every_terminal_shows_the_same_cave(void **state)
{
    (void)state;
    static const char *const types[] = {
        "tmux-256color", "vt100",        "linux",          "screen",  "xterm", "xterm-256color",
        "xterm-16color", "xterm-direct", "never-heard-of", "../../x", ""};
    const char *expected = NULL;
    for (int i = 0; i < COUNT_OF(types); i++) {
        struct tmux *tmux = start(80, 24, shell_format("LANG=C TERM=%s", types[i]));
        tmux_keys(tmux, "g g Right Down g");
        expected = expected ? expected : tmux_settle(tmux, "gen 3");
        expect_screen(tmux, expected);
        quit(tmux);
    }
    assert_contains(expected, "@");
    assert_contains(expected, "# # # #");
}

/* All that a visit to the help and to each view sends. */
static const char *tour(const char *environment, const char *options)
{
    struct pty *pty = pty_start(80, 24, "exec env %s " CAVE " %s", environment, options);
    pty_wait(pty, "@");
    const char *sent = "";
    for (const char *key = "zzzIIFF?"; *key; key++) {
        sent = shell_format("%s%s", sent, pty->output);
        pty_forget(pty);
        pty_send(pty, (char[]){*key, '\f', 0});
        pty_wait(pty, strstr(environment, "TERM=screen") ? "\033[H\033[J" : "\033[H\033[2J");
    }
    pty_send(pty, "\003");
    pty_wait_exit(pty);
    assert_true(pty_modes_restored(pty));
    return shell_format("%s%s", sent, pty->output);
}

static bool is_ascii(const char *text)
{
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

static void only_a_working_utf8_locale_gets_more_than_ascii(void **state)
{
    (void)state;
    assert_contains(tour("LANG=C.UTF-8", ""), "▀");
    assert_contains(tour("LANG=C.UTF-8 LC_NUMERIC=xx_XX.UTF-8", ""), "▀");
    assert_true(is_ascii(tour("LANG=C.UTF-8", "--ascii")));
    assert_true(is_ascii(tour("LANG=C", "")));
    assert_true(is_ascii(tour("LC_ALL=xx_XX.UTF-8", "")));
}

/* Whether the output holds REP, which is Esc [ COUNT b. */
static bool uses_repeat_sequence(const char *output)
{
    while ((output = strstr(output, "\033[")))
        if (output += 2, output[strspn(output, "0123456789")] == 'b')
            return true;
    return false;
}

static void ascii_output_needs_no_repeat_sequence(void **state)
{
    (void)state;
    assert_false(uses_repeat_sequence(tour("LANG=C.UTF-8", "--ascii")));
    assert_false(uses_repeat_sequence(tour("-u LANG", "")));
}

/* The client is tmux's program, and the server listens on loopback. */
static struct tmux *start_through_mosh(const char *line)
{
    shell_need("mosh-server");
    const char *reply = shell_ok(
        "MOSH_SERVER_NETWORK_TMOUT=60 mosh-server new -c 256 -i 127.0.0.1 -p 0 -- %s 2>&1", line);
    assert_contains(reply, "MOSH CONNECT ");
    char port[8], key[32];
    assert_int_equal(sscanf(strstr(reply, "MOSH CONNECT "), "MOSH CONNECT %7s %31s", port, key), 2);
    return tmux_start(80, 24, "MOSH_KEY='%s' mosh-client 127.0.0.1 %s", key, port);
}

static void mosh_shows_the_same_ascii_screens(void **state)
{
    (void)state;
    struct tmux *direct = start(80, 24, "LANG=C");
    const char *map = tmux_settle(direct, "@");
    tmux_keys(direct, "?");
    tmux_wait_gone(direct, map);
    const char *help = tmux_settle(direct, "-----");

    static const char *const lines[] = {CAVE " --ascii", "env -u LANG " CAVE};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        struct tmux *tmux = start_through_mosh(lines[i]);
        expect_screen(tmux, map);
        tmux_keys(tmux, "?");
        expect_screen(tmux, help);
        tmux_keys(tmux, "C-c");
        tmux_wait_exit(tmux);
    }
}

static void shift_tab_goes_back_on_the_linux_console(void **state)
{
    (void)state;
    struct tmux *xterm = start(80, 24, ""), *console = start(80, 24, "");
    const char *before = tmux_settle(xterm, "@");
    tmux_keys(xterm, "BTab");
    tmux_wait_gone(xterm, before);
    tmux_type(console, "\033\t");
    expect_screen(console, tmux_settle(xterm, "@"));
}

static void alt_shift_x_leaves_the_keyboard_working(void **state)
{
    (void)state;
    struct tmux *tmux = start(80, 24, "");
    tmux_keys(tmux, "M-X g M-P g M-_ g");
    tmux_wait(tmux, "gen 3 ");
}

static void each_terminal_gets_the_colours_that_it_has(void **state)
{
    (void)state;
    const char *eight = tour("TERM=xterm", "");
    assert_contains(eight, "\033[47m");
    assert_lacks(eight, "[48");
    assert_contains(tour("TERM=xterm-256color", ""), "\033[48;5;");
    const char *direct = tour("TERM=xterm-direct", "");
    assert_contains(direct, "\033[48:2::");
    assert_lacks(direct, "[48;5;");
}

static void true_colour_needs_no_description_on_the_host(void **state)
{
    (void)state;
    static const char *const signs[] = {"COLORTERM=truecolor", "TERM=xterm-ghostty",
                                        "LC_TERMINAL=iTerm2", "TERM=xterm COLORTERM=24bit"};
    for (int i = 0; i < COUNT_OF(signs); i++)
        assert_contains(tour(signs[i], ""), "\033[48;2;");
    assert_lacks(tour("TERM=screen-256color COLORTERM=truecolor", ""), "[48;2;");
    assert_lacks(tour("STY=1.pts COLORTERM=truecolor", ""), "[48;2;");
    assert_lacks(tour("STY=1.pts TMUX=outer TERM=screen-256color COLORTERM=truecolor", ""),
                 "[48;2;");
    assert_contains(tour("TERM=vt100", "--color=true"), "\033[48;2;");
    assert_lacks(tour("COLORTERM=truecolor", "--color=256"), "[48;2;");
    assert_contains(tour("TERM=xterm-direct", "--color=256"), "\033[48;5;");
    assert_contains(tour("TERM=xterm", "--color=256"), "\033[48;5;");

    struct tmux *plain = start(80, 24, ""), *direct = start(80, 24, "COLORTERM=truecolor");
    expect_screen(direct, tmux_settle(plain, "@"));
    assert_contains(tmux_coloured_screen(direct), "\033[48;2;215;0;175m@");
}

static void a_large_frame_is_shown_at_once(void **state)
{
    (void)state;
    struct pty *pty = pty_start(80, 24, "exec " CAVE);
    pty_wait(pty, "\033[?2026l");
    const char *held = strstr(pty->output, "\033[?2026h"), *player = strchr(pty->output, '@');
    assert_true(held && held < player && player < strstr(pty->output, "\033[?2026l"));
}

static void colour_can_be_refused_and_demanded(void **state)
{
    (void)state;
    assert_lacks(tour("NO_COLOR=1", ""), "8;5;");
    const char *never = tour("", "--color=never");
    assert_lacks(never, "8;5;");
    assert_lacks(never, "\033[40m"); /* nor is black forced on a light theme */
    assert_contains(tour("NO_COLOR=", ""), "8;5;");
    assert_contains(tour("NO_COLOR=1 TERM=vt100", "--color=always"), "8;5;");
}

static void coloured_cells_never_show_the_theme(void **state)
{
    (void)state;
    struct tmux *tmux = start(80, 24, "");
    tmux_settle(tmux, "@");
    const char *screen = tmux_coloured_screen(tmux);
    assert_lacks(screen, "[39m#");
    assert_lacks(screen, "[49m#");
    assert_lacks(screen, "[49m.");
    assert_lacks(screen, "[49m ");
}

static void expect_pointer_to_generate(const char *message)
{
    assert_contains(message, "hexcave generate");
    assert_ptr_equal(strchr(message, '\n'), message + strlen(message) - 1);
    assert_lacks(message, "\033");
}

static void no_terminal_or_a_dumb_one_points_to_generate(void **state)
{
    (void)state;
    struct shell_result result = shell_run("hexcave");
    assert_int_equal(result.status, 1);
    assert_string_equal(result.out, "");
    expect_pointer_to_generate(result.err);

    static const char *const lines[] = {"TERM=dumb hexcave", "TERM=dumb hexcave --color=always",
                                        "hexcave >/dev/null"};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        struct pty *pty = pty_start(80, 24, "%s", lines[i]);
        assert_int_equal(pty_wait_exit(pty), 1);
        expect_pointer_to_generate(pty->output);
        assert_true(pty_modes_restored(pty));
    }
}

static void keys_come_from_the_terminal_when_the_preset_is_piped(void **state)
{
    (void)state;
    struct tmux *tmux = tmux_start(80, 24, "echo 'life: {generations: 5}' | hexcave -");
    tmux_wait(tmux, "gen 5");
    tmux_keys(tmux, "g");
    tmux_wait(tmux, "gen 6");
    quit(tmux);
}

static void resizing_loses_nothing_in_any_panel(void **state)
{
    (void)state;
    static const char *const openers[] = {"g", "?", "e", "o", "S", "i", "I", "F"};
    static const int sizes[][2] = {{1, 1}, {200, 2}, {3, 60}, {80, 24}};
    struct tmux *windows[COUNT_OF(openers)];
    const char *open[COUNT_OF(openers)];
    for (int i = 0; i < COUNT_OF(openers); i++) {
        /* Exported sizes go stale at the first resize, so they must not be believed. */
        windows[i] = start(80, 24, "LINES=10 COLUMNS=30");
        const char *closed = tmux_settle(windows[i], "@");
        tmux_keys(windows[i], openers[i]);
        tmux_wait_gone(windows[i], closed);
        /* The list of presets comes before the preview of the first. */
        open[i] = tmux_settle(windows[i], *openers[i] == 'o' ? "▀" : "");
    }
    /* tmux lets some time pass between two resizes of a window, so the windows take turns. */
    for (int j = 0; j < COUNT_OF(sizes); j++)
        for (int i = 0; i < COUNT_OF(openers); i++)
            tmux_resize(windows[i], sizes[j][0], sizes[j][1]);
    for (int i = 0; i < COUNT_OF(openers); i++)
        expect_screen(windows[i], open[i]);
}

static void any_size_will_do_to_start_in(void **state)
{
    (void)state;
    static const int sizes[][2] = {{1, 1}, {2, 1}, {1, 3}, {5, 4}, {0, 0}, {65535, 2}};
    for (int i = 0; i < COUNT_OF(sizes); i++) {
        struct pty *pty = pty_start(sizes[i][0], sizes[i][1], "exec hexcave --seed 7");
        pty_wait(pty, "\033[2J");
        pty_resize(pty, 80, 24);
        pty_wait(pty, "seed 7");
        pty_send(pty, "q");
        assert_int_equal(pty_wait_exit(pty), 0);
    }
}

static void strange_sequences_and_pastes_are_no_commands(void **state)
{
    (void)state;
    struct tmux *tmux = start(80, 24, "");
    tmux_paste(tmux, "ggrq\nq");
    tmux_type(tmux, "\033[1;5q\033[99g\033]0;rq\a\033P1$rq\033\\\033q\033[");
    tmux_type(tmux, "1;2");
    tmux_type(tmux, "q");
    tmux_keys(tmux, "g");
    assert_contains(tmux_wait(tmux, "gen 1 "), "seed 7 ");
    quit(tmux);
}

static void escape_closes_a_panel_and_never_quits(void **state)
{
    (void)state;
    struct tmux *tmux = start(80, 24, "");
    const char *closed = tmux_settle(tmux, "@");
    tmux_keys(tmux, "?");
    tmux_wait_gone(tmux, closed);
    tmux_keys(tmux, "Escape");
    expect_screen(tmux, closed);
    tmux_keys(tmux, "Escape Escape g");
    tmux_wait(tmux, "gen 1 ");
}

static void the_keypad_types_what_it_says_in_either_mode(void **state)
{
    (void)state;
    static const char *const ways[] = {"6632+", "\033Ov\033Ov\033Os\033Or\033Ok"};
    const char *expected = NULL;
    for (int i = 0; i < COUNT_OF(ways); i++) {
        struct tmux *tmux = start(80, 24, "");
        tmux_type(tmux, "]gggg");
        tmux_type(tmux, ways[i]);
        tmux_type(tmux, "g");
        expected = expected ? expected : tmux_settle(tmux, "gen 5");
        expect_screen(tmux, expected);
    }
}

static void the_mouse_reaches_past_column_223(void **state)
{
    (void)state;
    struct tmux *tmux = tmux_start(300, 24, CAVE " --size 149x15");
    tmux_wait(tmux, "gen 0");
    assert_string_equal(tmux_command(tmux, "display -p '#{mouse_sgr_flag}'"), "1\n");
    tmux_type(tmux, "i\033[<0;282;12M\033[<0;282;12m");
    tmux_wait(tmux, "140, ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SHELL_TEST(every_terminal_shows_the_same_cave),
        SHELL_TEST(only_a_working_utf8_locale_gets_more_than_ascii),
        SHELL_TEST(ascii_output_needs_no_repeat_sequence),
        SHELL_TEST(mosh_shows_the_same_ascii_screens),
        SHELL_TEST(shift_tab_goes_back_on_the_linux_console),
        SHELL_TEST(alt_shift_x_leaves_the_keyboard_working),
        SHELL_TEST(each_terminal_gets_the_colours_that_it_has),
        SHELL_TEST(true_colour_needs_no_description_on_the_host),
        SHELL_TEST(a_large_frame_is_shown_at_once),
        SHELL_TEST(colour_can_be_refused_and_demanded),
        SHELL_TEST(coloured_cells_never_show_the_theme),
        SHELL_TEST(no_terminal_or_a_dumb_one_points_to_generate),
        SHELL_TEST(keys_come_from_the_terminal_when_the_preset_is_piped),
        SHELL_TEST(resizing_loses_nothing_in_any_panel),
        SHELL_TEST(any_size_will_do_to_start_in),
        SHELL_TEST(strange_sequences_and_pastes_are_no_commands),
        SHELL_TEST(escape_closes_a_panel_and_never_quits),
        SHELL_TEST(the_keypad_types_what_it_says_in_either_mode),
        SHELL_TEST(the_mouse_reaches_past_column_223),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
