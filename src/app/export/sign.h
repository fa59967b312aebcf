/* Paints lines, discs and stroked glyphs with smooth edges, onto one row of a picture's pixels. */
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

/*
 * Paints a glyph that is `size` pixels tall: a digit, a letter up to H or h, or the glyph of a
 * landmark or of a kind of tile. Any other is painted as a diamond.
 */
void sign_glyph(struct pixel_row row, struct vector centre, double size, char glyph, colour ink);

#endif
