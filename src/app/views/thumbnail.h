/* A small picture of a cave's shape alone, for telling caves apart at a glance. */
#ifndef HEXCAVE_VIEWS_THUMBNAIL_H
#define HEXCAVE_VIEWS_THUMBNAIL_H

#include "tui/canvas.h"
#include "world/layer.h"

/* In the middle of the canvas. The layer is made, and needs no scenery. */
void thumbnail_draw(const struct layer *layer, const struct canvas *canvas);

#endif
