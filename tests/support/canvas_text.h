/* Turns a canvas into text, so that screens can be tested without a terminal. */
#ifndef HEXCAVE_TESTS_CANVAS_TEXT_H
#define HEXCAVE_TESTS_CANVAS_TEXT_H

#include "tui/canvas.h"

/* Returns the glyphs as UTF-8 lines without trailing spaces. The caller frees the text. */
char *canvas_to_text(const struct canvas *canvas);

#endif
