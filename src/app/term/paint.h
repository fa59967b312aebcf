/* Sends canvases to the screen through curses, which must be running. */
#ifndef HEXCAVE_TERM_PAINT_H
#define HEXCAVE_TERM_PAINT_H

#include <stddef.h>

#include "tui/canvas.h"

struct paint;

/* `colours` is the terminal's number of colours, as in struct canvas. */
struct paint *paint_make(int colours);
void paint_free(struct paint *paint);

/*
 * Hands a whole canvas to curses without sending it, and takes ownership of the canvas. With
 * `repaint` the screen is cleared and every cell is sent. Returns an estimate of the bytes to send.
 */
size_t paint_prepare(struct paint *paint, struct canvas canvas, bool repaint);

/* Sends what paint_prepare() has changed. It blocks until the terminal has accepted all of it. */
void paint_send(void);

/* Returns the last canvas that was prepared. Before the first, that is a canvas with no cells. */
const struct canvas *paint_shown(const struct paint *paint);

#endif
