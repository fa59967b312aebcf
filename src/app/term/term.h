/*
 * The terminal and its event loop, which shows an app's canvas and turns input into events. Only
 * one terminal may be open at a time.
 */
#pragma once

#include "base/error.h"
#include "tui/app.h"

/* The last two override what the terminal is thought to have. */
enum term_colour {
    TERM_COLOUR_AUTO,
    TERM_COLOUR_NEVER,
    TERM_COLOUR_ALWAYS,
    TERM_COLOUR_256,
    TERM_COLOUR_TRUE,
};

/* The choices that a command makes about how the terminal is used. */
struct term_options {
    bool ascii;        /* Send no byte over 127. This overrides `text_in_utf8`. */
    bool text_in_utf8; /* Without a usable locale, show text in UTF-8 rather than as '?'. */
    bool locked;       /* Allow neither suspending nor the mouse, as suits a guest. */
    enum term_colour colour;
};

/* Why the event loop ended. */
enum term_end {
    TERM_QUIT,    /* the app ended the loop */
    TERM_SIGNAL,  /* Ctrl-C, SIGTERM or SIGQUIT */
    TERM_HANG_UP, /* the link dropped */
};

struct term;

/*
 * Takes over the screen. Keys come from the controlling terminal if standard input is something
 * else. Returns NULL with an error if there is no terminal, or one that cannot move its cursor.
 */
struct term *term_open(struct term_options options, struct error *error);

/*
 * Leaves the terminal as term_open() found it. After a signal or a hang-up it waits only a few
 * seconds for a frozen link. Signals that would end the process stay ignored afterwards, so that a
 * second Ctrl-C or SIGHUP cannot cut short the saving that follows.
 */
void term_close(struct term *term);

/*
 * Restores the terminal, if one is open, for a process that must exit without unwinding. Any thread
 * may call this, and the terminal cannot be used afterwards.
 */
void term_restore_before_exit(void);

void term_size(const struct term *term, int *columns, int *rows);

/*
 * Runs `app` until it quits, a signal ends it or the link drops. The app is drawn once for each
 * batch of input, and less often on a slow link. Its `tick` is called on time even while the link
 * is frozen. Ctrl-L repaints the screen.
 */
enum term_end term_run(struct term *term, const struct app *app);

/*
 * Returns the progress callback for slow work, inside the loop or before it. It shows a bar over
 * the last frame once the work has taken a moment, and Esc cancels the work. So do `q`, a signal
 * and a hang-up, which term_run() then handles as usual; other keys stay queued. The callback is
 * valid until term_close().
 */
const struct progress *term_progress(struct term *term);
