/* The interface between the terminal's event loop and a full-screen program. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "system/clock.h"
#include "tui/canvas.h"
#include "tui/event.h"

/* What `tick` returns when the app has nothing to wait for. */
#define APP_IDLE CLOCK_NEVER

struct app {
    void *self; /* passed to each function below */

    /* Handles one event. Returning false ends the loop. */
    bool (*handle)(void *self, struct event event);

    /*
     * Does what has fallen due by `now` (from clock_ms()) and sets *changed if that altered the
     * picture. Returns when to call it next: `now` for at once, APP_IDLE for after the next event.
     * It may also be called sooner. It may be NULL if the app has no timers.
     */
    int64_t (*tick)(void *self, int64_t now, bool *changed);

    /* Paints every cell. The canvas may be of any size, and may differ from call to call. */
    void (*draw)(void *self, const struct canvas *canvas);

    /*
     * Returns whether the work under way should show no bar and stop for any key. It may be NULL.
     */
    bool (*gives_way)(void *self);

    /* Takes EVENT_DRAG and EVENT_RELEASE, which `handle` never gets. It may be NULL. */
    void (*drag)(void *self, struct event event);
};

/* Gives an event to the function that takes it. Returns false if the loop is to end. */
static inline bool app_send(const struct app *app, struct event event)
{
    if (event.kind != EVENT_DRAG && event.kind != EVENT_RELEASE)
        return app->handle(app->self, event);
    if (app->drag)
        app->drag(app->self, event);
    return true;
}
