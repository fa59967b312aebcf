/* A piece is a selected part of a layer, which can be put down elsewhere, turned or mirrored. */
#ifndef HEXCAVE_EDITOR_PIECE_H
#define HEXCAVE_EDITOR_PIECE_H

#include "editor/paint_draft.h"
#include "tiles/legend.h"

/* A zeroed struct is no piece, and can be freed. */
struct piece {
    struct grid grid;
    struct tile_map map; /* the whole layer, as it was when the piece was selected */
    struct plane tiles;  /* those of the piece */
    struct tile pivot;   /* the tile that it turns about */
};

/* Takes ownership of `tiles`, of which at least one is set. */
struct piece piece_make(const struct layer *layer, enum paint_target target, struct plane tiles);
void piece_free(struct piece *piece);

/* A piece is first mirrored from left to right, then turned clockwise by so many sides. */
struct piece_pose {
    struct tile at; /* where the pivot goes */
    int turn;
    bool mirrored;
};

/* Returns the tile that one of the piece's comes to lie on. It may be off the grid. */
struct tile piece_locate(const struct piece *piece, struct piece_pose pose, struct tile tile);

/* What becomes of the place that a piece came from. */
enum piece_use {
    PIECE_COPY,
    PIECE_MOVE, /* it is left as wall, and the piece takes its start and its exit along */
};

/*
 * Returns the paint that puts the piece's kinds and things down, as far as they fall inside the
 * ring. Unless `covered` is NULL, it receives the tiles that they fall on.
 */
struct edit *piece_paint(const struct piece *piece, struct piece_pose pose, enum piece_use use,
                         struct plane *covered);

/*
 * Returns the piece as the rows of a vault, with ? round it and with its exit but not its start.
 * *legend becomes the legend of its things, or NULL. The caller frees both. Returns NULL
 * if the things have too many names for that.
 */
char *piece_format_vault(const struct piece *piece, struct legend **legend, struct error *error);

/* Returns the smallest box round the piece as the rows of a `sample` drawing. Free them. */
char *piece_format_sample(const struct piece *piece, const struct legend *legend);

/* Returns the longer side of that box. */
int piece_side(const struct piece *piece);

#endif
