/* Says in words what an automaton's next generation will do to one tile, and why. */
#ifndef HEXCAVE_WORLD_FORECAST_H
#define HEXCAVE_WORLD_FORECAST_H

#include "world/layer.h"

/*
 * Returns a text such as "4 of 6 alive: born next (B456)" for the caller to free. Returns NULL for
 * a tile of the ring, and if the layer's next step is not a generation of an automaton. It also
 * lists the neighbours that decide the matter, which may be none.
 */
char *forecast_tile(const struct layer *layer, struct tile tile, struct rule_inputs *inputs);

/* Whether the layer's stage may change a tile, which with `within` depends on its region. */
bool forecast_stage_covers(const struct layer *layer, struct tile tile);

#endif
