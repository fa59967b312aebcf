/* The screen as curses runs it: its size, its colours and characters, and what it shows. */
#ifndef HEXCAVE_TERM_DISPLAY_H
#define HEXCAVE_TERM_DISPLAY_H

#include <termios.h>

#include "base/error.h"
#include "term/options.h"
#include "tui/canvas.h"

struct display {
    int keyboard; /* the descriptor that keys come from */
    int columns, rows;
    int colours; /* this and the next two are as in struct canvas */
    bool unicode, unicode_text;
    bool ansi; /* the terminal takes standard sequences that terminfo has no entry for */
    bool mouse;
    bool entered; /* the screen is ours, and not the shell's */
    struct termios shell_modes;
    struct canvas shown; /* the last that was prepared; before the first, it has no cells */
    struct pens *pens;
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

/* Asks for a status report, which arrives as input once all earlier output has been shown. */
void display_query(const struct display *display);

/*
 * Hands a whole canvas to curses without sending it, and takes ownership of the canvas. With
 * `repaint` the screen is cleared and every cell is sent. Returns an estimate of the bytes to send.
 */
size_t display_prepare(struct display *display, struct canvas canvas, bool repaint);

/* Sends those bytes. It blocks until the terminal has accepted them all. */
void display_send(const struct display *display, size_t bytes);

/*
 * Returns $TERM, or a common substitute if the host does not know that name. Returns NULL if the
 * terminal cannot move its cursor, or if the host describes no substitute either.
 *
 * If the terminal has other colours than its description says, by `wish` or by the signs in the
 * environment, this also sets $TERMINFO to a copy of the description that has those colours.
 */
const char *terminfo_choose(enum term_colour wish);

#endif
