/* CSV that is safe to open in a spreadsheet. */
#ifndef HEXCAVE_FORMATS_CSV_FIELD_H
#define HEXCAVE_FORMATS_CSV_FIELD_H

#include "base/sink.h"

/*
 * Writes anyone's text as one field, quoted if need be. Text that a spreadsheet would run as a
 * formula gets an apostrophe before it.
 */
void csv_field_put(struct sink *sink, const char *text);

static inline void csv_field_write(FILE *stream, const char *text)
{
    csv_field_put(&(struct sink){.stream = stream}, text);
}

#endif
