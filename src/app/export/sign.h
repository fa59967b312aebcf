/* Paints lines, discs and stroked text with smooth edges, onto one row of a picture's pixels. */
#ifndef HEXCAVE_EXPORT_SIGN_H
#define HEXCAVE_EXPORT_SIGN_H

#include "base/colour.h"
#include "grid/geometry.h"

struct pixel_row {
    colour *pixels;
    int width, y;
};

/* Paints all that lies within `radius` of a line. With both ends the same, that is a disc. */
void sign_line(struct pixel_row row, struct vector from, struct vector to, double radius,
               colour ink);

/* Paints a glow that fades out at `radius`. */
void sign_glow(struct pixel_row row, struct vector centre, double radius, colour ink);

/* Paints a printable ASCII glyph with its strokes centred. A capital is `size` pixels tall. */
void sign_glyph(struct pixel_row row, struct vector centre, double size, char glyph, colour ink);

/*
 * Paints UTF-8 text from `left`, which is level with the middle of its capitals. A Latin letter
 * loses its accent, and any other character beyond ASCII is shown as a box.
 */
void sign_text(struct pixel_row row, struct vector left, double size, const char *text, colour ink);
double sign_text_width(double size, const char *text);

#endif
