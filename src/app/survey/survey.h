/* Measuring many maps: a range of seeds under every combination of some settings' values. */
#pragma once

#include <math.h>

#include "world/metrics.h"
#include "world/world.h"

enum { SURVEY_MAX_VARIANTS = 100000, SURVEY_MAX_JOBS = 1024, TABLE_MOST_RANKED = 1000000 };

/* The mean, deviation and extremes of whole numbers. A zeroed struct has none yet. */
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

struct seed_range {
    uint64_t first, last;
};

struct alternative {
    char *text;            /* as it was typed */
    struct config setting; /* the value as --set would give it */
};

/* A key and the values that it takes in turn. A variant is one combination of all keys' values. */
struct varied_key {
    char *key;
    LIST_OF(struct alternative) alternatives;
};

/* A survey owns all that it points to, except the config. Release it with survey_free(). */
struct survey {
    const struct config *config;
    struct seed_range seeds;
    LIST_OF(struct varied_key) variations;
    int layer;            /* the one to measure, or ALL_LAYERS */
    unsigned metrics;     /* the set to report; with none, the survey only tries out the worlds */
    struct filter filter; /* its tallies include those that are only reported */
    int jobs;             /* threads; 0 for one a core */

    /* survey_prepare() sets these. */
    LIST_OF(int) layer_counts; /* by variant: how many layers are made, from the top */
    int most_tiles;            /* in any variant's world */
};

void survey_free(struct survey *survey);

/*
 * Adds a variation. `list` has values and ranges between commas. A range is of numbers, as in 1..8
 * or 40%..60%:5%, or of all the birth and survival rules between two, as in B3/S..B34/S2345.
 */
void survey_vary(struct survey *survey, const char *key, const char *list, struct error *error);

/* Returns a variation's value in a variant. The last variation's value changes fastest. */
const struct alternative *survey_alternative(const struct survey *survey, int variant,
                                             const struct varied_key *variation);

/* Returns the config of a variant, for the caller to free. */
struct config survey_config(const struct survey *survey, int variant);

/* Reports the first variant that makes no world, or a variation that has no effect. */
bool survey_prepare(struct survey *survey, struct error *error);

/* A layer that passes the filter or, without metrics, a world that has notes or cannot be made. */
struct survey_row {
    uint64_t seed;
    int variant, layer;
    struct metrics metrics;
    char *failure; /* why the world could not be made, or NULL */
    note_list notes;
};

/* Where the results go. The functions are called from any thread, but never two at once. */
struct survey_sink {
    bool (*take)(void *context, const struct survey_row *row); /* false ends the survey */
    void *context;
    const struct progress *progress;
};

/*
 * Hands over the rows of a prepared survey by seed, then variant, then layer, whatever the number
 * of threads. With metrics, it fails at the first world that cannot be made.
 */
bool survey_run(const struct survey *survey, const struct survey_sink *sink, struct error *error);

/* How rows become CSV: each as it comes, the best few, or a summary of each variant. */
struct table_options {
    enum metric columns[METRIC_SLOTS];
    int column_count;
    int limit;    /* The survey ends after so many rows, unless this is 0. */
    bool summary; /* Write a line for each variant and layer, instead of one for each row. */

    /* Unless `ranked` is 0, only that many lines are written, in the order of the metric `by`. */
    int ranked;
    enum metric by;
    bool least_first;

    const char *name;       /* of the stream, for messages */
    void (*make_way)(void); /* is called before a line goes to standard output */
    const struct progress *progress;
};

/* Runs a prepared survey. A table that is cancelled, or that cannot be written, is not whole. */
bool table_write(const struct survey *survey, const struct table_options *options, FILE *stream,
                 struct error *error);

/* Writes a comma, and then any text as one field. */
void table_field(FILE *stream, const char *format, ...) PRINTF_LIKE(2, 3);
