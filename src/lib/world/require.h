/* Judges the rolls of one layer by its `require`, and says why if none of them will do. */
#ifndef HEXCAVE_WORLD_REQUIRE_H
#define HEXCAVE_WORLD_REQUIRE_H

#include "world/metrics.h"

/* What has been seen of the rolls so far. Release it with judge_free(). */
struct judge {
    const struct filter *tests;
    struct record {
        int failures;
        int64_t least_miss; /* as filter_miss() measures */
        int64_t nearest;    /* the value that missed by that much */
    } * records;            /* for each test */
    int roll;               /* the one that is being judged */
    int64_t shortfall;      /* by how much that has missed all the tests together */
    int nearest_roll;       /* the one with floor that has missed by the least, or NO_ROLL */
    int64_t least_shortfall;
};

struct judge judge_make(const struct filter *tests);
void judge_free(struct judge *judge);

/* A roll may be measured several times. The last two return whether it has passed every time. */
void judge_begin_roll(struct judge *judge, int roll);
bool judge_accepts(struct judge *judge, const struct layer *layer);
bool judge_end_roll(struct judge *judge, bool made);

/* Names the test that failed most often, and its nearest miss, in a note or else in an error. */
void judge_report(const struct judge *judge, const struct layer *layer, note_list *notes,
                  struct error *error);

#endif
