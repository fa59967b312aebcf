/* Writes a PNG a row at a time, so that no picture is ever whole in memory. */
#ifndef HEXCAVE_EXPORT_BITMAP_H
#define HEXCAVE_EXPORT_BITMAP_H

#include "base/colour.h"
#include "formats/output.h"

/* A transparent pixel, in a bitmap that has `see_through`. */
#define BITMAP_CLEAR ((colour)0xFF000000)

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

#endif
