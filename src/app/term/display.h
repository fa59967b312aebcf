/* Taking the terminal over and giving it back: its description, its modes and its size. */
#ifndef HEXCAVE_TERM_DISPLAY_H
#define HEXCAVE_TERM_DISPLAY_H

#include <stdbool.h>

#include "base/error.h"
#include "term/term.h"

/* A larger window is used up to this size. */
enum { DISPLAY_MOST_COLUMNS = 1024, DISPLAY_MOST_ROWS = 512 };

struct display {
    int keyboard; /* the descriptor that keys come from */
    int columns, rows;
    int colours; /* as in a canvas */
    bool unicode;
    bool ansi; /* it takes standard sequences that terminfo has no entry for */
    bool mouse;
    bool entered;
    void *curses;
};

/* Starts curses and enters the screen. */
bool display_open(struct display *display, struct term_options options, struct error *error);
void display_close(struct display *display);

/* Gives the terminal back for a while, and takes it again. Each does nothing if repeated. */
void display_leave(struct display *display);
void display_enter(struct display *display);

/* Takes on the window's present size. */
void display_fit(struct display *display);

/* Asks for a status report, which comes as input once all before it has been shown. */
void display_query(const struct display *display);

#endif
