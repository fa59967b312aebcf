/*
 * A layer shrunk to fewer pixels than it has tiles. A pixel is rock only if all its tiles are, so a
 * thin tunnel never breaks; the less of a pixel is open, the dimmer it is.
 */
#ifndef HEXCAVE_VIEWS_MINIATURE_H
#define HEXCAVE_VIEWS_MINIATURE_H

#include "views/scene.h"

/* Stretches the scene's ground over the whole canvas, with four pixels in each cell. */
void miniature_draw(const struct scene *scene, const struct canvas *canvas);

#endif
