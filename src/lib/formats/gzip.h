/* Unpacks gzip files and zlib streams, in a build that has zlib. */
#pragma once

#include "base/error.h"

/* Whether the bytes begin as a gzip file does. */
bool gzip_is_packed(const char *bytes, size_t size);

/* Whether this build has zlib. */
bool gzip_is_available(void);

/*
 * Returns the contents with a NUL added, for the caller to free, and updates *size. Returns NULL if
 * they are damaged or longer than `limit`, or in a build without zlib. `name` is for messages.
 */
char *gzip_unpack(const char *bytes, size_t *size, size_t limit, const char *name,
                  struct error *error);
