#include "formats/gzip.h"

bool gzip_is_packed(const char *bytes, size_t size)
{
    return size >= 2 && bytes[0] == '\x1F' && bytes[1] == '\x8B';
}

#ifdef HAVE_ZLIB

#define ZLIB_CONST
#include <zlib.h>

bool gzip_is_available(void)
{
    return true;
}

/* A gzip file is one member or several in a row, as `cat a.gz b.gz` makes. */
static bool inflate_members(z_stream *stream)
{
    while (inflate(stream, Z_FINISH) == Z_STREAM_END) {
        if (!gzip_is_packed((const char *)stream->next_in, stream->avail_in))
            return true; /* Like gzip itself, ignore any padding after the last member. */
        inflateReset(stream);
    }
    return false;
}

char *gzip_unpack(const char *bytes, size_t *size, size_t limit, const char *name,
                  struct error *error)
{
    enum { EITHER_WRAPPER = 32 };
    char *text = alloc_array(limit + 1, 1); /* Pages that are never written cost no memory. */
    z_stream stream = {
        .next_in = (const Bytef *)bytes,
        .avail_in = (uInt)*size,
        .next_out = (Bytef *)text,
        .avail_out = (uInt)limit,
    };
    bool whole =
        inflateInit2(&stream, EITHER_WRAPPER + MAX_WBITS) == Z_OK && inflate_members(&stream);
    inflateEnd(&stream);
    if (whole) {
        *size = limit - stream.avail_out;
        text[*size] = '\0';
        return text;
    }
    free(text);
    if (stream.avail_out == 0)
        error_add(error, LOCATION_NAMED(name), "unpacks to more than the limit of %zu MiB",
                  limit >> 20);
    else
        error_add(error, LOCATION_NAMED(name), "this gzip file is damaged or cut short");
    return NULL;
}

#else

bool gzip_is_available(void)
{
    return false;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
char *gzip_unpack(const char *bytes, size_t *size, size_t limit, const char *name,
                  struct error *error)
{
    (void)bytes, (void)size, (void)limit;
    error_add(error, LOCATION_NAMED(name), "this hexcave was built without zlib; gunzip it first");
    return NULL;
}

#endif
