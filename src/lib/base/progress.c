#include "base/progress.h"

bool progress_report(const struct progress *progress, const char *work, int64_t done, int64_t total,
                     struct error *error)
{
    if (!progress || progress->report(progress->context, work, done, total))
        return true;
    error->cancelled = true;
    return error_add(error, NO_LOCATION, "cancelled");
}
