/* Starts and stops curses, and finds out the terminal's size, colours and character set. */
#ifndef HEXCAVE_TERM_DISPLAY_H
#define HEXCAVE_TERM_DISPLAY_H

#include <stdbool.h>
#include <termios.h>

#include "base/error.h"
#include "term/options.h"

/* A larger window is used up to this size. */
enum { DISPLAY_MAX_COLUMNS = 1024, DISPLAY_MAX_ROWS = 512 };

struct display {
    int keyboard; /* the descriptor that keys come from */
    int columns, rows;
    int colours; /* this and the next two are as in struct canvas */
    bool unicode, unicode_text;
    bool ansi; /* the terminal takes standard sequences that terminfo has no entry for */
    bool mouse;
    bool entered; /* the screen is ours, and not the shell's */
    struct termios shell_modes;
    void *curses; /* the SCREEN, untyped so that curses.h stays out of this header */
};

/* Starts curses and enters the screen. */
bool display_open(struct display *display, struct term_options options, struct error *error);
void display_close(struct display *display);

/* Give the screen back to the shell, and take it again. Each does nothing if repeated. */
void display_leave(struct display *display);
void display_enter(struct display *display);

/* Restores the shell's echo and line editing without output or curses, so it cannot block. */
void display_restore_modes(const struct display *display);

/* Resizes curses to the window's present size. */
void display_fit(struct display *display);

/* Has the terminal hold back what it is sent, and then show it all at once (mode 2026). */
void display_hold(const struct display *display, bool held);

/* Asks for a status report, which arrives as input once all earlier output has been shown. */
void display_query(const struct display *display);

#endif
