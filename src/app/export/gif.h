/*
 * Encodes an animated GIF that repeats for ever, in a build with giflib. Each frame stores only the
 * pixels that differ from the frame before it, and has its own table of up to 255 colours.
 */
#ifndef HEXCAVE_EXPORT_GIF_H
#define HEXCAVE_EXPORT_GIF_H

#include <stdio.h>

#include "base/colour.h"

enum { GIF_LARGEST_SIDE = UINT16_MAX };

struct gif;

/* Writes the file's header. The caller checks the stream for errors. */
struct gif *gif_start(FILE *stream, int width, int height);

/* Adds a frame of width * height pixels, which is shown for so many hundredths of a second. */
void gif_add_frame(struct gif *gif, const colour *pixels, int hundredths);

/* Writes the end of the file and frees the encoder. */
void gif_finish(struct gif *gif);

#endif
