/* Overlays show a fact about each tile, in colour and in a glyph that says the same without it. */
#ifndef HEXCAVE_VIEWS_OVERLAY_H
#define HEXCAVE_VIEWS_OVERLAY_H

#include "export/layer_image.h"
#include "grid/distance.h"
#include "grid/islands.h"
#include "tui/canvas.h"

enum overlay_kind {
    OVERLAY_NONE,
    OVERLAY_BIOMES,
    OVERLAY_HEIGHTS,
    OVERLAY_ISLANDS,
    OVERLAY_DISTANCE,
    OVERLAY_CHANGE,
    OVERLAY_PLAN, /* the rooms and links of a level that was made from a plan */
    OVERLAY_KINDS,
};

/* The name of each overlay, and a line about what it shows. */
extern const char *const overlay_names[OVERLAY_KINDS], *const overlay_abouts[OVERLAY_KINDS];

/* An overlay borrows what it points to. Of the last three, only what its kind needs is set. */
struct overlay {
    enum overlay_kind kind;
    const struct layer *layer;
    const struct islands *islands;     /* of the algorithm's own floor */
    const struct distances *distances; /* from the start; it has no costs if there is no start */
    const struct plane *before;        /* the floor before its last change; empty if none */
};

/*
 * Returns the cell for a tile that is shown as wall or as ground, with that glyph. Pools are not
 * asked about: they keep their own look, so that an overlay never hides where one can walk.
 */
struct cell overlay_cell(const struct overlay *overlay, struct tile tile, bool wall, int glyph);

/* Returns the one colour that stands for such a cell, in a view that has no glyphs. */
colour overlay_colour(struct cell cell);

/* What an overlay's colours and glyphs mean. */
struct overlay_legend {
    struct cell cells[MAX_BIOMES];
    struct image_key keys[MAX_BIOMES]; /* the same entries, with their meanings */
    int count;
    bool is_scale; /* the entries are steps of one scale, so a line of text shows only the cells */
    char remark[64]; /* follows them on that line */
};

struct overlay_legend overlay_legend(const struct overlay *overlay);

/* Fills row y with the overlay's name and what its glyphs and colours mean. */
void overlay_draw_legend(const struct overlay *overlay, const struct canvas *canvas, int y);

#endif
