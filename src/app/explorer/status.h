/* The status line above the map, which says what is being shown. */
#ifndef HEXCAVE_EXPLORER_STATUS_H
#define HEXCAVE_EXPLORER_STATUS_H

#include "explorer/state.h"

/*
 * Draws the preset, algorithm, rule, step, seed, layer, score, finds, notes and keys, and a
 * timeline where there is room.
 */
void status_draw(const struct explorer *explorer, const struct canvas *canvas, int y);

#endif
