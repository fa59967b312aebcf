/*
 * The explorer's open map, and every change that can be made to it. A change happens whole and can
 * be undone, or it fails, leaves everything as it was, and says why in the message.
 */
#ifndef HEXCAVE_EDITOR_EDITOR_H
#define HEXCAVE_EDITOR_EDITOR_H

#include "editor/history.h"
#include "files/source.h"

enum tone { TONE_PLAIN, TONE_GOOD, TONE_BAD };

struct editor {
    struct document document;
    struct history history;
    struct build_context build;
    unsigned version; /* goes up whenever the map may look different, for caches */
    bool unsaved;     /* something changed that --resume should bring back */
    char *autosave;   /* this run's file, once there is one */
    uint64_t stamp;   /* of document.path, when it was last read or written here */
    bool stepping;    /* the last change was a step: further steps share its undo */
    struct {
        char text[1024];
        enum tone tone;
    } message;
};

/* Takes over the document and the build context's timeline. */
struct editor editor_make(struct document document, struct build_context build);
void editor_free(struct editor *editor);

/* Starts the game of a loaded source. `name` is what it was loaded by. */
bool document_open(struct document *document, struct source *source, const char *name,
                   const struct build_context *build, struct error *error);

/* The layer in view. */
static inline const struct layer *editor_layer(const struct editor *editor)
{
    return &editor->document.game.world.layers[editor->document.layer];
}

static inline const struct config *editor_config(const struct editor *editor)
{
    return &editor->document.game.world.config;
}

void editor_say(struct editor *editor, enum tone tone, const char *format, ...) PRINTF_LIKE(3, 4);
bool editor_complain(struct editor *editor, const struct error *error); /* returns false */

/*
 * Ends a change that was made on a clone: swaps it in if `ok` and all that shows can be made, and
 * otherwise frees it and complains. `change` is a literal that names it for undo, or NULL for a
 * step.
 */
bool editor_commit(struct editor *editor, struct document *next, bool ok, struct error *error,
                   const char *change);

/* Changes one setting in PRIORITY_PANEL, on one layer or ALL_LAYERS. */
bool editor_set(struct editor *editor, int layer, const struct setting *setting, union value value);

/* Takes back what editor_set() did. */
bool editor_unset(struct editor *editor, int layer, const struct setting *setting);

bool editor_reseed(struct editor *editor, uint64_t seed);

/* The config with the last algorithm of the layer in view replaced. The caller frees it. */
struct config editor_config_with(const struct editor *editor, int algorithm);
bool editor_switch(struct editor *editor, int algorithm);

/* Adds life or a Wolfram code, at generation 0, to work on the layer as it stands. */
bool editor_append(struct editor *editor, int algorithm, int code);

/* Tries another Wolfram code in place of the one that was added last. */
bool editor_recode(struct editor *editor, int code);

bool editor_seek(struct editor *editor, struct moment target);

/* Forward or back, as game_step_target() has it. False at either end. */
bool editor_step(struct editor *editor, int steps);

bool editor_toggle_tile(struct editor *editor, struct tile tile);

/* `window`, if not NULL, is the room in characters that a built-in preset should fill. */
bool editor_open(struct editor *editor, const char *name, const struct point *window);

/*
 * Gives a source that was just loaded the seed in view, unless it has its own, and with `window`
 * the size likewise. editor_open() does this, so a preview that does too shows what will open.
 */
void editor_adapt(const struct editor *editor, struct source *source, const struct point *window);

/* Reads the open preset file again, keeping the options and the panel's changes. */
bool editor_reload(struct editor *editor);

/* Makes a preset that was just saved the open one: the changes are in it now, and end. */
bool editor_follow(struct editor *editor, const char *path);

void editor_undo(struct editor *editor);
void editor_redo(struct editor *editor);

/* Writes this run's file for --resume. */
bool editor_autosave(struct editor *editor, struct error *error);

/* Undo ends with the run, so a drawing that is about to be left behind gets a file of its own. */
bool editor_keep_work(struct editor *editor, struct error *error);

/* game_revise() of a clone, and editor_keep_work() if the clone has lost drawn tiles. */
bool editor_revise(struct editor *editor, struct document *next, const struct config *config,
                   struct error *error);

/* The rest are not changes to the map, and are not undone. */

bool editor_look(struct editor *editor, int layer);
enum outcome editor_move(struct editor *editor, enum direction direction);
bool editor_take_stairs(struct editor *editor);
void editor_replay(struct editor *editor);

/* Makes every layer, for saving or for the stack view. */
bool editor_need_all(struct editor *editor);

#endif
