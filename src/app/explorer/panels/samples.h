/* Maps that a child process makes for a panel, the cards that show them, and their figures. */
#pragma once

#include "explorer/panels/inside.h"
#include "survey/survey.h"

/* The sampler */

enum { SAMPLE_PICTURES = 2 };

/*
 * A sampler makes, measures and draws a series of maps. Its panel takes keys meanwhile, and can
 * drop the work at once, however large the maps are. A zeroed sampler has no samples.
 */
struct sampler {
    int count, ready;  /* The samples come in order, and so many have come. */
    unsigned revision; /* of the editor when the sampler started, or 0 if it is stopped */
    struct canvas pictures[SAMPLE_PICTURES]; /* only their sizes and abilities are used */
    union value pick; /* in the child, a value that owns no memory, to be kept with the sample */
    struct sample_store *store; /* which the child shares */
};

/*
 * Gives the world of one sample, which need not be made yet. Returns false if there is none. It
 * runs in the child, where the panel and its editor are copies that it may change.
 */
typedef bool sample_maker(void *panel, int index, struct world *world);

sample_maker sample_the_map; /* gives the world as it is */

/* Has each sample drawn for a canvas like this one. If it is new, that stops the sampler. */
void sampler_place(struct sampler *sampler, int picture, struct canvas canvas);

/* Whether the sampler is stopped, or was started for another map. */
bool sampler_is_stale(const struct sampler *sampler, const struct panel *panel);

/* Drops any samples that the sampler has, and starts on new ones of the layer in view. */
void sampler_start(struct sampler *sampler, struct panel *panel, int count, sample_maker *make);
void sampler_stop(struct sampler *sampler);

/* Takes in the samples that have come, and sets *changed if any have. Returns as a tick does. */
int64_t sampler_tick(struct sampler *sampler, int64_t now, bool *changed);

/* If a sample has no map or has not come yet, its metrics are all absent and its pick is NULL. */
struct metrics sampler_metrics(const struct sampler *sampler, int index);
const union value *sampler_pick(const struct sampler *sampler, int index);

/* Draws a picture of a sample, or says why there is none. */
void sampler_draw(const struct sampler *sampler, int index, int picture,
                  const struct canvas *canvas);

/* Cards */

struct card_layout {
    struct point cards; /* the columns and rows of them */
    struct point card;  /* the size of one */
    int pitch;          /* from the top of one row to that of the next */
    struct point picture;
};

/* Shapes cards to a map, with so many rows of text in each. With 0 `rows`, as many as fit show. */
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

/* Draws a card's title, a note if there is room, and its sample's picture. Returns the card. */
struct canvas cards_draw(const struct cards *cards, int index, const char *title, const char *note,
                         const struct sampler *sampler, const struct canvas *canvas);

/* Figures */

/* The mean and the spread of each metric. A zeroed struct has no maps yet. */
struct summary {
    struct spread spreads[METRICS];
};

/* Adds one map. A metric that it lacks is left out. */
void summary_add(struct summary *summary, struct metrics metrics);

/*
 * Returns a metric's mean, as in "46%", or "-" if no map has it. Given the canvas that it is for,
 * this adds any standard deviation, as in "31±5.2".
 */
struct phrase summary_format(const struct summary *summary, enum metric metric,
                             const struct canvas *canvas);

/* The metrics that a caption gives as far as it has room, the most telling first. */
enum { CAPTION_METRICS = 7 };
extern const enum metric caption_metrics[CAPTION_METRICS];

/* Draws them on the canvas's last line from x, with or without their standard deviations. */
void summary_draw(const struct summary *summary, bool spreads, const struct canvas *canvas, int x);

/* A heat map, which counts the maps that fall in each cell of a plot of two metrics */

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

/* Either cell may be NO_CELL. `home` is marked with the player's glyph. */
void heatmap_draw(const struct heatmap *heatmap, struct point cursor, struct point home,
                  const struct canvas *canvas);

/* Draws what the colours mean, on one row from x. */
void heatmap_draw_legend(const struct heatmap *heatmap, const struct canvas *canvas, int x, int y);

/* Returns the range of values in a bin, as in "route 20-24". */
struct phrase axis_describe(const struct axis *axis, int bin);
