/* Sends canvases to the screen through curses, which must be running. */
#ifndef HEXCAVE_TERM_RENDERER_H
#define HEXCAVE_TERM_RENDERER_H

#include <stddef.h>

#include "tui/canvas.h"

struct renderer;

/* `colours` is the terminal's number of colours, as in struct canvas. */
struct renderer *renderer_make(int colours);
void renderer_free(struct renderer *renderer);

/*
 * Hands a whole canvas to curses without sending it, and takes ownership of the canvas. With
 * `repaint` the screen is cleared and every cell is sent. Returns an estimate of the bytes to send.
 */
size_t renderer_prepare(struct renderer *renderer, struct canvas canvas, bool repaint);

/*
 * Sends what renderer_prepare() has changed. It blocks until the terminal has accepted all of it.
 */
void renderer_send(void);

/* Returns the last canvas that was prepared. Before the first, that is a canvas with no cells. */
const struct canvas *renderer_shown(const struct renderer *renderer);

#endif
