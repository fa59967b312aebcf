/* A small picture of a layer, in true proportions, for telling caves apart at a glance. */
#ifndef HEXCAVE_VIEWS_THUMBNAIL_H
#define HEXCAVE_VIEWS_THUMBNAIL_H

#include "views/scene.h"

/* Returns the columns and rows that the picture takes when it has that much room. */
struct point thumbnail_size(const struct grid *grid, struct point room);

/* Draws it in the middle of the canvas. The layer is made, but needs no scenery. */
void thumbnail_draw(const struct layer *layer, const struct canvas *canvas);
#define thumbnail_draw_sharp thumbnail_draw

/* Draws a scene likewise, with its player, and with only as much as its torch has shown. */
void thumbnail_draw_scene(const struct scene *scene, const struct canvas *canvas);

#endif
