/* Lets slow work report how far it has come, and lets its caller cancel it. */
#ifndef HEXCAVE_BASE_PROGRESS_H
#define HEXCAVE_BASE_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

struct progress {
    /* This is called every few milliseconds, so it should be cheap. It returns false to cancel. */
    bool (*report)(void *context, const char *work, int64_t done, int64_t total);
    void *context;
};

/*
 * Calls the callback, unless `progress` is NULL. If that cancels the work, this sets
 * error->cancelled and returns false.
 */
bool progress_report(const struct progress *progress, const char *work, int64_t done, int64_t total,
                     struct error *error);

#endif
