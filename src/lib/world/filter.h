/* Tests on metrics, such as route>60 or floor<=0.4. */
#ifndef HEXCAVE_LEVEL_FILTER_H
#define HEXCAVE_LEVEL_FILTER_H

#include "base/alloc.h"
#include "world/metrics.h"

struct condition {
    enum metric metric;
    int64_t millionths;
    bool below, equal, above; /* where a value may lie */
};

/* All zeros lets everything pass. free(filter.conditions.items) releases it. */
struct filter {
    LIST_OF(struct condition) conditions;
    unsigned metrics; /* the set that its tests read */
};

/* Adds a test as a user typed it. */
bool filter_add(struct filter *filter, const char *test, struct location location,
                struct error *error);

/* Whether every test holds. None holds for a metric that is absent. */
bool filter_passes(const struct filter *filter, const struct metrics *metrics);

#endif
