#include "system/whole_file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/alloc.h"

enum { BYTES_BETWEEN_REPORTS = 16 << 20 };

/* Reads until there are `wanted` bytes in all or the stream ends, and says whether it got them. */
static bool read_more(FILE *stream, char **bytes, size_t *size, size_t wanted)
{
    *bytes = alloc_resize(*bytes, wanted + 1, 1);
    *size += fread(*bytes + *size, 1, wanted - *size, stream);
    (*bytes)[*size] = '\0';
    return *size == wanted;
}

char *whole_file_read(const char *path, struct size_limit limit, size_t *size,
                      const struct progress *progress, struct error *error)
{
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!stream) {
        error_add_errno(error, path, "open");
        return NULL;
    }
    char *bytes = NULL;
    *size = 0;
    bool more =
        read_more(stream, &bytes, size, limit.choose ? limit.head : MIN(BUFSIZ, limit.head));
    size_t most = more && limit.choose ? limit.choose(path, bytes, *size) : limit.head;

    struct stat status = {0}; /* A pipe has no size. */
    bool too_large = more && fstat(fileno(stream), &status) == 0 && (size_t)status.st_size > most;
    bool ok = true;
    while (ok && more && !too_large) {
        size_t wanted = *size + MIN(*size, BYTES_BETWEEN_REPORTS);
        more = read_more(stream, &bytes, size, MIN(wanted, most + 1));
        too_large = *size > most;
        ok = !more ||
             progress_report(progress, "reading the file", (int64_t)*size, status.st_size, error);
    }

    ok = ok && (!ferror(stream) || error_add_errno(error, path, "read"));
    if (ok && too_large)
        ok = error_add(error, LOCATION_NAMED(path), "larger than the limit of %zu MiB", most >> 20);
    if (stream != stdin)
        fclose(stream);
    if (ok)
        return bytes;
    free(bytes);
    return NULL;
}
