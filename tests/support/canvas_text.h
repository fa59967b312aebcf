/* Turns a canvas into text, so that screens can be tested without a terminal. */
#pragma once

#include "tui/canvas.h"

/* Returns the glyphs as UTF-8 lines without trailing spaces. The caller frees the text. */
char *canvas_to_text(const struct canvas *canvas);
