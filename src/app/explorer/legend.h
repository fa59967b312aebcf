/* Explains the glyphs that a map has. */
#ifndef HEXCAVE_EXPLORER_LEGEND_H
#define HEXCAVE_EXPLORER_LEGEND_H

#include "views/scene.h"

/* Draws a sample and a name for all that the layer has, from row y. Returns the row after them. */
int legend_draw(const struct layer *layer, const struct canvas *canvas, int y);

#endif
