/* The line under the map that shows the painting tools, the material and what is being painted. */
#ifndef HEXCAVE_EXPLORER_PAINT_BAR_H
#define HEXCAVE_EXPLORER_PAINT_BAR_H

#include "explorer/painter.h"

void paint_bar_draw(const struct painter *painter, const struct scene *scene,
                    const struct canvas *canvas, int y);

/* The parts of the bar that can be clicked. Those before these are the tools, by their kind. */
enum { BAR_MATERIAL = TOOL_KINDS, BAR_SELECT, BAR_PARTS };

/* Returns the part that lies in a column of a bar of that width, or BAR_PARTS if none does. */
int paint_bar_locate(const struct painter *painter, const struct catalogue *catalogue, int width,
                     int x);

#endif
