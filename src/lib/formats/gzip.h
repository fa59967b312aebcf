/* Unpacks gzip, where zlib is at hand. */
#ifndef HEXCAVE_FORMATS_GZIP_H
#define HEXCAVE_FORMATS_GZIP_H

#include <stddef.h>

#include "base/error.h"

#define GZIP_MAGIC "\x1F\x8B" /* what a packed file begins with */

/*
 * The contents with a NUL added, for the caller to free, and their size in *size. NULL if they are
 * damaged or longer than `limit`, or in a build without zlib. `name` is for messages.
 */
char *gzip_unpack(const char *bytes, size_t *size, size_t limit, const char *name,
                  struct error *error);

#endif
