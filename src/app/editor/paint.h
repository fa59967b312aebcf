/* The editor's changes by hand: tools, paint, selected pieces, and drawings that are painted. */
#pragma once

#include "editor/editor.h"

/* Tools (tool.c), which only say which tiles a gesture covers */

enum tool_kind { TOOL_BRUSH, TOOL_LINE, TOOL_BOX, TOOL_HEXAGON, TOOL_FILL, TOOL_KINDS };

extern const char *const tool_names[TOOL_KINDS];

enum { TOOL_MAX_RADIUS = 32 };

/* A zeroed struct is the smallest brush. */
struct tool {
    enum tool_kind kind;
    int radius;  /* of the brush and the line; 0 covers one tile */
    bool hollow; /* a box or a hexagon is only its outline */
};

static inline bool tool_has_radius(struct tool tool)
{
    return tool.kind == TOOL_BRUSH || tool.kind == TOOL_LINE;
}

static inline bool tool_can_be_hollow(struct tool tool)
{
    return tool.kind == TOOL_BOX || tool.kind == TOOL_HEXAGON;
}

/*
 * Adds to a plane the tiles that any tool but the fill covers from one tile to another. A box has
 * those two as corners, and a hexagon has the first as its centre. Either may be on the ring.
 */
void tool_cover(struct tool tool, const struct grid *grid, struct tile from, struct tile to,
                struct plane *tiles);

/* What the tiles of a fill have in common with the one that it begins at. */
enum likeness { LIKE_KIND, LIKE_BIOME, LIKE_STATE /* wall or floor, before the passes */ };

/* Returns a new plane of the connected tiles that are like `from`. */
struct plane tool_fill(const struct layer *layer, struct tile from, enum likeness likeness);

/* Paint (paint.c) */

/* What a gesture changes. */
enum paint_target {
    ON_LEVEL, /* the finished level, where exactly the painted tiles change */
    ON_STATE, /* the algorithm's own tiles, from which the passes make the level again */
};

/*
 * A draft is a copy of a layer with one gesture's paint on it. The screen shows it while the
 * gesture goes on, and the editor takes it or refuses it at the end. A zeroed struct is no draft.
 */
struct paint_draft {
    struct layer layer;
    struct edit *paint;
    enum paint_target target;
    char refusal[160];    /* why the paint cannot stay, or else empty */
    struct plane cut_off; /* the tiles that a refused gesture would put out of reach, if any */
};

/* Returns what painting changes on the layer in view. `raw` says that its state is being shown. */
enum paint_target editor_paint_target(const struct editor *editor, bool raw);

/* Returns a draft of the layer in view, which owns `paint`. ON_STATE takes only wall and floor. */
struct paint_draft editor_draft(const struct editor *editor, struct edit *paint,
                                enum paint_target target);
void paint_draft_free(struct paint_draft *draft);

/* Returns how many tiles of the draft differ from those of the layer in view. */
int editor_count_changes(const struct editor *editor, const struct paint_draft *draft);

/* Makes a draft's change as one undo entry, and says what it did or why it is refused. */
bool editor_paint(struct editor *editor, const struct paint_draft *draft, const char *change);

/* Swaps wall and floor on one of the algorithm's own tiles. */
bool editor_toggle_state(struct editor *editor, struct tile tile);

/* Takes all that was drawn or painted off the layer in view. */
bool editor_clear_edits(struct editor *editor);

/* Pieces (piece.c): drawings that were cut from a layer, to be put down elsewhere or kept */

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

/* Replaces a piece with the same part of another roll of the layer, joined to what is round it. */
bool editor_roll_piece(struct editor *editor, const struct drawing *piece, enum paint_target target,
                       uint64_t chance);

/* Adds a piece to the layer's vaults: in its place if it fits there, and otherwise anywhere. */
bool editor_keep_vault(struct editor *editor, const struct drawing *piece);

/* Makes a piece the layer's `sample.layout`, and switches the layer to that algorithm. */
bool editor_keep_sample(struct editor *editor, const struct drawing *piece);

/*
 * A sheet (sheet.c) is the drawing of a vault or a sample, laid out as a layer with room round it,
 * so that the painter can work on it as it does on the map. Each gesture rewrites the drawing's
 * setting. For a vault with `use`, that is the named drawing.
 */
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
