/* A panel opens over or beside the map, and takes the keys until it closes. */
#ifndef HEXCAVE_EXPLORER_PANELS_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_PANEL_H

#include "editor/editor.h"
#include "tui/app.h"

enum reply {
    REPLY_STAY,
    REPLY_CLOSE,
    REPLY_UNUSED, /* not the panel's key: Esc then closes it, and MODE_PANEL's keys apply */
};

/* A panel's own struct begins with this one. It is allocated whole, and freed after release(). */
struct panel {
    /* A click's position is on the panel's canvas. */
    enum reply (*handle)(struct panel *panel, struct editor *editor, struct event event);

    /* The canvas lies between the status line and the message, and has the map on it. */
    void (*draw)(struct panel *panel, const struct editor *editor, const struct canvas *canvas);

    /* As in `struct app`. May be NULL. */
    int64_t (*tick)(struct panel *panel, struct editor *editor, int64_t now, bool *changed);

    void (*release)(struct panel *panel); /* may be NULL */

    const char *hints; /* for theme_hints() */
    int side;          /* columns taken from the map's right, which are then its canvas; or 0 */

    /* handle() may set `child` to a new panel, which takes this one's place until it closes. */
    struct panel *child, *parent;
};

#endif
