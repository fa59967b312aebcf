/*
 * The link to the terminal: bytes in, frames out, and the signals that suspend, resize or end it.
 * It knows nothing of what is shown; term.c runs an app over it. Times are from clock_ms().
 */
#ifndef HEXCAVE_TERM_LINK_H
#define HEXCAVE_TERM_LINK_H

#include "term/display.h"
#include "term/input.h"
#include "term/pace.h"
#include "tui/canvas.h"

/* The frame that the writer is sending. The writer fills in the times. */
struct sending {
    bool active;
    const struct display *display;
    size_t bytes;
    int64_t began, ended;
};

struct link {
    struct display display;
    struct input input; /* the caller takes the events from here */
    bool interrupted;   /* by Ctrl-C, SIGTERM or SIGQUIT */
    bool hung_up;
    bool repaint_due; /* the next frame must be sent whole; the caller may set this too */

    /* The rest is for link.c alone. */
    struct renderer *renderer;
    struct writer *writer;
    struct sending sending;
    struct pace pace;
    int signals; /* a descriptor that is readable while a signal is waiting */
    bool locked;
    bool leaving; /* the screen is being given back to the shell */
    bool suspend_due, resize_due, continued;
};

/* Takes over the screen. The struct must stay where it is until it is closed. */
bool link_open(struct link *link, struct term_options options, struct error *error);

/*
 * Returns false if output is still blocked. The struct is then in use for good, and must be kept.
 */
bool link_close(struct link *link);

/* Gives the screen back from any thread. The link cannot be used afterwards. */
void link_abandon(struct link *link);

static inline bool link_has_ended(const struct link *link)
{
    return link->interrupted || link->hung_up;
}

/*
 * Sleeps until there is input, a signal or the end of some output, or until `deadline`. It then
 * suspends, resumes or resizes the screen if that is due.
 */
void link_serve(struct link *link, int64_t deadline);

/* Returns the earliest time at which the link can take a frame, which may be CLOCK_NEVER so far. */
int64_t link_ready_at(const struct link *link);

/* Returns a canvas of spaces that suits the terminal. */
struct canvas link_blank_canvas(const struct link *link);

/* Starts sending a canvas, and takes ownership of it. */
void link_show(struct link *link, struct canvas canvas);

/* Returns the canvas that was last shown. Before the first, that is a canvas with no cells. */
const struct canvas *link_shown(const struct link *link);

#endif
