/* The explorer's picture: a status line, the map, a line of metrics or messages, and hints. */
#ifndef HEXCAVE_EXPLORER_SCREEN_H
#define HEXCAVE_EXPLORER_SCREEN_H

#include "explorer/explorer.h"

enum { SCREEN_LINES_ABOVE = 1, SCREEN_LINES = 3 };

/* Of the explorer it changes only cameras and caches. */
void screen_draw(struct explorer *explorer, const struct canvas *canvas);

#endif
