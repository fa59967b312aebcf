/*
 * The stack shows every layer of a world as a card, in order down each column. The chosen one is
 * also shown large where there is room, and where there are too many the cards shrink to a list.
 */
#ifndef HEXCAVE_VIEWS_3D_STACK_H
#define HEXCAVE_VIEWS_3D_STACK_H

#include "views/scene.h"
#include "world/world.h"

/*
 * Paints every cell. `scene` is of the chosen layer. A layer that is not made yet has a card
 * without a picture.
 */
void stack_draw(const struct world *world, const struct scene *scene, const struct canvas *canvas);

/* Returns the index of the layer whose card is at a cell of a canvas of that size, or else -1. */
int stack_layer_at(const struct world *world, int chosen, struct point size, struct point cell);

/* Returns how many cards one column has on a canvas of that size. */
int stack_column_length(const struct world *world, struct point size);

#endif
