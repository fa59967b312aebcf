/* The mean and the spread of each metric over many maps, written for the screen. */
#ifndef HEXCAVE_EXPLORER_PANELS_SUMMARY_H
#define HEXCAVE_EXPLORER_PANELS_SUMMARY_H

#include "level/metric.h"
#include "survey/spread.h"
#include "tui/canvas.h"

/* A zeroed struct has no maps yet. */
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
