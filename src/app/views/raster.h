/*
 * A picture of square pixels, two to a cell, for the views that are rendered rather than written.
 *
 * Dimming a colour by arithmetic and rounding it to the terminal's 256 turns it grey or changes its
 * hue, as they include few dark shades. So light picks a step on a ramp of colours that exist.
 */
#ifndef HEXCAVE_VIEWS_RASTER_H
#define HEXCAVE_VIEWS_RASTER_H

#include "tui/canvas.h"

enum { RAMP_STEPS = 10 };

struct ramp {
    colour steps[RAMP_STEPS];  /* from unlit to glaring */
    double thinnest, thickest; /* a pixel's `cover` at either end */
};

struct pixel {
    colour colour;
    float cover; /* from 0 to 1: how heavy a glyph stands for it where half blocks cannot */
    char stroke; /* the glyph there instead, for a line or a dot; or 0 */
};

struct raster {
    struct pixel *pixels;
    int width, height;
    bool smooth; /* the terminal has the colours between a ramp's steps */
};

/* A black one that covers the canvas. */
struct raster raster_make(const struct canvas *canvas);
void raster_free(struct raster *raster);

/* The position is inside the raster. */
static inline struct pixel *raster_at(const struct raster *raster, int x, int y)
{
    return &raster->pixels[y * raster->width + x];
}

/* It clips. */
void raster_put(const struct raster *raster, int x, int y, struct pixel pixel);

/* A ramp's pixel under `light` from 0 to 1. Less or more is the same as that end. */
struct pixel raster_shade(const struct raster *raster, const struct ramp *ramp, double light);

/* Whether raster_show() uses half blocks there, and not glyphs. */
bool raster_is_fine(const struct canvas *canvas);

/* Paints every cell of the canvas that the raster was made for. */
void raster_show(const struct raster *raster, const struct canvas *canvas);

/* The ASCII glyph that covers about that share of the most that one can, from a space up. */
uint32_t raster_glyph(double cover);

#endif
