/* Blurs a canvas on which any view has been drawn. */
#ifndef HEXCAVE_VIEWS_BLUR_H
#define HEXCAVE_VIEWS_BLUR_H

#include "tui/canvas.h"

/*
 * Mixes each cell with those around it: as colour, or as a ramp of glyphs where there is too little
 * of that. The player and the features keep their glyphs, so the game can still be played.
 */
void blur_canvas(const struct canvas *canvas);

#endif
