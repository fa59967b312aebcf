/* Measuring many maps: a range of seeds under every combination of some settings' values. */
#ifndef HEXCAVE_SURVEY_SURVEY_H
#define HEXCAVE_SURVEY_SURVEY_H

#include "level/filter.h"
#include "world/metrics.h"
#include "world/world.h"

enum { SURVEY_MAX_VARIANTS = 100000, SURVEY_MAX_JOBS = 1024 };

struct alternative {
    char *text;            /* as it was typed */
    struct config setting; /* the value as --set would give it */
};

/* A key and the values that it takes in turn. */
struct variation {
    char *key;
    LIST_OF(struct alternative) alternatives;
};

/* A survey owns all that it points to, except the config. Release it with survey_free(). */
struct survey {
    const struct config *config;
    uint64_t first_seed, last_seed;
    LIST_OF(struct variation) variations;
    int layer;            /* the one to measure, or ALL_LAYERS */
    unsigned metrics;     /* the set to report */
    struct filter filter; /* its tallies include those that are only reported */
    int jobs;             /* threads; 0 for one a core */
};

void survey_free(struct survey *survey);

/* A variant is one combination of values. Returns their number, in a survey that was checked. */
int survey_variants(const struct survey *survey);

/* Returns how many layers are made for a variant, from the top. */
int survey_layers(const struct survey *survey, int variant);

/* Returns a variation's value in a variant. The last variation's value changes fastest. */
const struct alternative *survey_alternative(const struct survey *survey, int variant,
                                             size_t variation);

struct survey_row {
    uint64_t seed;
    int variant, layer;
    struct metrics metrics;
};

/* What came of making one world. */
struct survey_outcome {
    uint64_t seed;
    char *failure; /* why it could not be made, or NULL */
    note_list notes;
};

/* Where the results go. The functions are called from any thread, but never two at once. */
struct survey_sink {
    bool (*take)(void *context, const struct survey_row *row); /* false ends the survey */
    void *context;
    const struct progress *progress;

    /*
     * A sink that has this gets no rows, but the outcome of each world that has notes or cannot be
     * made. The survey then goes on after a failure, and a layer without floor counts as one.
     */
    void (*take_outcome)(void *context, const struct survey_outcome *outcome);
};

/* Reports the first combination of values that makes no world, or a variation with no effect. */
bool survey_check(const struct survey *survey, struct error *error);

/*
 * Hands over the rows that pass the filter, by seed, then variant, then layer, whatever the number
 * of threads. It takes a survey that has passed its check, and stops at the first map that cannot
 * be made.
 */
bool survey_run(const struct survey *survey, const struct survey_sink *sink, struct error *error);

#endif
