/*
 * Short text that is formatted once and copied often. Writers keep tables of these, so that a tile
 * costs a few moves instead of a printf.
 */
#ifndef HEXCAVE_FORMATS_SHORT_TEXT_H
#define HEXCAVE_FORMATS_SHORT_TEXT_H

#include <string.h>

#include "base/sink.h"

enum { SHORT_TEXT_SIZE = 16 };

struct short_text {
    char text[SHORT_TEXT_SIZE - 1];
    unsigned char length;
};

/* The text must be at most SHORT_TEXT_SIZE - 2 bytes long. */
struct short_text short_text_format(const char *format, ...) PRINTF_LIKE(1, 2);

/* Returns the new end. `end` needs room for SHORT_TEXT_SIZE bytes, however short the text. */
static inline char *short_text_put(char *end, const struct short_text *short_text)
{
    memcpy(end, short_text, sizeof *short_text);
    return end + short_text->length;
}

/* Writes the table's entry for each of a row's `count` keys, less the last `trim` bytes. */
void short_text_write_row(struct sink *sink, const struct short_text *table,
                          const unsigned char *keys, int count, int trim);

#endif
