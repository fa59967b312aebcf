/* What the explorer says of the map when it has no message to show. */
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

/*
 * Returns what the search, the rule or the pass at work makes of the cursor's tile, for the caller
 * to free, or NULL. It marks in the scene the neighbours that a rule reads.
 */
char *facts_on_cursor(struct explorer *explorer, struct scene *scene);

#endif
