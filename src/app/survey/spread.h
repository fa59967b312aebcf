/* The mean, standard deviation and extremes of whole numbers, which are not themselves kept. */
#ifndef HEXCAVE_SURVEY_SPREAD_H
#define HEXCAVE_SURVEY_SPREAD_H

#include <math.h>
#include <stdint.h>

/* A zeroed struct has no numbers yet. */
struct spread {
    int64_t count, sum, least, greatest;
    double squares; /* the sum of squared differences from the mean, by Welford's method */
};

static inline double spread_mean(const struct spread *spread)
{
    return spread->count ? (double)spread->sum / (double)spread->count : 0;
}

static inline void spread_add(struct spread *spread, int64_t number)
{
    double from_old_mean = (double)number - spread_mean(spread);
    if (!spread->count || number < spread->least)
        spread->least = number;
    if (!spread->count || number > spread->greatest)
        spread->greatest = number;
    spread->count++;
    spread->sum += number;
    spread->squares += from_old_mean * ((double)number - spread_mean(spread));
}

/* Returns the sample standard deviation, which needs at least two numbers. */
static inline double spread_deviation(const struct spread *spread)
{
    return sqrt(fmax(spread->squares, 0) / (double)(spread->count - 1));
}

#endif
