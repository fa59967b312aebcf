/* All that the explorer knows: an editor, how its map is shown, and the panel that is open. */
#ifndef HEXCAVE_EXPLORER_STATE_H
#define HEXCAVE_EXPLORER_STATE_H

#include "explorer/motion.h"
#include "explorer/noticeboard.h"
#include "explorer/painter.h"
#include "explorer/panels/memory.h"
#include "explorer/panels/panels.h"
#include "explorer/preview.h"
#include "explorer/view_options.h"
#include "views/view.h"

/*
 * The mode is what the user is doing. It decides which hints show and which keys apply: its own,
 * and those of each mode that it lies in. command_table.c says which lies in which.
 */
enum mode {
    MODE_ANYWHERE, /* the only one whose keys apply in a panel */
    MODE_MAP,
    MODE_LAYERS,
    MODE_FIRST_PERSON,
    MODE_CURSOR,
    MODE_PAINT,
    MODE_GESTURE,
    MODE_PIECE,

    /* These have no keys of their own. They only put the hints that matter now in front. */
    MODE_SELECT,
    MODE_DRAWING, /* painting a vault or a sample */
    MODE_VIEWING, /* with an overlay, or in another view than the map opened in */
    MODE_WALKING,
    MODE_STEPPING,
    MODE_PLAYING,
    MODE_REPLAY,
    MODE_PLAIN,
    MODE_WATCHING_CURSOR, /* the cursor in a replay or in the plain view */
    MODE_ENDING,
    MODES,
};

enum perspective { PERSPECTIVE_MAP, PERSPECTIVE_STACK, PERSPECTIVE_FIRST_PERSON };

struct explorer {
    struct editor editor;
    struct view_options view_options;
    struct motion motion;
    struct replay replay;
    bool showed_copy; /* the caches are for the replay's copy of the editor */
    struct preview preview;
    struct noticeboard notes;
    struct panel *panel; /* NULL if none is open */
    struct panel_memory memory;
    struct form_memory *form_memory; /* where the settings were left, or NULL */

    enum perspective perspective;
    enum play_view flat_view; /* how the map is drawn in PERSPECTIVE_MAP, */
    const struct view *view;  /* and what draws that */
    enum play_view home_view; /* the view that the map opened in */
    struct camera camera;
    struct pose pose;
    struct tile cursor; /* NO_TILE while the cursor is off */
    bool blur;
    bool raw; /* the user has asked for the algorithm's own tiles; a replay decides for itself */
    enum play_view view_setting; /* play.view as it last was; a change of it switches the view */
    unsigned opened_version;     /* the editor's version when the map was opened */
    bool ending_hidden;          /* the user has closed the box that says "You escaped" */

    /*
     * How far the goal was when `play.pace` last moved the walls, and the version that this gave.
     */
    int shift_distance;
    unsigned shift_version;

    struct painter painter;
    bool dragging;     /* the mouse went down on the map while painting, and is still down */
    bool began_before; /* a gesture was under way already when it went down */

    bool fits_window;      /* built-in presets are opened at the window's size */
    struct point room;     /* the size of the area between the bars, in the last frame */
    struct point map_size; /* the part of that area that the map had */

    int64_t reload_due;    /* when to look at the preset file again */
    uint64_t reload_stamp; /* its file_stamp() at the last look */

    const struct progress *outer_progress; /* the one that explorer_make() was given */
    struct progress progress;              /* autosaves during slow work, and then calls that one */
    bool save_failing;                     /* the screen says that the work is not saved */

    /* Leaving unsaved work takes a second key, pressed after the warning has been drawn. */
    enum { WARNING_NONE, WARNING_RAISED, WARNING_SHOWN } quit_warning;
    struct error quit_trouble; /* what went wrong in saving, to be printed after leaving */
    bool quit;
};

typedef void action(struct explorer *explorer);

/* `way` is 1, or -1 for the reverse; or else it says which of several things is meant. */
typedef void directed_action(struct explorer *explorer, int way);

/* Returns the editor whose layer is on screen, which is a copy while that is watched being made. */
static inline const struct editor *explorer_shown(const struct explorer *explorer)
{
    return replay_has_copy(&explorer->replay) ? &explorer->replay.copy : &explorer->editor;
}

/* Returns the flat view that Esc goes back to. */
static inline enum play_view explorer_home(const struct explorer *explorer)
{
    return explorer->home_view < VIEW_STACK ? explorer->home_view : VIEW_ROWS;
}

static inline bool explorer_is_plain(const struct explorer *explorer)
{
    return explorer->perspective == PERSPECTIVE_MAP && explorer->view == &plain_view;
}

/* Returns the mode that applies when no panel is open. */
enum mode explorer_mode(const struct explorer *explorer);

/* Tells the painter where the cursor is, and what has become of the map. */
void explorer_follow_painter(struct explorer *explorer);

/*
 * Closes every panel, and begins painting a drawing of the layer in view. `setting` and `place` are
 * as in `struct sheet`. If that drawing cannot be painted, it only says why, and returns false.
 */
bool explorer_paint_drawing(struct explorer *explorer, const struct setting *setting, int place);

/* Stops painting, if that is on a drawing. */
void explorer_leave_drawing(struct explorer *explorer);

/*
 * Saves all work before leaving, and returns whether the explorer may end. If saving fails, it
 * warns the user and returns false, unless they have just seen that warning.
 */
bool explorer_may_quit(struct explorer *explorer);

/* Takes ownership of a panel and shows it. Any replay ends, since the panel is about the document.
 */
void explorer_open_panel(struct explorer *explorer, struct panel *panel);

/* Does the same for a panel that only lies over what is going on, and pauses that. */
void explorer_cover(struct explorer *explorer, struct panel *panel);

/* Closes the panel in view, and goes back to the one that opened it, if any did. */
void explorer_close_panel(struct explorer *explorer);
void explorer_close_all_panels(struct explorer *explorer);

/* Ends the replay that is on, and its playing. */
void explorer_end_replay(struct explorer *explorer);

/* Switches to one of the views that play.view names. */
void explorer_show(struct explorer *explorer, enum play_view view);

#endif
