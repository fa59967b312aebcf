/* The world as an isometric game would show it: layers above one another, linked by stairs. */
#ifndef HEXCAVE_VIEWS_3D_STACK_H
#define HEXCAVE_VIEWS_3D_STACK_H

#include "views/scene.h"
#include "world/world.h"

/*
 * Paints every cell, in a time that depends only on the canvas. `scene` is of one of the world's
 * layers, which is drawn in front. Layers that are not made yet are left out.
 */
void stack_draw(const struct world *world, const struct scene *scene, const struct canvas *canvas);

#endif
