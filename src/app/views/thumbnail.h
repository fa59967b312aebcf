/*
 * A small picture of a layer, for telling caves apart at a glance. A pixel is rock only if all its
 * tiles are, so a thin tunnel never breaks; the less of a pixel is open, the dimmer it is.
 */
#ifndef HEXCAVE_VIEWS_THUMBNAIL_H
#define HEXCAVE_VIEWS_THUMBNAIL_H

#include "views/scene.h"

/* Returns the columns and rows that the picture takes when it has that much room. */
struct point thumbnail_size(const struct grid *grid, struct point room);

/* Draws it in true proportions.  The layer is made, but needs no scenery. */
void thumbnail_draw(const struct layer *layer, const struct canvas *canvas);

/* Draws a scene likewise, with its player, and with only as much as its torch has shown. */
void thumbnail_draw_scene(const struct scene *scene, const struct canvas *canvas);

/* Stretches only the ground over the whole canvas, with four pixels in each cell. */
void thumbnail_stretch(const struct scene *scene, const struct canvas *canvas);

#endif
