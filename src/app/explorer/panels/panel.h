/* A panel opens over or beside the map, and takes the keys until it closes. */
#ifndef HEXCAVE_EXPLORER_PANELS_PANEL_H
#define HEXCAVE_EXPLORER_PANELS_PANEL_H

#include "editor/editor.h"
#include "tui/app.h"
#include "tui/event.h"

enum reply {
    REPLY_STAY,
    REPLY_CLOSE,
    REPLY_UNUSED, /* not the panel's key: Esc and q then close it, and MODE_ANYWHERE's keys apply */
    REPLY_GONE,   /* the panel has had the explorer close it already */
};

struct explorer;
struct panel;

/* A row of a panel's table of keys, from which come their handling, hints and help. */
struct panel_key {
    const char *hint;    /* as for theme_hints(), or NULL */
    struct key_set keys; /* empty in a row that only has a hint for what `handle` does */

    /* `way` is as from key_set_has(). */
    enum reply (*act)(struct panel *panel, struct editor *editor, int way);
    bool (*applies)(const struct panel *panel); /* NULL if the row always does */

    /* Unless this is 0, the row applies only while the panel's `situation` has one of its bits. */
    unsigned when;
};

#define PANEL_KEYS(table) .keys = (table), .key_count = COUNT_OF(table)

/* A panel's own struct begins with this one. It is allocated whole, and freed after release(). */
struct panel {
    /* Takes what the table does not: typing, menus, and clicks on its canvas. May be NULL. */
    enum reply (*handle)(struct panel *panel, struct editor *editor, struct event event);

    /* The canvas lies between the status line and the message, and has the map on it. */
    void (*draw)(struct panel *panel, const struct editor *editor, const struct canvas *canvas);

    /* As in `struct app`. May be NULL. */
    int64_t (*tick)(struct panel *panel, struct editor *editor, int64_t now, bool *changed);

    void (*release)(struct panel *panel); /* may be NULL */

    int side;        /* columns taken from the map's right, which are then its canvas; or 0 */
    int widest_side; /* the most that it takes in a wide window, or 0 for no more than `side` */

    const struct panel_key *keys; /* in the order of their hints */
    int key_count;
    unsigned situation;    /* bits of the panel's own, for the `when` of its keys */
    const char *more_keys; /* what `?` lists, in the form of hints; NULL if its hints say enough */

    /* Called before each event, since an undo or a reload may have changed the map. May be NULL. */
    void (*refresh)(struct panel *panel, const struct editor *editor);

    /* Returns tiles of the layer in view to light on the map, or NULL. May be NULL itself. */
    const struct plane *(*highlight)(struct panel *panel, const struct editor *editor);

    bool typing; /* `?` would be typed into a field now, so the hints do not offer it */

    /* The tick sets this during slow work that it will do again, so that any key may stop it. */
    bool gives_way;

    /* A key may set `child` to a new panel, which takes this one's place until it closes. */
    struct panel *child, *parent;

    struct explorer *explorer; /* which shows the panel, and sets this */
};

/* Passes an event to the first row of the panel's table that has it, or else to `handle`. */
enum reply panel_send(struct panel *panel, struct editor *editor, struct event event);

/* Writes the hints of the rows that apply, in the form that theme_hints() takes. */
void panel_hints(const struct panel *panel, char *text, size_t size);

/* The action for a key that closes the panel. */
enum reply panel_close(struct panel *panel, struct editor *editor, int way);

#endif
