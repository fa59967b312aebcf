/* Anything that fills the screen and answers keys: what the terminal's loop needs from it. */
#ifndef HEXCAVE_TUI_APP_H
#define HEXCAVE_TUI_APP_H

#include <stdbool.h>
#include <stdint.h>

#include "tui/canvas.h"
#include "tui/event.h"

#define APP_IDLE INT64_MAX

struct app {
    void *self;

    /* Takes one event. False ends the loop. */
    bool (*handle)(void *self, struct event event);

    /*
     * Does what has fallen due by `now` (from clock_ms()) and sets *changed if that altered the
     * picture. Returns when to call it next: `now` for at once, APP_IDLE for after the next event.
     * It may also be called sooner. NULL if nothing ever falls due.
     */
    int64_t (*tick)(void *self, int64_t now, bool *changed);

    /* Paints every cell. The canvas may be of any size, and another one each time. */
    void (*draw)(void *self, const struct canvas *canvas);
};

#endif
