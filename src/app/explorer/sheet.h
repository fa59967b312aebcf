/*
 * A sheet is the drawing of a vault or a sample, laid out as a layer with room round it, so that
 * the painter can work on it as it does on the map. Each gesture rewrites the drawing's setting.
 * For a vault with `use`, that is the named drawing.
 */
#ifndef HEXCAVE_EXPLORER_SHEET_H
#define HEXCAVE_EXPLORER_SHEET_H

#include "editor/editor.h"
#include "editor/paint_draft.h"

struct sheet {
    const struct setting *setting; /* `sample.layout`, `vaults.N.layout` or `drawings` */
    int place;                     /* its stage, its vault or its drawing, from 1 */
    struct layer layer;            /* has only what the views need to draw it */
    struct plane own;              /* the tiles that belong to the drawing */
    unsigned version;              /* the editor's, when the sheet was last read or written */
};

/* Reads a drawing of the layer in view. Returns NULL, and says why, if it cannot be painted. */
struct sheet *sheet_open(struct editor *editor, const struct setting *setting, int place);
void sheet_free(struct sheet *sheet); /* accepts NULL too */

static inline bool sheet_is_sample(const struct sheet *sheet)
{
    return sheet->setting == SETTING(sample.layout);
}

/* Reads the drawing again if something else has changed the map. Returns false if it has gone. */
bool sheet_follow(struct sheet *sheet, const struct editor *editor);

/* Takes ownership of `paint`, and returns the sheet with it laid on. */
struct paint_draft sheet_draft(const struct sheet *sheet, struct edit *paint);

/*
 * These add a draft's paint to the drawing, or take tiles out of it, as one undo entry. A drawing
 * that gives no map stays in the sheet, so that it can be painted on until it does.
 */
void sheet_paint(struct sheet *sheet, struct editor *editor, const struct paint_draft *draft);
void sheet_erase(struct sheet *sheet, struct editor *editor, const struct plane *tiles);

#endif
