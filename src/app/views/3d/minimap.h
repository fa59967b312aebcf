/* The small map in a corner of the first-person view: north up, with the player in the middle. */
#ifndef HEXCAVE_VIEWS_3D_MINIMAP_H
#define HEXCAVE_VIEWS_3D_MINIMAP_H

#include "views/3d/pose.h"
#include "views/scene.h"

/* Paints every cell of the canvas. The scene is one from scene_begin(). */
void minimap_draw(const struct scene *scene, const struct pose *pose, const struct canvas *canvas);

#endif
