/* Small maps side by side, each under a title, and the figures that sum up many such maps. */
#ifndef HEXCAVE_EXPLORER_PANELS_CARDS_H
#define HEXCAVE_EXPLORER_PANELS_CARDS_H

#include "grid/grid.h"
#include "level/metric.h"
#include "survey/spread.h"
#include "tui/canvas.h"
#include "tui/event.h"

/* The metrics that a caption gives as far as it has room, the most telling first. */
enum { CAPTION_METRICS = 7 };
extern const enum metric caption_metrics[CAPTION_METRICS];

struct card_layout {
    struct point cards; /* the columns and rows of them */
    struct point card;  /* the size of one */
    int pitch;          /* from the top of one row to that of the next */
    struct point picture;
};

/*
 * Shapes the cards to the grid's map, with so many rows of text in each. If `rows` is 0, there are
 * as many rows as fit.
 */
struct card_layout cards_lay_out(struct point room, const struct grid *grid, int columns, int rows,
                                 int text_rows);

/* The choice among some cards, which scroll if they do not all fit. */
struct cards {
    struct card_layout layout;
    int count, chosen, top_row;
};

/* Moves the choice by arrows, pages, Home, End, the wheel or a click. Returns false otherwise. */
bool cards_handle(struct cards *cards, struct event event);

/* Gives the cards a layout, and scrolls to keep the choice in view. */
void cards_place(struct cards *cards, struct card_layout layout);

/* Returns where a card is, which is nowhere if it is scrolled out of view. */
struct rect cards_area(const struct cards *cards, int index);

/* Draws a card's first line, with the note at its right end if there is room for both. */
void card_draw_title(const struct canvas *card, bool chosen, const char *title, const char *note);

/* Returns the part of a card below its title. */
struct canvas card_picture(struct card_layout layout, const struct canvas *card);

/* Draws as many of `caption_metrics` as fit from x. */
void card_draw_caption(const struct canvas *canvas, int x, int y, const struct metrics *metrics);

/* The mean and the spread of each metric. A zeroed struct has no maps yet. */
struct summary {
    struct spread spreads[METRICS];
};

/* Adds one map. A metric that it lacks is left out. */
void summary_add(struct summary *summary, const struct metrics *metrics);

enum { SUMMARY_TEXT_SIZE = 2 * METRIC_TEXT_SIZE };

/* Writes a metric's mean, as in "46%" or "2.4", or "-" if no map has the metric. */
void summary_mean(const struct summary *summary, enum metric metric, char text[SUMMARY_TEXT_SIZE]);

/* Writes the mean and, from the second map on, the standard deviation, as in "31±5.2". */
void summary_format(const struct summary *summary, enum metric metric, const struct canvas *canvas,
                    char text[SUMMARY_TEXT_SIZE]);

#endif
