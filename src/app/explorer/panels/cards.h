/* Small maps side by side, each under a title, as the gallery and the comparison show them. */
#ifndef HEXCAVE_EXPLORER_PANELS_CARDS_H
#define HEXCAVE_EXPLORER_PANELS_CARDS_H

#include "grid/grid.h"
#include "level/metric.h"
#include "tui/canvas.h"

/* The metrics that a caption gives as far as it has room, the most telling first. */
enum { CAPTION_METRICS = 7 };
extern const enum metric caption_metrics[CAPTION_METRICS];

/* Returns the area of a card, where so many columns and rows of them share an area of that size. */
struct rect card_area(struct point size, struct point cards, int index);

/* Returns how many cards further on the next one in that direction is. A diagonal gives 0. */
int card_offset(enum direction direction, int columns);

/* Draws a card's first line, with the note at its right end if there is room for both. */
void card_draw_title(const struct canvas *card, bool chosen, const char *title, const char *note);

/* Returns the part of a card below its title. */
struct canvas card_picture(const struct canvas *card);

/* Draws as many of `caption_metrics` as fit from x. */
void card_draw_caption(const struct canvas *canvas, int x, int y, const struct metrics *metrics);

static inline bool rect_contains(struct rect area, int x, int y)
{
    return x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height;
}

#endif
