/* Encodes pixels as a PNG or as an animated GIF. */
#ifndef HEXCAVE_EXPORT_BITMAP_H
#define HEXCAVE_EXPORT_BITMAP_H

#include "base/colour.h"
#include "formats/output.h"

/* A transparent pixel, in a bitmap that has `see_through`. */
#define BITMAP_CLEAR ((colour)0xFF000000)

/* A picture that is painted a row at a time, so that it is never whole in memory. */
struct bitmap {
    int width, height;
    bool see_through;
    void (*paint_row)(void *context, int y, colour *pixels); /* called from the top down */
    void *context;
    const char *title; /* for the metadata, in UTF-8; or NULL */
};

/* Writes the bitmap as a PNG. In a build without libpng it fails, and says so. */
bool bitmap_write(const struct bitmap *bitmap, const struct output *output, FILE *stream,
                  struct error *error);

enum { GIF_LARGEST_SIDE = UINT16_MAX };

/* Begins a GIF that repeats for ever, in a build with giflib. The caller checks the stream. */
struct gif *gif_start(FILE *stream, int width, int height);

/* Adds a frame of width * height pixels, which is shown for so many hundredths of a second. */
void gif_add_frame(struct gif *gif, const colour *pixels, int hundredths);

/* Writes the end of the file and frees the encoder. */
void gif_finish(struct gif *gif);

#endif
