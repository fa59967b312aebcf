/*
 * Where a writer's text goes: to a stream, or into memory. open_memstream() would do the second,
 * but Windows lacks it, and it ignores the allocator of the program that embeds the library.
 */
#pragma once

#include <stdio.h>

#include "base/alloc.h"

struct sink {
    FILE *stream;       /* if this is NULL, the text is gathered below */
    LIST_OF(char) text; /* it has no NUL unless one is written */
};

void sink_write(struct sink *sink, const char *bytes, size_t size);
void sink_put(struct sink *sink, const char *text);
void sink_put_char(struct sink *sink, char character);
void sink_format(struct sink *sink, const char *format, ...) PRINTF_LIKE(2, 3);

/* Returns the text that a sink without a stream has gathered, with a NUL. The caller frees it. */
char *sink_take_text(struct sink *sink);

/* Frees any text that has not been taken. */
void sink_free(struct sink *sink);
