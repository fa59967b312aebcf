/*
 * The explorer's open map, and every change that can be made to it. A change either happens whole,
 * can be undone and is autosaved, or it fails, leaves everything as it was, and says why in the
 * editor's message. A parameter that is called `change` is a string literal that names it for undo.
 */
#pragma once

#include "editor/document.h"

/* Whether a message is news of success, of failure, or neither. */
enum tone { TONE_PLAIN, TONE_GOOD, TONE_BAD };

/*
 * A line of work is a map as it develops from change to change, and it has one autosave file. The
 * editor begins another line when a change would wipe out what someone tuned or drew. Every
 * document carries the number of its line, so an undo returns to the earlier file as well.
 */
struct line_of_work {
    struct autosave file;
    uint64_t changes;           /* counts every change */
    uint64_t saved_changes;     /* that count as it was when `file` was written */
    struct timespec changed_at; /* the date of the last change */
    char *copy;                 /* a saved map elsewhere that has every change, or NULL */
    struct document left;       /* its last state, if the editor left it before that was saved */
};

/* How long a change waits to be saved, so that a burst of changes costs one write. */
enum { AUTOSAVE_DELAY_MS = 1000 };

struct autosaver {
    LIST_OF(struct line_of_work) lines;
    int64_t due;                 /* when to start the next write, or 0 if that is not decided */
    struct write_result *writer; /* NULL unless a write is under way in the background */
    size_t writing;              /* the line that is being written */
    uint64_t writing_changes;    /* its count of changes when the write began */
    char failure[512];           /* why the last write failed, or "" */
};

struct editor {
    struct document document; /* never half changed, since slow work may pause to save it */
    struct history history;
    struct autosaver autosaver;
    struct build_context build;
    unsigned version;   /* goes up whenever the map may look different, so that caches can tell */
    uint64_t stamp;     /* the document_stamp() when the editor last read it */
    bool reload_failed; /* the document lacks what that file held then */
    bool stepping;      /* the last change was a step, so further steps join its undo entry */
    struct rng chance;  /* for new seeds; it begins at random */
    bool may_defer;  /* its owner calls editor_poll(), so changes may be made in the background */
    bool defers_all; /* so may any change of settings, since nothing needs its result at once */
    unsigned jobs;   /* goes up when such a change begins or fails, and down if it succeeds */
    struct job *job; /* the change that is being made there, or NULL */
    LIST_OF(struct change) set_aside; /* the jobs that were replaced or cancelled, oldest first */
    struct {
        char text[1024];
        enum tone tone;
    } message;
};

/* Takes ownership of the document and of the build context's timeline. */
struct editor editor_make(struct document document, struct build_context build);
void editor_free(struct editor *editor);

/* Returns the layer in view. */
static inline const struct layer *editor_layer(const struct editor *editor)
{
    return &editor->document.game.world.layers[editor->document.layer];
}

/* Whether making or measuring the layer in view takes too long to be done while a key waits. */
static inline bool editor_map_is_large(const struct editor *editor)
{
    return grid_interior(&editor_layer(editor)->grid) > 1 << 18;
}

/* Returns the world, or the one that a change under way will give, whose layers are not made. */
const struct world *editor_world(const struct editor *editor);

static inline const struct config *editor_config(const struct editor *editor)
{
    return editor_world(editor)->config;
}

/* Returns a number that changes when editor_world() may have, but not when a job succeeds. */
static inline unsigned editor_revision(const struct editor *editor)
{
    return editor->version + editor->jobs;
}

/* Returns the layer in view as editor_world() has it. */
static inline const struct layer *editor_planned_layer(const struct editor *editor)
{
    const struct world *world = editor_world(editor);
    return &world->layers[MIN(editor->document.layer, world->layer_count - 1)];
}

/* Sets the message that is shown under the map, and returns true. */
bool editor_say(struct editor *editor, enum tone tone, const char *format, ...) PRINTF_LIKE(3, 4);

/* Does the same, but returns false. */
bool editor_refuse(struct editor *editor, enum tone tone, const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Shows the first line of an error as the message, and returns false. */
bool editor_complain(struct editor *editor, const struct error *error);

static inline uint64_t editor_chance(struct editor *editor)
{
    return rng_next(&editor->chance);
}

/* Takes back the last change. With a `way` of -1 it redoes one that was undone or cancelled. */
void editor_undo(struct editor *editor, int way);

/* Settings (settings.c) */

/* Whether a layer, or ALL_LAYERS, is the one that a change is for or is among its others. */
static inline bool change_reaches(int layer, int first, uint64_t other_layers)
{
    return layer == first || (layer != ALL_LAYERS && layers_have(other_layers, layer));
}

/* Gives the document another config, which this frees. */
bool editor_configure(struct editor *editor, struct config *config, const char *change);

/*
 * Changes one setting at PRIORITY_PANEL, on one layer or ALL_LAYERS. `entry` is the stage whose own
 * value it is, from 1, or else 0. A change for all layers leaves each layer's own value as it is.
 */
bool editor_set(struct editor *editor, int layer, int entry, const struct setting *setting,
                union value value);

/* One of several values. An array of them ends with a zeroed one. */
struct entry_value {
    const struct setting *setting;
    union value value;
    bool left_out; /* the setting loses its value instead */
};

/* Does the same with several values, on a set of other layers too. */
bool editor_set_all(struct editor *editor, int layer, uint64_t other_layers, int entry,
                    const struct entry_value *values, const char *change);

/* Returns the scope in which editor_set() would make that change. */
struct scope editor_scope(const struct editor *editor, int layer, int entry,
                          const struct setting *setting);

/*
 * The view follows the player back to the first layer, unless it was on another than theirs.
 * Someone who was put on a deeper layer to try it stays there.
 */
bool editor_reseed(struct editor *editor, uint64_t seed);

bool editor_seek(struct editor *editor, struct moment target);

/* Steps forward or back, as game_step_target() describes. Returns false at either end. */
bool editor_step(struct editor *editor, int steps);

enum entry_change { ENTRY_REMOVE, ENTRY_COPY, ENTRY_MOVE_DOWN }; /* A copy follows its original. */

/* A change to a list of entries, such as `things`. The other entries keep their values. */
struct list_change {
    const struct setting *list;
    int layer;             /* whose list it is, or ALL_LAYERS for the list that layers share */
    uint64_t other_layers; /* that have the same list, and get the same change */
    int entry;             /* from 1, or 0 for a new last one */

    /* The entry gets these values, and loses those `left_out`. With NULL, `change` applies. */
    const struct entry_value *values;
    enum entry_change change;
};

bool editor_change_list(struct editor *editor, struct list_change change, const char *undo_name);

/* Stages (stages.c) */

enum { NEW_STAGE = -1 };

/* A list of stages that is being changed. Each stage takes its own settings and edits along. */
struct stage_plan {
    int layer; /* whose list it is, or ALL_LAYERS for the list that layers share */
    struct choice_list choices;
    int old_count;         /* the length of the present list */
    int from[MAX_STAGES];  /* each stage's index in the present list, or NEW_STAGE */
    uint64_t other_layers; /* that have the same list, and get the same change */
};

/*
 * Returns the list of the layer in view, unchanged. With `shared`, the plan is for all layers that
 * have the same list, unless this layer has one of its own.
 */
struct stage_plan editor_plan(const struct editor *editor, bool shared);

/* Each of these returns false, and leaves the plan as it is, if there is no room for the change. */
bool stage_plan_insert(struct stage_plan *plan, int index, int algorithm);
bool stage_plan_remove(struct stage_plan *plan, int index);
bool stage_plan_swap(struct stage_plan *plan, int a, int b);

/* Returns whether the layer in view is generated. If it is frozen, this says what it lacks. */
bool editor_check_not_frozen(struct editor *editor, const char *lacks);

bool editor_set_stages(struct editor *editor, const struct stage_plan *plan, const char *change);

/* Replaces the last algorithm of the layer in view. The first only returns the config for that. */
struct config editor_config_with(const struct editor *editor, int algorithm);
bool editor_switch(struct editor *editor, int algorithm);

/*
 * Ends the layer's stages at the step in view, and adds an automaton at generation 0. `rule` is a
 * value for its algorithm's `rule` setting, or NULL to leave that to the algorithm's section.
 */
bool editor_append(struct editor *editor, int algorithm, const union value *rule);

/* Tries another rule in the last stage, which is an automaton, from its generation 0. */
bool editor_replace_rule(struct editor *editor, union value rule);

/*
 * Layers (layers.c). Each change acts on the layer in view, and takes the view to the layer that it
 * has added or moved. A layer takes its settings and its random streams along, so its cave changes
 * only where that depends on the exit above it.
 */

/* Adds a layer below, which has only the settings that all layers share. */
bool editor_add_layer(struct editor *editor);
bool editor_duplicate_layer(struct editor *editor);
bool editor_delete_layer(struct editor *editor);

/* Swaps the layer with the one above it if `way` is -1, or with the one below it if `way` is 1. */
bool editor_move_layer(struct editor *editor, int way);

/* Freezes the layer in view as it stands, or thaws it. */
bool editor_toggle_frozen(struct editor *editor);

/* Files (files.c) */

/*
 * Opens a source in place of the document. `window`, if not NULL, is the size in characters that a
 * built-in preset should fill.
 */
bool editor_open(struct editor *editor, const char *name, const struct point *window);

/* Opens one layer with no settings but the defaults. */
bool editor_new_level(struct editor *editor, const struct point *window);

/*
 * Gives a source that was just loaded the current seed, unless it has its own, and with `window`
 * the window's size. editor_open() does this, so a preview that does too shows what will open.
 */
void editor_adapt(const struct editor *editor, struct source *source, const struct point *window);

/* Reads the open preset file again, keeping the options and the settings panel's changes. */
bool editor_reload(struct editor *editor);

/* Returns the names under the open preset's `include`, with ", " between. The caller frees them. */
char *editor_includes(const struct editor *editor);

/* Has the preset include those instead. Saving writes them into its text. */
bool editor_set_includes(struct editor *editor, const char *names);

/* Returns whether `path` is the preset file that the document follows. */
bool editor_follows(const struct editor *editor, const char *path);

/*
 * Lists what saving to `path` would change in the text of the preset that is open, or would write
 * into an empty one. Over the open file, the seed and the step in view begin as left out, since
 * they come of looking. The changes that `earlier` also has are left out as there.
 *
 * Under another name this does not fail, but may leave `text` NULL: every setting is then written.
 * Call preset_patch_free() afterwards in any case.
 */
bool editor_plan_preset(const struct editor *editor, const char *path,
                        const struct preset_patch *earlier, struct preset_patch *patch,
                        struct error *error);

/*
 * Writes the changes that `shown` does not leave out, and follows that file from then on. What was
 * left out stays on the screen. Whatever a text editor has changed in the file meanwhile is kept.
 */
bool editor_save_preset(struct editor *editor, const char *path, const struct preset_patch *shown,
                        struct save_note *note);

/* Writes any text to a file, and keeps a backup as save_output() does. */
bool editor_save_text(struct editor *editor, const char *path, const char *text,
                      struct save_note *note);

/*
 * Call this at launch. If the document is a saved map that was loaded from the autosave `file`, it
 * goes on being saved there. Otherwise the message tells of work that the last run did not finish.
 */
void editor_resume(struct editor *editor, struct autosave file);

/* The player (editor.c). Of these, only a move that takes a treasure has an undo entry. */

bool editor_look(struct editor *editor, int layer);
enum outcome editor_move(struct editor *editor, enum direction direction);
bool editor_take_stairs(struct editor *editor);

/* Puts the player on the start of the first layer, or of the one in view, to walk from there. */
void editor_restart(struct editor *editor, int layer);

/* Makes every layer, for saving or for the stack view. */
bool editor_need_all(struct editor *editor);

/* Any change of the config, or a step (change.c) */

/* A change that is being put together. */
struct change {
    const char *name;     /* NULL for a step, which has no config but a `target` */
    struct document next; /* begins as a clone of the document, */
    struct config config; /* and this as a clone of its config */
    bool restarts;        /* the game begins anew, with only its score kept, */
    int first_layer;      /* and with the player on this layer */
    bool rewinds;         /* the layer in view then goes to step 0 of its last stage */
    bool deferrable;      /* it may be made in the background, as below */
    struct moment target;
};

struct change editor_begin(const struct editor *editor, const char *name);

/* Makes the change, and frees it. */
bool editor_apply(struct editor *editor, struct change *change);

/*
 * If the editor `may_defer` and the map is large, a deferrable change is only begun, and counts as
 * a success so far. Until editor_poll() takes it in, the document stays as it was, and can be
 * looked at and walked. A change of the seed, of settings or of stages builds on editor_world() and
 * takes its place, but gives that back if it fails. Any other would cancel it, so editor_await()
 * comes first.
 */

#define CHANGE_OF_SEED "the new seed"
#define CHANGE_OF_ALGORITHM "the change of algorithm"

/* A change on its thread, which shares it with the editor. */
struct job {
    struct shared shared;
    struct change change;
    struct world planned; /* what the change's config gives, with no layer made */
    int moves;            /* the player's, when it began */
    struct build_context build;
    bool ok;
    struct error error;

    /* The editor reads only these, `planned` and the change but for its game, until `done`. */
    atomic_bool done, cancelled;
    _Atomic(const char *) work;
    atomic_int percent;
};

static inline bool editor_is_making(const struct editor *editor, const char *change)
{
    return editor->job && editor->job->change.name && strcmp(editor->job->change.name, change) == 0;
}

/* Takes in that change if it is made or fails within so long, and returns whether it did. */
bool editor_poll(struct editor *editor, int milliseconds);

/* Waits for it with a progress bar, and takes it in. Returns false unless it was made. */
bool editor_await(struct editor *editor);

/* Gives it up and says so. Returns false if there is none. */
bool editor_cancel(struct editor *editor);

/* Autosaves (autosaver.c) */

/* Records that the document was saved as a map at `path`, so it is safe even if autosaves fail. */
void autosaver_note_copy(struct editor *editor, const char *path);

/*
 * Collects a finished write and starts one that is due, without waiting for either. `now` is from
 * clock_ms(). Returns when to call it again, or CLOCK_NEVER if all is saved.
 */
int64_t autosaver_tick(struct editor *editor, int64_t now);

/* Skips the delay of a pending write. Call it before work during which no tick can come. */
void autosaver_hurry(struct editor *editor);

/* Returns why some work is not on disk although a write was tried, or NULL if there is none. */
const char *autosaver_failure(const struct editor *editor);

/*
 * Writes every unsaved line and waits for that. One that the state folder cannot take goes to the
 * current folder. With `even_untouched`, the document is written though it has no changes. Returns
 * false if any could not be saved at all; `error` may say what went wrong in either case.
 */
bool autosaver_flush(struct editor *editor, bool even_untouched, struct error *error);

bool autosaver_has_changes(const struct editor *editor);

/* Returns the path of a file that holds the document as it is, for the caller to free, or NULL. */
char *autosaver_path(const struct editor *editor);

/*
 * Each write also notes which work is under way, so that a run that is cut off leaves word of it.
 * This removes the note, and returns its words for the caller to free, or NULL if there is none.
 */
char *autosaver_take_unfinished(void);

/* The rest is for the files of this folder. */

/* Begins a line of work for `document`. It goes on in `file`, unless that is a zeroed struct. */
void autosaver_begin_line(struct editor *editor, struct document *document, struct autosave file);

/* Call this when another document, which may be of another line, has taken the place of `left`. */
void autosaver_leave_line(struct editor *editor, const struct document *left);
void autosaver_note_change(struct editor *editor);
void autosaver_free(struct autosaver *autosaver); /* waits for a write that is under way */

/* Begins the change that was last set aside again, if there is one. */
void editor_retry(struct editor *editor);

/* Forgets the change that is under way, and all that were set aside. */
void editor_drop_changes(struct editor *editor);

/*
 * Ends a change that was made on `next`, a clone of the document. If `ok`, and the layers that the
 * screen needs can be made, the clone becomes the document. Otherwise it is freed and the error is
 * shown. `change` is NULL for a step.
 */
bool editor_commit(struct editor *editor, struct document *next, bool ok, struct error *error,
                   const char *change);

/* Takes ownership of `next` and makes it the document, with an undo entry as in editor_commit(). */
void editor_replace(struct editor *editor, struct document next, const char *change);

/* Returns whether `config` gives that setting the same value in the same scope. */
bool editor_config_has(const struct config *config, const struct assignment *given);

/* Removes each entry whose `layers` are none, since they have all been deleted. */
void config_remove_idle_entries(struct config *config);

/* Moves each layer's own values to where the order puts it, and renumbers sets of layers. */
void config_arrange_layers(struct config *config, const struct layer_order *order);
