/* The two lines that describe the map. */
#ifndef HEXCAVE_EXPLORER_STATUS_H
#define HEXCAVE_EXPLORER_STATUS_H

#include "explorer/explorer.h"

/* The preset, algorithm, step, seed, layer and score, and a timeline where there is room. */
void status_draw(const struct explorer *explorer, const struct canvas *canvas, int y);

/* The tile under the cursor, or the overlay's legend, or the metrics. */
void status_draw_facts(struct explorer *explorer, const struct scene *scene,
                       const struct canvas *canvas, int y);

/* "gen" for an automaton, otherwise "step". */
const char *status_step_word(const struct layer *layer);

#endif
