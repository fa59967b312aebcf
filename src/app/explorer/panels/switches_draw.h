/* Draws the rows of a rule's switches in the settings panel, and finds the switch under a click. */
#ifndef HEXCAVE_EXPLORER_PANELS_SWITCHES_DRAW_H
#define HEXCAVE_EXPLORER_PANELS_SWITCHES_DRAW_H

#include "explorer/panels/switches.h"
#include "tui/canvas.h"

/* Draws a row on a canvas of one line. `marked` is the switch to put in brackets, or -1. */
void switches_draw(struct switchboard board, int row, int marked, const struct canvas *line);

/* Draws the neighbourhood of each case of a Wolfram code, for the line above its switches. */
void switches_draw_cases(struct switchboard board, const struct canvas *line);

/* Returns the switch of a row that is drawn at that x, or -1. */
int switches_locate(struct switchboard board, int row, int x);

#endif
