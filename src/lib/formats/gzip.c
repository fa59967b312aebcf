#include "formats/gzip.h"

#include <stdlib.h>

#include "base/alloc.h"

#ifdef HAVE_ZLIB

#define ZLIB_CONST
#include <zlib.h>

char *gzip_unpack(const char *bytes, size_t *size, size_t limit, const char *name,
                  struct error *error)
{
    enum { GZIP_WRAPPER = 16 };
    char *text = alloc_array(limit + 1, 1); /* pages that are never written cost nothing */
    z_stream stream = {
        .next_in = (const Bytef *)bytes,
        .avail_in = (uInt)*size,
        .next_out = (Bytef *)text,
        .avail_out = (uInt)limit,
    };
    bool whole = inflateInit2(&stream, GZIP_WRAPPER + MAX_WBITS) == Z_OK &&
                 inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_in == 0;
    inflateEnd(&stream);
    if (whole) {
        *size = stream.total_out;
        text[*size] = '\0';
        return text;
    }
    free(text);
    if (stream.avail_out == 0)
        error_add(error, LOCATION_NAMED(name), "unpacks to more than the limit of %zu MiB",
                  limit >> 20);
    else
        error_add(error, LOCATION_NAMED(name), "is not one whole gzip file");
    return NULL;
}

#else

/* NOLINTNEXTLINE(readability-non-const-parameter) */
char *gzip_unpack(const char *bytes, size_t *size, size_t limit, const char *name,
                  struct error *error)
{
    (void)bytes, (void)size, (void)limit;
    error_add(error, LOCATION_NAMED(name), "this hexcave was built without zlib; gunzip it first");
    return NULL;
}

#endif
