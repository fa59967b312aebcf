/*
 * The state of painting: the tool, the material, and the gesture that is under way. Keys and the
 * mouse both work it through the cursor. A gesture changes nothing until it is finished.
 */
#ifndef HEXCAVE_EXPLORER_PAINTER_H
#define HEXCAVE_EXPLORER_PAINTER_H

#include "editor/editor_paint.h"
#include "editor/tool.h"
#include "explorer/sheet.h"
#include "views/scene.h"

enum gesture {
    GESTURE_NONE,
    GESTURE_STROKE, /* the tool is down, and follows the cursor */
    GESTURE_PIECE,  /* a selected piece follows the cursor */
};

/* Only the first five fields are for other files to set. */
struct painter {
    bool on;
    struct sheet *sheet; /* the drawing that is being painted, which it owns; NULL for the map */
    struct tool tool;
    struct material material;
    bool selects; /* the tool selects tiles instead of painting them */

    bool material_is_solid; /* it is a kind that cannot be walked on */
    enum gesture gesture;
    enum paint_target target;
    unsigned version;     /* the editor's version that the gesture belongs to */
    struct tile from, to; /* where the gesture began, and where the cursor is */
    struct plane trail;   /* the tiles that the brush has passed over */
    const struct drawing *piece;
    struct drawing_pose pose;
    enum piece_use use;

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

#define NEW_PAINTER ((struct painter){.material = {MATERIAL_KIND, .kind = TILE_FLOOR}})

/* Gives up the gesture, if there is one. */
void painter_cancel(struct painter *painter);

/* Stops painting, and frees all that the painter holds. */
void painter_stop(struct painter *painter);

/* Returns what the cursor is on: the sheet, or else the layer in view. */
static inline const struct layer *painter_layer(const struct painter *painter,
                                                const struct editor *editor)
{
    return painter->sheet ? &painter->sheet->layer : editor_layer(editor);
}

/* Call this after every event. It cancels a gesture whose map or target has changed under it. */
void painter_follow(struct painter *painter, const struct editor *editor, enum paint_target target,
                    struct tile cursor);

/* Returns the material as it is painted, which on an algorithm's own tiles is wall or floor. */
struct material painter_material(const struct painter *painter);

/* Takes ownership of some paint, and lays it at once. `change` is as for editor_paint(). */
bool painter_lay(struct painter *painter, struct editor *editor, struct edit *paint,
                 const char *change);

/* Takes the piece in hand, or else the tiles under the tool, out of the sheet. */
void painter_erase(struct painter *painter, struct editor *editor);

/* Swaps wall and floor on the interior tile under the cursor. */
void painter_swap(struct painter *painter, struct editor *editor);

/* Puts the tool down. A fill needs nothing more, so it is finished at once. */
void painter_begin(struct painter *painter, struct editor *editor);

/*
 * Paints the stroke, or takes up what it has selected as a piece, or puts the piece down. A piece
 * that was copied, or was refused, stays in hand.
 */
void painter_finish(struct painter *painter, struct editor *editor);

/* Ends any gesture before something else is done, and keeps a stroke or a move if it can. */
void painter_settle(struct painter *painter, struct editor *editor);

/* Takes hold of the piece by a tile if it covers that tile, and otherwise by its middle. */
void painter_grip(struct painter *painter, const struct editor *editor, struct tile tile);

/* These change the piece in hand. */
void painter_turn(struct painter *painter, int way);
void painter_mirror(struct painter *painter);
void painter_toggle_copy(struct painter *painter);
void painter_roll(struct painter *painter, struct editor *editor);

/* Changes a scene to show the gesture as it would turn out. The scene borrows from the painter. */
void painter_show(struct painter *painter, const struct editor *editor, struct scene *scene);

#endif
