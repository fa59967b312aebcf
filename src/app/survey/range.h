/*
 * A range of values for a survey to try: numbers, as in "1..8" or "40%..60%:5%", or all the birth
 * and survival rules between two, as in "B3/S..B34/S2345".
 */
#ifndef HEXCAVE_SURVEY_RANGE_H
#define HEXCAVE_SURVEY_RANGE_H

#include "config/rule.h"

struct range {
    int64_t count;

    int64_t first, step; /* in millionths */
    bool percent;

    struct rule least; /* Its `given` is false in a range of numbers. */
    unsigned optional; /* the counts that may be added to it: survival's, and then birth's */
};

/*
 * Returns whether the text has the form of a range. If so, *mistake is what is wrong with it, or
 * NULL if *range is ready.
 */
bool range_parse(const char *text, struct range *range, const char **mistake);

/* Returns one of a range's values, counting from 0, as text for the caller to free. */
char *range_value(const struct range *range, int64_t index);

#endif
