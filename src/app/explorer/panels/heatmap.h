/* A heat map, which counts the maps that fall in each cell of a plot of two metrics. */
#ifndef HEXCAVE_EXPLORER_PANELS_HEATMAP_H
#define HEXCAVE_EXPLORER_PANELS_HEATMAP_H

#include "tui/canvas.h"
#include "world/metrics.h"

struct axis {
    enum metric metric;
    int64_t first, step; /* bin i holds the values from first + i * step; step is a round number */
    int bins;
    int pitch; /* the characters that one bin takes */
};

/* A cell is a point of bins, with y running up. */
struct heatmap {
    struct axis x, y;
    struct rect plot;
    int *counts; /* y * x.bins + x */
    int highest;
};

#define NO_CELL ((struct point){-1, -1})

/* Fits the axes to the samples and to a canvas of that size. free(heatmap.counts) releases it. */
struct heatmap heatmap_make(const struct metrics *samples, size_t count, enum metric x,
                            enum metric y, struct point size);

/* Returns a sample's cell, or NO_CELL if it lacks either metric or lies outside the plot. */
struct point heatmap_cell(const struct heatmap *heatmap, const struct metrics *sample);

/* Returns the cell at a character of the canvas, or NO_CELL. */
struct point heatmap_locate(const struct heatmap *heatmap, struct point character);

/* Returns the next cell in that direction on the screen. It may be outside the plot. */
struct point heatmap_step(struct point cell, enum direction direction);

/* Either cell may be NO_CELL. `home` is marked with the player's glyph. */
void heatmap_draw(const struct heatmap *heatmap, struct point cursor, struct point home,
                  const struct canvas *canvas);

/* Draws what the colours mean, on one row from x. */
void heatmap_draw_legend(const struct heatmap *heatmap, const struct canvas *canvas, int x, int y);

enum { AXIS_TEXT_SIZE = 3 * METRIC_TEXT_SIZE };

/* Writes the range of values in a bin, as in "route 20-24". */
void axis_describe(const struct axis *axis, int bin, char text[AXIS_TEXT_SIZE]);

#endif
