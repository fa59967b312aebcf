/* Facts about tiles, painted over the map in colour and in glyphs that say the same without it. */
#ifndef HEXCAVE_VIEWS_OVERLAY_H
#define HEXCAVE_VIEWS_OVERLAY_H

#include "grid/distance.h"
#include "grid/islands.h"
#include "views/scene.h"

enum overlay_kind {
    OVERLAY_NONE,
    OVERLAY_BIOMES,
    OVERLAY_HEIGHTS,
    OVERLAY_ISLANDS,
    OVERLAY_DISTANCE,
    OVERLAY_CHANGE,
    OVERLAY_KINDS,
};

/* It borrows what its kind needs. */
struct overlay {
    enum overlay_kind kind;
    const struct islands *islands;     /* of the algorithm's own floor */
    const struct distances *distances; /* from the start; no costs if there is no start */
    const struct plane *before;        /* the floor that was shown last; no plane if none was */
};

/* `cell` is how the tile looks without it. */
struct cell overlay_cell(const struct scene *scene, struct tile tile, struct cell cell);

/* Fills row y with the overlay's name and what its glyphs and colours mean. */
void overlay_draw_legend(const struct scene *scene, const struct canvas *canvas, int y);

#endif
