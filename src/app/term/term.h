/* The terminal: it shows a canvas and turns input into events. There is one at a time. */
#ifndef HEXCAVE_TERM_TERM_H
#define HEXCAVE_TERM_TERM_H

#include <stdbool.h>

#include "base/error.h"
#include "base/progress.h"
#include "tui/app.h"

enum term_colour { TERM_COLOUR_AUTO, TERM_COLOUR_NEVER, TERM_COLOUR_ALWAYS };

struct term_options {
    bool ascii; /* send no byte over 127 */
    enum term_colour colour;
    bool locked; /* for strangers: no suspending and no mouse */
};

enum term_end {
    TERM_QUIT,    /* the app ended the loop */
    TERM_SIGNAL,  /* Ctrl-C, SIGTERM or SIGQUIT */
    TERM_HANG_UP, /* the link dropped */
};

struct term;

/*
 * Takes over the screen. Keys come from the controlling terminal if standard input is something
 * else. NULL, with a line that points to `generate`, where there is no terminal or a dumb one.
 */
struct term *term_open(struct term_options options, struct error *error);

/*
 * Leaves the terminal as term_open() found it. Signals that would end the process stay ignored, so
 * that a second Ctrl-C or SIGHUP cannot cut short the saving that follows.
 */
void term_close(struct term *term);

void term_size(const struct term *term, int *columns, int *rows);

/*
 * Runs `app` until it or the user's link ends. It draws once for each batch of input, and less
 * often on a link that is slower than that. Ctrl-L repaints the screen.
 */
enum term_end term_run(struct term *term, const struct app *app);

/*
 * For slow work, inside the loop or before it: shows a bar over the last frame once the work has
 * taken a moment. Esc cancels it. So do `q`, a signal and a hang-up, which term_run() then meets
 * as usual; other keys wait their turn. It lives as long as `term`.
 */
const struct progress *term_progress(struct term *term);

#endif
