/*
 * A panel opens over or beside the map, and takes the keys until it closes. Each kind of panel is
 * a `struct panel_type`. What they have in common is done once, in panel.c: the table of keys with
 * its hints, a list with a filter, and asking for a line of text.
 */
#pragma once

#include "editor/editor.h"
#include "tui/app.h"
#include "tui/field.h"
#include "tui/menu.h"

struct explorer;

/* A row of a panel's table of keys, from which come their handling, hints and help. */
struct panel_key {
    const char *hint;    /* as for theme_hints(), or NULL */
    struct key_set keys; /* empty in a row that is only a hint */

    /* A row with keys has one of these two. `way` is as from key_set_has(). */
    void (*act)(void *panel);
    void (*direct)(void *panel, int way);

    /* Unless this is 0, the row applies only while the panel's `situation` has one of its bits. */
    unsigned when;
};

#define PANEL_KEYS(table) .keys = (table), .key_count = COUNT_OF(table)

/* Each function is given the panel's own struct. All but `draw` may be NULL. */
struct panel_type {
    size_t size;                  /* of that struct, which begins with a `struct panel` */
    const struct panel_key *keys; /* in the order of their hints */
    int key_count;
    const char *help; /* what `?` lists, in the form of hints; NULL if the hints say enough */
    bool covers;      /* it only pauses what is going on, and does not end that */
    bool tunes;       /* it reads editor_world(), so its keys need not wait for their changes */
    int side, widest_side; /* as in `struct panel` */

    /* Comes before each event, tick and frame, since an undo or a reload may change the map. */
    void (*refresh)(void *panel);

    /* Is offered an event that the table lacks, before the list is. Returns whether it took it. */
    bool (*handle)(void *panel, struct event event);

    /* Follows an event that the list has taken. Without this, a click does what Enter does. */
    void (*moved)(void *panel, struct event event);

    void (*filter)(void *panel); /* follows a change to the field, while `filtering` */
    int64_t (*tick)(void *panel, int64_t now, bool *changed); /* as in `struct app` */

    /* The canvas lies between the status line and the message, and has the map on it. */
    void (*draw)(void *panel, const struct canvas *canvas);
    void (*release)(void *panel);
};

struct panel {
    const struct panel_type *type;
    struct explorer *explorer;
    struct editor *editor;
    struct tuning *tuning; /* which all panels share */
    struct panel *parent;  /* the one that this has covered, or NULL */

    int side;        /* columns taken from the map's right, which are then its canvas; or 0 */
    int widest_side; /* the most that it takes in a wide window, or 0 for no more than `side` */

    struct canvas canvas; /* that of the frame that is being drawn */
    struct menu menu;
    struct field field;
    bool filtering; /* what is typed goes to the field, but for `?`, which opens the help */
    bool (*accept)(void *panel); /* of panel_ask(), for as long as the answer is being typed */

    unsigned situation;      /* bits of the panel's own, for the `when` of its keys */
    const struct plane *lit; /* tiles of the layer in view to light on the map, or NULL */
    bool typing;             /* `?` would be typed now, so the hints do not offer it */
    bool done;               /* `accept` sets this to have the panel closed */
    bool drawn;              /* since it opened and since its last event; its tick waits for that */
};

/* Returns false if the event is not the panel's. The panel may have closed, and been freed. */
bool panel_handle(struct panel *panel, struct event event);
int64_t panel_tick(struct panel *panel, int64_t now, bool *changed);
void panel_draw(struct panel *panel, const struct canvas *canvas);
const struct plane *panel_lit_tiles(struct panel *panel);

/* Closes and frees the panel that is on top. It serves as the action of a key. */
void panel_close(void *panel);
void panels_close_all(struct explorer *explorer);

enum { HINTS_SIZE = 1024 };

/* Writes the hints of the keys that apply, in the form that theme_hints() takes. */
void panel_hints(const struct panel *panel, bool offers_help, char text[HINTS_SIZE]);
