/* Turns one layer of a draft into a snapshot. */
#ifndef HEXCAVE_IMPORT_DRAFT_SNAPSHOT_H
#define HEXCAVE_IMPORT_DRAFT_SNAPSHOT_H

#include "import/draft.h"

/*
 * `by` leads from the file's coordinates to the grid's, whose ring has only wall and empty cells.
 * The settings give the things their glyphs and the heights their scale. Returns a sealed snapshot,
 * or NULL after a mistake.
 */
struct snapshot *draft_snapshot(const struct draft *draft, int index, struct tile by,
                                const struct resolved *resolved, struct error *error);

#endif
