/*
 * A program on a bare pseudo-terminal, for tests about bytes, signals and dropped links. Nothing
 * interprets its output, except that status queries are answered as they are read; use tmux.h to
 * see a screen. Needs SHELL_TEST().
 */
#pragma once

#include <termios.h>

#include "support/shell.h"

#define PTY_QUERY "\033[5n"
#define PTY_ANSWER "\033[0n"

struct pty {
    pid_t pid;
    int master;   /* -1 after a hang-up */
    char *output; /* all that has been read since pty_forget(), without NUL padding */
    size_t size, capacity;
    bool silent;          /* set this to leave status queries unanswered */
    size_t query_matched; /* how much of a query the output ends with */
    bool ended;
    int status;                 /* once ended: as in shell_result */
    struct termios first_modes; /* from before the program started */
};

/*
 * Runs a line of sh with the pty as its controlling terminal. Signals go to that shell, so let it
 * become the program: "exec hexcave", or "exec env TERM=vt100 hexcave".
 */
struct pty *pty_start(int columns, int rows, const char *format, ...) PRINTF_LIKE(3, 4);

/*
 * Opens the explorer with those arguments, presses the keys and then q, and returns the line that
 * it prints on leaving. The keys must close any panel that takes q as text.
 */
const char *pty_explore(const char *arguments, const char *keys);

/* Keys for pty_explore(). PTY_SAVE() takes the initial of a format and a file name. */
#define PTY_DOWN "\033OB"
#define PTY_RIGHT "\033OC"
#define PTY_DELETE "\033[3~"
#define PTY_SAVE(initial, path) "S" initial "\r\025" path "\r"

void pty_send(struct pty *pty, const char *bytes);
void pty_resize(struct pty *pty, int columns, int rows);
void pty_signal(struct pty *pty, int number);

/* Drops the link. */
void pty_hang_up(struct pty *pty);

/* Adds at most `limit` bytes to the output, waiting up to `wait_ms` for some. Returns how many. */
size_t pty_read(struct pty *pty, size_t limit, int wait_ms);

/* Reads until the output holds `bytes`. */
void pty_wait(struct pty *pty, const char *bytes);

/* Reads until nothing has come for `quiet_ms`. */
void pty_wait_quiet(struct pty *pty, int quiet_ms);

/* Reads until the program has ended, and returns its status. */
int pty_wait_exit(struct pty *pty);

/* Empties the output. */
void pty_forget(struct pty *pty);

/* Whether the terminal's modes are as they were at the start. */
bool pty_modes_restored(const struct pty *pty);
