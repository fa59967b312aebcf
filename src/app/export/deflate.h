/*
 * Compresses rows of pixels as a zlib stream (RFC 1950 and 1951). zlib itself looks for a match at
 * every byte, which took four fifths of a picture's time. This looks only once at each pixel.
 */
#ifndef HEXCAVE_EXPORT_DEFLATE_H
#define HEXCAVE_EXPORT_DEFLATE_H

#include <stddef.h>
#include <stdint.h>

struct deflate;

/* Receives the next part of the compressed stream. */
typedef void deflate_sink(void *context, const uint8_t *bytes, size_t size);

/* Each row has a leading byte, and then `width` pixels of `pixel_size` bytes, which is 3 or 4. */
struct deflate *deflate_start(int width, int pixel_size, deflate_sink *sink, void *context);

/* Returns the place for the next row, which may be overrun by a byte. deflate_add() then takes it.
 */
uint8_t *deflate_row(struct deflate *deflate);
void deflate_add(struct deflate *deflate);

/* Sends the rest of the stream, and frees the compressor. */
void deflate_finish(struct deflate *deflate);

#endif
