/* Tests on metrics, such as route>60 or floor<=0.4. */
#ifndef HEXCAVE_LEVEL_FILTER_H
#define HEXCAVE_LEVEL_FILTER_H

#include "base/alloc.h"
#include "config/config.h"
#include "level/metric.h"

struct condition {
    enum metric metric;
    int64_t millionths;
    char text[48];            /* as it was typed, for messages */
    bool below, equal, above; /* where a value may lie */
};

/* A zeroed filter lets everything pass. Release one with free(filter.conditions.items). */
struct filter {
    LIST_OF(struct condition) conditions;
    unsigned metrics; /* the set that its tests read */
    struct metric_tallies tallies;
};

/* Adds a test as a user typed it. */
bool filter_add(struct filter *filter, const char *test, struct location location,
                struct error *error);

/* Reports each tally whose name the preset does not have, at `location`. */
bool filter_check_names(const struct filter *filter, struct config_view view,
                        struct location location, struct error *error);

/*
 * Returns by how much a value misses a test: 0 if it holds, and INT64_MAX if the value is absent.
 */
int64_t filter_miss(const struct condition *condition, int64_t value);

/* Whether some value from 0 to `highest` passes two tests on one metric, which may be the same. */
bool filter_can_hold(const struct condition *first, const struct condition *second,
                     int64_t highest);

/* Finds two tests that no value passes together. Returns false if there are none. */
bool filter_find_conflict(const struct filter *filter, const struct condition **first,
                          const struct condition **second);

/* Whether some test fails when a metric is 0. */
bool filter_has_minimum(const struct filter *filter, enum metric metric);

/* Whether every test holds. None holds for a metric that is absent. */
bool filter_passes(const struct filter *filter, const struct metrics *metrics);

#endif
