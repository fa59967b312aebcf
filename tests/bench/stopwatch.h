/* Processor time, which other work on the machine disturbs less than time on the wall. */
#pragma once

#include <math.h>
#include <time.h>

#include "base/macros.h"

enum { SIDE = 1024 };

static inline double stopwatch_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* The seconds of the quickest run: of five or more, unless the work takes over a second. */
static inline double stopwatch_best(void (*work)(void *), void *context)
{
    double best = INFINITY;
    for (double first = stopwatch_now(), began = first; began - first < CLAMP(5 * best, 0.5, 5);) {
        work(context);
        double ended = stopwatch_now();
        best = fmin(best, ended - began);
        began = ended;
    }
    return best;
}
