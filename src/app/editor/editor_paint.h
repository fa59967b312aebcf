/* The editor's changes by hand: paint, and what can be done with a selected piece. */
#ifndef HEXCAVE_EDITOR_EDITOR_PAINT_H
#define HEXCAVE_EDITOR_EDITOR_PAINT_H

#include "editor/editor.h"
#include "editor/piece.h"

/* Returns what painting changes on the layer in view. `raw` says that its state is being shown. */
enum paint_target editor_paint_target(const struct editor *editor, bool raw);

/*
 * Returns paint_draft_make() of the layer in view, which is also refused if it harms another layer.
 */
struct paint_draft editor_draft(const struct editor *editor, struct edit *paint,
                                enum paint_target target);

/*
 * Makes a draft's change as one undo entry, and says what it did or why it is refused. `change` is
 * a string literal that names it for undo.
 */
bool editor_paint(struct editor *editor, const struct paint_draft *draft, const char *change);

/* Makes a draft of the paint, which this takes ownership of, and calls editor_paint(). */
bool editor_paint_at_once(struct editor *editor, struct edit *paint, enum paint_target target,
                          const char *change);

/* Swaps wall and floor on one of the algorithm's own tiles. */
bool editor_toggle_state(struct editor *editor, struct tile tile);

/* Takes all that was drawn or painted off the layer in view. */
bool editor_clear_edits(struct editor *editor);

/* Freezes the layer in view as it stands, or thaws it. */
bool editor_toggle_frozen(struct editor *editor);

/* Replaces a piece with the same part of another roll of the layer, joined to what is round it. */
bool editor_roll_piece(struct editor *editor, const struct drawing *piece, enum paint_target target,
                       uint64_t chance);

/* Adds a piece to the layer's vaults: in its place if it fits there, and otherwise anywhere. */
bool editor_keep_vault(struct editor *editor, const struct drawing *piece);

/* Makes a piece the layer's `sample.layout`, and switches the layer to that algorithm. */
bool editor_keep_sample(struct editor *editor, const struct drawing *piece);

#endif
