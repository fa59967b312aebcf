/*
 * The explorer: an editor, how its map is shown, and the panel that is open. The file that looks
 * after each part is named beside it.
 */
#pragma once

#include "editor/paint.h"
#include "explorer/panels/panels.h"
#include "grid/astar.h"
#include "views/view.h"
#include "world/metrics.h"
#include "world/pass_record.h"

/* The lines that are not part of the map: those above it, and all of them. */
enum { SCREEN_LINES_ABOVE = 1, SCREEN_LINES = 3 };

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

/*
 * What is marked about the step in view (scene.c): the tiles that a generation brought to life or
 * killed, or the work that a carving algorithm does on the way to its next step.
 */
struct step_marks {
    /* The generation that was last noticed. */
    struct plane live;
    struct moment at;
    uint64_t pipeline; /* a hash of the layer and its settings */
    int moves;         /* the player's, before the last event */

    struct plane born, died; /* both are empty unless a step led here */

    struct trace trace;
    size_t moves_shown; /* of the trace */
    bool unfold_next;   /* the next trace is to begin at its first move, and not be shown whole */
    struct plane trail, abandoned, ahead;

    const struct rewrite_watch *rewrite; /* of a `rewrite` stage, until the layer is finished */
    struct layer raw_layer; /* then its `map` has the rules' own tiles; the rest is borrowed */
};

/* What is worked out about the map on screen when first needed, and kept until that changes. */
struct map_cache {
    bool measured;
    struct metrics metrics;
    int period;   /* as from timeline_period() */
    int shortest; /* as from game_shortest() */
    struct islands islands;
    struct distances from_start;
    struct state earlier;
    struct rewrite_watch *rules;

    /* The route to the goal, so that most moves along it need no search. */
    struct route route, rest;   /* `rest` is the part that is still to be walked, */
    struct tile route_from;     /* from here, */
    unsigned route_keys;        /* with these keys */
    struct plane route_tiles;   /* those of `rest` */
    struct distances from_goal; /* without locks, these spare a search at each move */
};

/* Playing an algorithm or a replay (playback.c), or travelling along a route (moves.c). */
struct motion {
    enum { MOTION_STILL, MOTION_PLAYING, MOTION_TRAVELLING } kind;
    int speed;           /* playing runs at 2 to this power times its usual rate */
    int64_t due;         /* when the next step or move is due, or 0 for at once */
    struct moment began; /* where the layer was before it was played */
    int slow_frames;     /* how many frames of this stage have shown moves between two steps */
    struct route route;
    int travelled;    /* the moves made along the route so far */
    unsigned version; /* the editor's version when the route was found */
};

/*
 * An A* search from the player to the exit that can be taken to any step (exit_search.c). Where
 * there are locks it has several legs, one to each key that is needed and the last to the exit.
 */
struct exit_search {
    struct tile from;
    unsigned first_keys;        /* those that are held there */
    LIST_OF(struct tile) goals; /* of the legs */
    size_t leg;
    unsigned keys;      /* those that are held on this leg */
    struct astar astar; /* of this leg */
    int steps;          /* the tiles that have been expanded, on all legs */

    struct plane earlier_way; /* of the legs before this one */
    int earlier_moves;
    struct plane way; /* those legs, and the best way to the tile that was last expanded */
    int moves;
};

/*
 * A replay (playback.c) shows work that leaves the document as it is: a layer being made, by its
 * stages and then its passes, or a search for the exit. The keys that play and step then act on it.
 */
struct replay {
    enum { REPLAY_NONE, REPLAY_STAGES, REPLAY_PASSES, REPLAY_SEARCH } kind;
    int at;           /* the frame of the passes, or the step of the search */
    unsigned version; /* the editor's, and the player's moves, when it began */
    int moves;

    struct editor copy; /* in which the layer is made again; it is never saved */
    struct pass_record record;
    struct pass_frame frame;
    struct layer shown; /* the layer in view, with the frame's map; it borrows everything */

    struct exit_search search;
    int floor; /* the number of tiles that the search might expand */
};

/* The next step, in a corner of the map (preview.c). */
struct preview {
    bool on;
    int64_t due; /* when to make `next`, or 0 if that is not decided; each key resets it */

    struct game next; /* zeroed if there is no later step */

    /* What `next` was made from. The player's tile is kept open, so a move can change it too. */
    unsigned version;
    struct tile player;
};

/*
 * What the user should hear about the world (explorer.c). A layer has notes only once it is made,
 * so deeper layers are made on a copy while the keys are idle.
 */
struct noticeboard {
    note_list list;
    const char *fresh; /* the first note that is new, or NULL; a key resets it */
    unsigned version;  /* the editor's, when the list was last brought up to date */
    bool partial;      /* the notes of the deeper layers are those of an earlier world */
    int64_t due;       /* when to make those layers, or 0 if that is not decided; a key resets it */
};

enum gesture {
    GESTURE_NONE,
    GESTURE_STROKE, /* the tool is down, and follows the cursor */
    GESTURE_PIECE,  /* a selected piece follows the cursor */
};

/*
 * The state of painting (painter.c). Keys and the mouse both work it through the cursor. A gesture
 * changes nothing until it is finished.
 */
struct painter {
    bool on;
    struct sheet *sheet; /* the drawing that is being painted, which it owns; NULL for the map */
    struct tool tool;
    struct material material;
    bool selects; /* the tool selects tiles instead of painting them */

    enum gesture gesture;
    enum paint_target target;
    unsigned version;     /* the editor's version that the gesture belongs to */
    struct tile from, to; /* where the gesture began, and where the cursor is */
    struct plane trail;   /* the tiles that the brush has passed over */
    const struct drawing *piece;
    struct drawing_pose pose;
    enum piece_use use;

    bool dragging;     /* the mouse went down on the map, and is still down */
    bool began_before; /* a gesture was under way already when it went down */

    bool shown;           /* the two fields below are up to date */
    struct plane covered; /* by the gesture, or by the tool if it were put down */
    struct paint_draft draft;

    /* What the last swap replaced, so that swapping again can bring back a tunnel or a thing. */
    struct {
        struct tile at;
        unsigned version; /* the editor's, just after the swap */
        struct material kind, thing;
    } swapped;
};

enum perspective { PERSPECTIVE_MAP, PERSPECTIVE_STACK, PERSPECTIVE_FIRST_PERSON };

struct explorer {
    struct editor editor;
    struct motion motion;
    struct replay replay;
    struct preview preview;
    struct noticeboard notes;
    struct painter painter;
    struct panel *panel;             /* NULL if none is open */
    struct form_memory *form_memory; /* where the settings were left, or NULL */

    enum perspective perspective;
    enum play_view flat_view;    /* how the map is drawn in PERSPECTIVE_MAP, */
    const struct view *view;     /* and what draws that */
    enum play_view home_view;    /* the view that the map opened in */
    enum play_view view_setting; /* play.view as it last was; a change of it switches the view */
    struct camera camera;
    struct pose pose;
    struct tile cursor; /* NO_TILE while the cursor is off */
    struct overlay overlay;
    bool blur, shows_route;
    bool raw; /* the user has asked for the algorithm's own tiles; a replay decides for itself */
    bool torch_flipped;      /* the torch is on though play.torch is 0, or the reverse */
    bool ending_hidden;      /* the user has closed the box that says "You escaped" */
    unsigned opened_version; /* the editor's version when the map was opened */
    int shift_distance;      /* how far the goal was when `play.pace` last moved the walls, */
    unsigned shift_version;  /* and the version that this gave */

    /* scene.c keeps these in step with the map on screen. */
    unsigned shown_version;
    int shown_layer, torch_setting;
    bool shown_raw, shown_copy;
    struct plane floor, floor_before; /* now, and as it was before it last changed */
    struct map_cache cache;
    struct step_marks marks;
    struct torch torch;

    bool fits_window;      /* built-in presets are opened at the window's size */
    struct point room;     /* the size of the area between the bars, in the last frame */
    struct point map_size; /* the part of that area that the map had */

    int64_t reload_due;    /* when to look at the preset file again */
    uint64_t reload_stamp; /* its file_stamp() at the last look */
    int64_t progress_due;  /* when to show how far a change in the background has come */

    const struct progress *outer_progress; /* the one that explorer_make() was given */
    struct progress progress;              /* autosaves during slow work, and then calls that one */
    bool gives_way;    /* the work under way is for later, so any key may stop it */
    bool save_failing; /* the screen says that the work is not saved */

    /* Leaving unsaved work takes a second key, pressed after the warning has been drawn. */
    enum { WARNING_NONE, WARNING_RAISED, WARNING_SHOWN } quit_warning;
    struct error quit_trouble; /* what went wrong in saving, to be printed after leaving */
    bool quit;
};

typedef void action(struct explorer *explorer);

/* `way` is 1, or -1 for the reverse; or else it says which of several things is meant. */
typedef void directed_action(struct explorer *explorer, int way);

/* Takes ownership as editor_make() does. Release the result with explorer_free(). */
struct explorer explorer_make(struct document document, struct build_context build);
void explorer_free(struct explorer *explorer);

/* Returns the explorer as an app for the terminal. The explorer must not move from now on. */
struct app explorer_app(struct explorer *explorer);

/* Returns the editor whose layer is on screen, which is a copy while that is watched being made. */
static inline const struct editor *explorer_shown(const struct explorer *explorer)
{
    bool copied = explorer->replay.kind == REPLAY_STAGES || explorer->replay.kind == REPLAY_PASSES;
    return copied ? &explorer->replay.copy : &explorer->editor;
}

static inline const struct layer *explorer_layer(const struct explorer *explorer)
{
    return editor_layer(explorer_shown(explorer));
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

/* Ends what is under way and starts saving, before the terminal is closed for whatever reason. */
void explorer_wind_up(struct explorer *explorer);

/* Switches to one of the views that play.view names. */
void explorer_show(struct explorer *explorer, enum play_view view);

/* Takes in the notes of the layers that are made. */
void explorer_update_notes(struct explorer *explorer);

/* Calls editor_await(), and brings all that depends on the map up to date. */
bool explorer_await(struct explorer *explorer);

/* Does what a key stands for now, if anything. It is in commands.c. */
void commands_press(struct explorer *explorer, uint32_t key);

/* scene.c */

/* Brings the caches, the marks and the torch up to date. Call it after every event. */
void scene_follow(struct explorer *explorer);
void scene_forget(struct explorer *explorer);

/* Returns the map with its marks, overlay, route and torch. It borrows from the explorer. */
struct scene explorer_scene(struct explorer *explorer);

/* Adds to a scene the way from its player, or else from its start, to the goal. */
void explorer_add_way(struct explorer *explorer, struct scene *scene);

/* Each of these fills in a part of the cache. A large map gets only the quick metrics. */
const struct map_cache *explorer_measure(struct explorer *explorer);
const struct islands *explorer_islands(struct explorer *explorer);
const struct distances *explorer_distances(struct explorer *explorer);
const struct state *explorer_earlier(struct explorer *explorer);       /* zeroed at a first step */
const struct rewrite_watch *explorer_rules(struct explorer *explorer); /* NULL in other stages */

/* Removes the marks of birth and death. */
void step_marks_clear(struct step_marks *marks);

/* Shows one frame more of the trace. Returns false if all of it was shown already. */
bool step_marks_unfold(struct step_marks *marks);

/* playback.c */

void motion_stop(struct motion *motion);

/* Ends the replay, if one is on, and its playing. */
void replay_end(struct explorer *explorer);

/* Makes a scene show the replay, if one is on. The scene borrows from it. */
void replay_show(struct replay *replay, struct scene *scene);

/* These show the next frame of what is being played or travelled, and say when another is due. */
void play_on(struct explorer *explorer, int64_t now);
void travel_on(struct explorer *explorer, int64_t now); /* in moves.c, as is the next */

/* Handles a click on the map. The first click inspects a tile, and a second travels there. */
void action_click(struct explorer *explorer, struct point cell);

/* exit_search.c */

/* Starts at step 0. The layer must have an exit, and `from` must be one of its interior tiles. */
struct exit_search exit_search_start(const struct visit *visit, const struct layer *layer,
                                     struct tile from);
void exit_search_free(struct exit_search *search); /* accepts a zeroed struct too */

/* Goes to a step, or as near to it as the search gets before it ends or is cancelled. */
void exit_search_seek(struct exit_search *search, const struct layer *layer, int step,
                      const struct progress *progress);

/* Whether the exit has been reached, or no tile is left to expand. */
bool exit_search_has_ended(const struct exit_search *search);

/* Returns a tile's set and its f, g and h, for the caller to free, or NULL off the floor. */
char *exit_search_explain(const struct exit_search *search, struct tile tile);

/* painter.c */

/* Returns what the cursor is on: the sheet, or else the layer in view. */
const struct layer *painter_layer(const struct explorer *explorer);

/* Returns the material as it is painted, which on an algorithm's own tiles is wall or floor. */
struct material explorer_material(const struct explorer *explorer);

/* Call this after every event. It cancels a gesture whose map or target has changed under it. */
void painter_follow(struct explorer *explorer);

/* Gives up the gesture, if there is one. */
void painter_cancel(struct painter *painter);

/* Ends any gesture before something else is done, and keeps a stroke or a move if it can. */
void explorer_settle(struct explorer *explorer);

/* Stops painting, and frees all that the painter holds. */
void painter_stop(struct painter *painter);

/* Changes a scene to show the gesture as it would turn out. The scene borrows from the painter. */
void painter_show(struct explorer *explorer, struct scene *scene);

/* Handles a click, a drag or a release while painting. */
void action_paint_by_mouse(struct explorer *explorer, enum event_kind kind, struct point cell);

/*
 * Closes every panel, and begins painting a drawing of the layer in view. `setting` and `place` are
 * as in `struct sheet`. If that drawing cannot be painted, it only says why, and returns false.
 */
bool explorer_paint_drawing(struct explorer *explorer, const struct setting *setting, int place);

/* Stops painting, if that is on a drawing. */
void explorer_leave_drawing(struct explorer *explorer);

/* The screen: screen.c, status.c, facts.c, preview.c, paint_bar.c and legend.c */

/* Drawing changes nothing in the explorer except its cameras, caches and recorded sizes. */
void screen_draw(struct explorer *explorer, const struct canvas *canvas);

/*
 * Draws the preset, algorithm, rule, step, seed, layer, score, finds, notes and keys, and a
 * timeline where there is room.
 */
void status_draw(const struct explorer *explorer, const struct canvas *canvas, int y);

/*
 * Draws the first of these that applies: the facts of the cursor's tile, the overlay's legend, what
 * an algorithm is doing, a greeting, how far a hunter's goal was, or the map's metrics. Returns
 * the row above what it drew.
 */
int facts_draw(struct explorer *explorer, const struct scene *scene, const struct canvas *canvas,
               int y);

/*
 * Returns what the search, the rule or the pass at work makes of the cursor's tile, for the caller
 * to free, or NULL. It marks in the scene the neighbours that a rule reads.
 */
char *facts_on_cursor(struct explorer *explorer, struct scene *scene);

/* Makes the next step if it is wanted, and returns as a tick does. Cancelling turns it off. */
int64_t preview_tick(struct explorer *explorer, int64_t now, bool *changed);
void preview_draw(const struct explorer *explorer, const struct scene *scene,
                  const struct canvas *canvas);

void paint_bar_draw(const struct explorer *explorer, const struct scene *scene,
                    const struct canvas *canvas, int y);
void paint_bar_click(struct explorer *explorer, int x);

/* Draws a sample and a name for all that the view has, from row y. Returns the row after them. */
int legend_draw(const struct explorer *explorer, const struct canvas *canvas, int y);

/* Says, in sentences, the rules of a game that are not those of an ordinary walk; or else "". */
struct phrase legend_rules(const struct game *game);

/* Returns how a material looks in the biome at the focus of a scene, on that canvas. */
struct cell legend_sample(const struct scene *scene, const struct material *material,
                          const struct canvas *canvas);

/* Draws a sample, which is two cells wide, as a tile is. */
void legend_draw_sample(const struct canvas *canvas, int x, int y, struct cell sample);
