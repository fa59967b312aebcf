/* Turns the bytes of a text file into UTF-8, which is all that the readers know. */
#ifndef HEXCAVE_BASE_ENCODING_H
#define HEXCAVE_BASE_ENCODING_H

#include <stddef.h>

/*
 * If the bytes begin with a UTF-16 byte order mark, returns them as UTF-8 with a NUL added, for the
 * caller to free, and updates *size. Otherwise returns NULL. Damaged UTF-16 is converted up to the
 * damage, where it ends with a byte that is not UTF-8, so that a reader reports that place.
 */
char *encoding_from_utf16(const char *bytes, size_t *size);

/*
 * Returns the length of the UTF-8 byte order mark that begins the bytes: 3, or 0 if there is none.
 */
size_t encoding_mark_length(const char *bytes, size_t size);

#endif
