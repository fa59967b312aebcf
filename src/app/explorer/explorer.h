/* The explorer: a editor, the way it is being looked at, and the keys that work on both. */
#ifndef HEXCAVE_EXPLORER_EXPLORER_H
#define HEXCAVE_EXPLORER_EXPLORER_H

#include "explorer/motion.h"
#include "explorer/panels/panel.h"
#include "explorer/view_options.h"
#include "views/3d/pose.h"
#include "views/view.h"

enum perspective { PERSPECTIVE_MAP, PERSPECTIVE_STACK, PERSPECTIVE_FIRST_PERSON };

/* Which keys apply. A mode's own come first; then, but in a panel, those of the map. */
enum mode { MODE_MAP, MODE_CURSOR, MODE_FIRST_PERSON, MODE_PANEL };

struct explorer {
    struct editor editor;
    struct view_options view_options;
    struct motion motion;
    struct panel *panel; /* or NULL */

    enum perspective perspective;
    const struct view *view; /* of the map */
    struct camera camera;
    struct pose pose;
    struct tile cursor; /* NO_TILE unless it is out */
    bool blur;
    bool ending_hidden;

    bool fits_window;  /* built-in presets are opened at the window's size */
    struct point room; /* between the bars, in the last frame */
    int map_width;     /* how much of that the map had */

    int64_t watch_due, foresee_due;
    uint64_t watch_stamp; /* a change to the file that may still be under way */
    bool quit;
};

/* As editor_make(). Release it with explorer_free(). */
struct explorer explorer_make(struct document document, struct build_context build);
void explorer_free(struct explorer *explorer);

/* Leaving any panel aside. */
enum mode explorer_mode(const struct explorer *explorer);

/* It points to the explorer, which must not move while it is in use. */
struct app explorer_app(struct explorer *explorer);

#endif
