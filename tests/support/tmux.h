/* A program's screen as a person sees it, through a private tmux server. Needs SHELL_TEST(). */
#pragma once

#include "support/shell.h"

struct tmux;

/* Runs a line of sh in a window of that size. The screen stays after the line has ended. */
struct tmux *tmux_start(int columns, int rows, const char *format, ...) PRINTF_LIKE(3, 4);

/* Presses keys by their tmux names, with spaces between: "g g Tab Escape C-z Up Enter". */
void tmux_keys(struct tmux *tmux, const char *keys);

/* Types each character of `text`; or pastes it, as a terminal would. */
void tmux_type(struct tmux *tmux, const char *text);
void tmux_paste(struct tmux *tmux, const char *text);

void tmux_resize(struct tmux *tmux, int columns, int rows);

/*
 * These return the screen, a line a row, as text without trailing spaces or with its colours as
 * escape codes.
 */
const char *tmux_screen(struct tmux *tmux);
const char *tmux_coloured_screen(struct tmux *tmux);

/*
 * Wait until `text` is on the screen, or is not, and return that screen. A frame is sent from the
 * top down, so the rows below `text` may still be those of the frame before.
 */
const char *tmux_wait(struct tmux *tmux, const char *text);
const char *tmux_wait_gone(struct tmux *tmux, const char *text);

/* Like tmux_wait(), and then until the program is asleep and its last frame has arrived whole. */
const char *tmux_settle(struct tmux *tmux, const char *text);

/* Waits until the line has ended, and returns its status. */
int tmux_wait_exit(struct tmux *tmux);

/* Runs any tmux command on this server, such as "display -p '#{alternate_on}'". */
const char *tmux_command(struct tmux *tmux, const char *format, ...) PRINTF_LIKE(2, 3);
