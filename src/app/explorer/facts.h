/* The line under the map, when it has no message to show. */
#ifndef HEXCAVE_EXPLORER_FACTS_H
#define HEXCAVE_EXPLORER_FACTS_H

#include "explorer/state.h"

/*
 * Draws the first of these that applies: the facts of the cursor's tile, the overlay's legend, what
 * an algorithm is doing, a greeting, how far a hunter's goal was, or the map's metrics. Returns
 * the row above what it drew.
 */
int facts_draw(struct explorer *explorer, const struct scene *scene, const struct canvas *canvas,
               int y);

#endif
