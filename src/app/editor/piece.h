/* A piece is a drawing that was cut from a layer, to be put down elsewhere, turned or mirrored. */
#ifndef HEXCAVE_EDITOR_PIECE_H
#define HEXCAVE_EDITOR_PIECE_H

#include "editor/paint_draft.h"

/* Returns the piece on some tiles, at least one. Give it to shared_release(). */
struct drawing *piece_cut(const struct layer *layer, enum paint_target target,
                          const struct plane *tiles);

/* What becomes of the place that a piece came from. */
enum piece_use {
    PIECE_COPY,
    PIECE_MOVE, /* it is left as wall, and the piece takes its start and its exit along */
};

/*
 * Returns the paint that puts the piece's kinds and things down, as far as they fall inside the
 * ring. Unless `covered` is NULL, it receives the tiles that they fall on.
 */
struct edit *piece_paint(const struct drawing *piece, struct drawing_pose pose, enum piece_use use,
                         struct plane *covered);

#endif
