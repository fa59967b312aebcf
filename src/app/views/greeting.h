/* The line that tells a new player who they are and where to go. */
#ifndef HEXCAVE_VIEWS_GREETING_H
#define HEXCAVE_VIEWS_GREETING_H

#include "views/scene.h"

/* Draws it on row y, with each glyph in its colour on the map. The layer has an exit. */
void greeting_draw(const struct layer *layer, const struct canvas *canvas, int y);

#endif
