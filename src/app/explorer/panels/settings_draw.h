/* Draws the rows of the settings form, and the help under them. */
#ifndef HEXCAVE_EXPLORER_PANELS_SETTINGS_DRAW_H
#define HEXCAVE_EXPLORER_PANELS_SETTINGS_DRAW_H

#include "explorer/panels/place_preview.h"
#include "tui/canvas.h"

/* Draws a row on a canvas of one line. In a chosen row of switches, `marked` is in brackets. */
void settings_draw_row(struct settings_row row, const struct editor *editor, bool chosen,
                       int marked, const struct canvas *line);

int settings_value_column(const struct canvas *line);

/* Returns the switch of a row that is drawn at that x, or -1. */
int settings_locate_switch(struct switchboard board, int row, int x);

/*
 * Draws what the row means, and what can be typed for it or why it has no effect. Returns the lines
 * that the more pressing of the two needs; the other shows if there is room.
 */
int settings_draw_help(struct settings_row row, const struct editor *editor, int marked,
                       bool typing, const struct canvas *canvas);

/* Does the same for a `where`, with what the map shows of it or else its mistake. */
int settings_draw_place_help(const struct place_preview *preview, const struct editor *editor,
                             bool typing, const struct canvas *canvas);

#endif
