/* The line above the map and the line below it, which describe the map. */
#ifndef HEXCAVE_EXPLORER_STATUS_H
#define HEXCAVE_EXPLORER_STATUS_H

#include "explorer/state.h"

/*
 * Draws the preset, algorithm, rule, step, seed, layer, score and keys, and a timeline where there
 * is room.
 */
void status_draw(const struct explorer *explorer, const struct canvas *canvas, int y);

/* Draws the facts of the cursor's tile, or else the overlay's legend, a greeting or the metrics. */
void status_draw_facts(struct explorer *explorer, const struct scene *scene,
                       const struct canvas *canvas, int y);

/* Returns "gen" for an automaton, and otherwise "step". */
const char *status_step_word(const struct layer *layer);

#endif
