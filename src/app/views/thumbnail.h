/* A small picture of a layer, for telling caves apart at a glance. */
#ifndef HEXCAVE_VIEWS_THUMBNAIL_H
#define HEXCAVE_VIEWS_THUMBNAIL_H

#include "tui/canvas.h"
#include "world/layer.h"

/* Draws it in the middle of the canvas. The layer is made, but needs no scenery. */
void thumbnail_draw(const struct layer *layer, const struct canvas *canvas);

/* The same, but a map that nearly fits loses its edges rather than its thin walls. */
void thumbnail_draw_sharp(const struct layer *layer, const struct canvas *canvas);

#endif
