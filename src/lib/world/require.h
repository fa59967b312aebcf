/* Judges the rolls of one layer by its `require`, and says why if none of them will do. */
#ifndef HEXCAVE_WORLD_REQUIRE_H
#define HEXCAVE_WORLD_REQUIRE_H

#include "world/metrics.h"

/* What has been seen of each test so far. Release it with judge_free(). */
struct judge {
    const struct filter *tests;
    struct record {
        int failures;
        int64_t least_miss; /* as filter_miss() measures */
        int64_t nearest;    /* the value that missed by that much */
    } * records;
    int rolls;
};

struct judge judge_make(const struct filter *tests);
void judge_free(struct judge *judge);

/* Measures a roll, and returns whether it passes every test. */
bool judge_accepts(struct judge *judge, const struct layer *layer);

/* Reports the test that failed most often, and its nearest miss. Returns false. */
bool judge_report(const struct judge *judge, int layer, struct location location,
                  struct error *error);

#endif
