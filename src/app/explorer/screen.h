/* Draws the explorer: a status line, the map, a line of metrics or a message, and key hints. */
#ifndef HEXCAVE_EXPLORER_SCREEN_H
#define HEXCAVE_EXPLORER_SCREEN_H

#include "explorer/state.h"

/* The lines that are not part of the map: those above it, and all of them. */
enum { SCREEN_LINES_ABOVE = 1, SCREEN_LINES = 3 };

/* Drawing changes nothing in the explorer except its cameras, caches and recorded sizes. */
void screen_draw(struct explorer *explorer, const struct canvas *canvas);

#endif
