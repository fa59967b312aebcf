/* How slow work tells its caller that it is alive, and learns that it should stop. */
#ifndef HEXCAVE_BASE_PROGRESS_H
#define HEXCAVE_BASE_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

struct progress {
    /* Called every few milliseconds of work, so it should be cheap. False cancels. */
    bool (*report)(void *context, const char *work, int64_t done, int64_t total);
    void *context;
};

/* `progress` may be NULL. When it cancels, this sets error->cancelled and returns false. */
bool progress_report(const struct progress *progress, const char *work, int64_t done, int64_t total,
                     struct error *error);

#endif
