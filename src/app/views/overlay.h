/* Overlays show a fact about each tile, in colour and in a glyph that says the same without it. */
#ifndef HEXCAVE_VIEWS_OVERLAY_H
#define HEXCAVE_VIEWS_OVERLAY_H

#include "grid/distance.h"
#include "grid/islands.h"
#include "tui/canvas.h"
#include "world/layer.h"

enum overlay_kind {
    OVERLAY_NONE,
    OVERLAY_BIOMES,
    OVERLAY_HEIGHTS,
    OVERLAY_ISLANDS,
    OVERLAY_DISTANCE,
    OVERLAY_CHANGE,
    OVERLAY_KINDS,
};

/* An overlay borrows what it points to. Of the last three, only what its kind needs is set. */
struct overlay {
    enum overlay_kind kind;
    const struct layer *layer;
    const struct islands *islands;     /* of the algorithm's own floor */
    const struct distances *distances; /* from the start; it has no costs if there is no start */
    const struct plane *before;        /* the floor before its last change; empty if none */
};

/*
 * Replaces *cell, for a tile that is shown as wall or not. Returns false, and leaves the cell, if
 * the overlay has nothing to say about that tile.
 */
bool overlay_cell(const struct overlay *overlay, struct tile tile, bool wall, struct cell *cell);

/* Fills row y with the overlay's name and what its glyphs and colours mean. */
void overlay_draw_legend(const struct overlay *overlay, const struct canvas *canvas, int y);

#endif
