/* Saves the editor's settings as a preset, in two steps so that the user first sees the changes. */
#ifndef HEXCAVE_EDITOR_EDITOR_FILES_H
#define HEXCAVE_EDITOR_EDITOR_FILES_H

#include "editor/editor.h"
#include "formats/preset_patch.h"

/*
 * Lists what saving to `path` would change in the text of the preset that is open, or would write
 * into an empty one. Over the open file, the seed and the step in view begin as left out, since
 * they come of looking. The changes that `earlier`, which may be NULL, also has are left out as
 * there.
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

#endif
