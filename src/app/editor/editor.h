/*
 * The explorer's open map, and every change that can be made to it. A change either happens whole,
 * can be undone and is autosaved, or it fails, leaves everything as it was, and says why in the
 * editor's message.
 */
#ifndef HEXCAVE_EDITOR_EDITOR_H
#define HEXCAVE_EDITOR_EDITOR_H

#include "editor/autosaver.h"
#include "editor/history.h"
#include "files/save.h"

/* Whether a message is news of success, of failure, or neither. */
enum tone { TONE_PLAIN, TONE_GOOD, TONE_BAD };

struct editor {
    struct document document; /* never half changed, since slow work may pause to save it */
    struct history history;
    struct autosaver autosaver;
    struct build_context build;
    unsigned version;   /* goes up whenever the map may look different, so that caches can tell */
    uint64_t stamp;     /* the document_stamp() when the editor last read it */
    bool reload_failed; /* the document lacks what that file held then */
    bool stepping;      /* the last change was a step, so further steps join its undo entry */
    struct {
        char text[1024];
        enum tone tone;
    } message;
};

/* Takes ownership of the document and of the build context's timeline. */
struct editor editor_make(struct document document, struct build_context build);
void editor_free(struct editor *editor);

/* Has the document, which was loaded from `file` and is unchanged, go on being saved there. */
void editor_resume(struct editor *editor, struct autosave file);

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

static inline const struct config *editor_config(const struct editor *editor)
{
    return editor->document.game.world.config;
}

/* Sets the message that is shown under the map. */
void editor_say(struct editor *editor, enum tone tone, const char *format, ...) PRINTF_LIKE(3, 4);

/* Shows the first line of an error as the message, and returns false. */
bool editor_complain(struct editor *editor, const struct error *error);

/*
 * Ends a change that was made on `next`, a clone of the document. If `ok`, and the layers that the
 * screen needs can be made, the clone becomes the document. Otherwise it is freed and the error is
 * shown. `change` is a string literal that names the change for undo, or NULL for a step.
 */
bool editor_commit(struct editor *editor, struct document *next, bool ok, struct error *error,
                   const char *change);

/* Takes ownership of `next` and makes it the document, with an undo entry as in editor_commit(). */
void editor_replace(struct editor *editor, struct document next, const char *change);

/* Returns whether `config` gives that setting the same value in the same scope. */
bool editor_config_has(const struct config *config, const struct assignment *given);

/*
 * Changes one setting at PRIORITY_PANEL, on one layer or ALL_LAYERS. `entry` is the stage whose own
 * value it is, from 1, or else 0. A change for all layers leaves each layer's own value as it is.
 */
bool editor_set(struct editor *editor, int layer, int entry, const struct setting *setting,
                union value value);

/* Gives the document another config, which this frees. */
bool editor_configure(struct editor *editor, struct config *config, const char *change);

/* Takes back what editor_set() did. */
bool editor_unset(struct editor *editor, int layer, int entry, const struct setting *setting);

/* Returns the scope in which editor_set() would make that change. */
struct scope editor_scope(const struct editor *editor, int layer, int entry,
                          const struct setting *setting);

/* The view follows the player back to the first layer, unless it was on another than theirs. */
bool editor_reseed(struct editor *editor, uint64_t seed);

bool editor_seek(struct editor *editor, struct moment target);

/* Steps forward or back, as game_step_target() describes. Returns false at either end. */
bool editor_step(struct editor *editor, int steps);

/*
 * Opens a source in place of the document. `window`, if not NULL, is the size in characters that a
 * built-in preset should fill.
 */
bool editor_open(struct editor *editor, const char *name, const struct point *window);

/*
 * Gives a source that was just loaded the current seed, unless it has its own, and with `window`
 * the window's size. editor_open() does this, so a preview that does too shows what will open.
 */
void editor_adapt(const struct editor *editor, struct source *source, const struct point *window);

/* Reads the open preset file again, keeping the options and the settings panel's changes. */
bool editor_reload(struct editor *editor);

/* Returns whether `path` is the preset file that the document follows. */
bool editor_follows(const struct editor *editor, const char *path);

void editor_undo(struct editor *editor);
void editor_redo(struct editor *editor);

/*
 * Applies game_revise() to the clone `next`. If that cuts off drawn tiles, the clone begins a new
 * line of work, so that the drawing stays in its autosave.
 */
bool editor_revise(struct editor *editor, struct document *next, const struct config *config,
                   struct error *error);

/* The functions below have no undo entry. Only a move can change the map, under `play.pace`. */

bool editor_look(struct editor *editor, int layer);
enum outcome editor_move(struct editor *editor, enum direction direction);
bool editor_take_stairs(struct editor *editor);

/* Puts the player on the start of the first layer, or of the one in view, to walk from there. */
void editor_restart(struct editor *editor, int layer);

/* Makes every layer, for saving or for the stack view. */
bool editor_need_all(struct editor *editor);

#endif
