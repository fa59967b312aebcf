/* The numbers that describe a level. They are whole numbers inside, and so the same everywhere. */
#pragma once

#include "config/config.h"

/* The manual page hexcave-survey(1) defines each metric. */
enum metric {
    METRIC_FLOOR,
    METRIC_ISLANDS,
    METRIC_CARVED,
    METRIC_ROUTE,
    METRIC_DETOUR,
    METRIC_DEAD_ENDS,
    METRIC_LOOPS,
    METRIC_CHOKEPOINTS,
    METRIC_SOLVABLE,
    METRIC_CIRCUITS,
    METRIC_CHAMBERS,
    METRIC_LOCKS,
    METRICS,
};

/*
 * A tally counts the things, vaults or tiles of one name, as things.gold does. Whoever asks for
 * some keeps a list of them, and the metrics from METRICS on stand for those, in order.
 */
enum { MOST_TALLIES = 16, METRIC_SLOTS = METRICS + MOST_TALLIES, TALLY_KEY_SIZE = 208 };

struct metric_tally {
    enum tally_list { TALLY_THINGS, TALLY_VAULTS, TALLY_TILES } of;
    char key[TALLY_KEY_SIZE];
};

struct metric_tallies {
    int count;
    struct metric_tally items[MOST_TALLIES];
};

/* Returns "gold" for things.gold. */
const char *tally_name(const struct metric_tally *tally);

/* A set of metrics has one bit for each. */
#define METRIC_BIT(metric) (1U << (metric))
#define METRICS_ALL (METRIC_BIT(METRICS) - 1)

/* The value of a metric that was not asked for, or that needs a route where there is none. */
enum { METRIC_ABSENT = -1 };

struct metric_facts {
    const char *name;
    int unit; /* the value that stands for 1: a power of ten */
};

extern const struct metric_facts metric_table[METRICS];

static inline int metric_unit(enum metric metric)
{
    return metric < METRICS ? metric_table[metric].unit : 1;
}

struct metrics {
    int64_t values[METRIC_SLOTS];
};

/*
 * Finds a metric by text_same_name(), or takes a key such as things.gold, which it adds to the list
 * if it is new. An unknown name is reported at `location` with the nearest spelling.
 */
bool metric_find_or_tally(struct metric_tallies *tallies, const char *name,
                          struct location location, enum metric *metric, struct error *error);

const char *metric_name(const struct metric_tallies *tallies, enum metric metric);

/* Returns a plain number in any locale, as "17" or "0.4125"; empty if absent. */
struct phrase metric_format(enum metric metric, int64_t value);

/* Spells it more briefly, for the screen: "17", "41%", "1.25", "yes"; "-" if absent. */
struct phrase metric_format_brief(enum metric metric, int64_t value);

/* Tests on metrics, such as route>60 or floor<=0.4 */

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

/* Returns by how much a value misses a test: 0 if it holds, and INT64_MAX if it is absent. */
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
