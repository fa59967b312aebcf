/* The progress bar that is shown over the screen during slow work. */
#ifndef HEXCAVE_TUI_BUSY_H
#define HEXCAVE_TUI_BUSY_H

#include <stdint.h>

#include "tui/canvas.h"

void busy_draw(const struct canvas *canvas, const char *work, int64_t done, int64_t total);

#endif
