/* A picture of square pixels, two to a cell, for the views that are rendered and not written. */
#ifndef HEXCAVE_VIEWS_RASTER_H
#define HEXCAVE_VIEWS_RASTER_H

#include "views/view.h"

struct pixel {
    colour colour;
    float cover; /* from 0 to 1: how heavy a glyph stands for it where half blocks cannot */
    char stroke; /* the glyph there instead, for a line or a dot; or 0 */
    float depth; /* in first person, how far ahead its surface is */
};

struct raster {
    struct pixel *pixels;
    int width, height;
};

/* Makes a black raster that covers the canvas. Release it with free(raster.pixels). */
struct raster raster_make(const struct canvas *canvas);

/* Returns the pixel at a position that is inside the raster. */
static inline struct pixel *raster_at(const struct raster *raster, int x, int y)
{
    return &raster->pixels[y * raster->width + x];
}

/* Returns the cell that shows two pixels, one above the other. */
struct cell raster_half_blocks(colour upper, colour lower);

/*
 * Returns the cell that shows four pixels, in reading order. It has only two colours, so they are
 * divided halfway between the lowest rank and the highest, and take the colours of those two.
 */
struct cell raster_quadrants(const colour colours[4], const int ranks[4]);

/* Whether block glyphs can show two colours in a cell. */
static inline bool raster_has_blocks(const struct canvas *canvas)
{
    return canvas->unicode && canvas->colours > 0;
}

/* Whether raster_show() uses half blocks there, and not glyphs. */
bool raster_is_fine(const struct canvas *canvas);

/* Paints every cell of the canvas that the raster was made for. */
void raster_show(const struct raster *raster, const struct canvas *canvas);

/* Stretches only the ground of a scene over the whole canvas, with four pixels in each cell. */
void thumbnail_stretch(const struct scene *scene, const struct canvas *canvas);

#endif
