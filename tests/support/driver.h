/*
 * Drives the explorer without a terminal: keys go in, and screens come out as text. It needs
 * SHELL_TEST().
 */
#pragma once

#include "explorer/explorer.h"
#include "support/canvas_text.h"
#include "support/worlds.h"

struct driver {
    struct explorer explorer;
    struct app app;
    struct canvas canvas; /* 80x24, ASCII and colourless until driver_resize() */
    int64_t now;          /* the explorer's clock, which only driver_wait() moves */
    int patience;         /* if not 0, slow work is cancelled at that many reports */
    struct progress progress;
};

/*
 * Opens a source. `words` are as for worlds_assign(), and count as options on the command line.
 * Nothing is left to chance: a missing seed and each new one are the same on every run, and every
 * change is made before its key returns.
 */
struct driver *driver_start(const char *source, const char *words);

void driver_resize(struct driver *driver, int width, int height, bool fancy);
void driver_send(struct driver *driver, struct event event);

/*
 * Presses keys with spaces between: "g Space Tab BTab Enter Esc Del Up Down Left Right Home End".
 * A word such as ":add_layer" is typed into the palette, and run.
 */
void driver_keys(struct driver *driver, const char *keys);
void driver_type(struct driver *driver, const char *text);

/* Lets time pass, with every tick that falls due in it. */
void driver_wait(struct driver *driver, int milliseconds);

/* These return the whole screen, or the part between the status line and the metrics. */
const char *driver_screen(struct driver *driver);
const char *driver_map(struct driver *driver);

static inline const struct layer *driver_layer(const struct driver *driver)
{
    return editor_layer(&driver->explorer.editor);
}

static inline const struct game *driver_game(const struct driver *driver)
{
    return &driver->explorer.editor.document.game;
}
