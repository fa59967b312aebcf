/* Sends canvases to the screen through curses, which must be running. */
#ifndef HEXCAVE_TERM_PAINT_H
#define HEXCAVE_TERM_PAINT_H

#include <stddef.h>

#include "tui/canvas.h"

struct paint;

/* `colours` is as in a canvas. */
struct paint *paint_make(int colours);
void paint_free(struct paint *paint);

/* Shows a whole canvas, and takes it over. Returns roughly how many bytes that sent. */
size_t paint_show(struct paint *paint, struct canvas canvas);

/* The canvas shown last, which at first has no cells. */
const struct canvas *paint_shown(const struct paint *paint);

/* Has the next canvas sent in full, because the screen may no longer show the last. */
void paint_afresh(struct paint *paint);

#endif
