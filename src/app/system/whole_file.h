/* Reads a whole file or pipe into memory, within a limit that may depend on how it begins. */
#ifndef HEXCAVE_SYSTEM_WHOLE_FILE_H
#define HEXCAVE_SYSTEM_WHOLE_FILE_H

#include <stddef.h>

#include "base/progress.h"

struct size_limit {
    size_t head; /* how many bytes to read before asking; the limit itself if `choose` is NULL */

    /* Returns the most bytes that the file may have. `head` is followed by a NUL. */
    size_t (*choose)(const char *path, const char *head, size_t size);
};

/*
 * Returns the bytes of `path` ("-" is standard input) with a NUL added, for the caller to free, and
 * sets *size. Returns NULL if they cannot be read or pass the limit. `progress` may be NULL.
 */
char *whole_file_read(const char *path, struct size_limit limit, size_t *size,
                      const struct progress *progress, struct error *error);

#endif
