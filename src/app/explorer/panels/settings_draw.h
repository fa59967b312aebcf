/* Draws the rows of the settings panel, and the help under them. */
#ifndef HEXCAVE_EXPLORER_PANELS_SETTINGS_DRAW_H
#define HEXCAVE_EXPLORER_PANELS_SETTINGS_DRAW_H

#include "explorer/panels/settings_rows.h"
#include "tui/canvas.h"

enum { SETTINGS_VALUE_COLUMN = 21 };

/* Draws a row on a canvas of one line. In a chosen row of switches, `marked` is in brackets. */
void settings_draw_row(struct settings_row row, const struct editor *editor, bool chosen,
                       int marked, const struct canvas *line);

/*
 * Draws what the row means, and what can be typed for it or why it has no effect. Returns the lines
 * that this takes.
 */
int settings_draw_help(struct settings_row row, const struct editor *editor, int marked,
                       const struct canvas *canvas);

#endif
