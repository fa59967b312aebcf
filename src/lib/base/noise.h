/* Perlin's gradient noise in whole numbers. Like base/rng.h, it defines what a seed means. */
#pragma once

#include <stdint.h>

#include "base/rng.h"

enum { NOISE_MAX_OCTAVES = 8 };

/* Returns one-dimensional noise, from -1 to 1. The position and the result are in fixed point. */
int noise_along(struct rng rng, int64_t position);

struct noise_params {
    struct rng rng;
    int width;
    int step_x, step_y; /* from sample to sample, in FIXED_ONEs of the first octave's wavelength */
    int octaves;
    int levels; /* at most 255 */
};

/* A generator of two-dimensional noise, which makes a row at a time from the top. */
struct noise;

struct noise *noise_make(struct noise_params params);
void noise_free(struct noise *noise);

/* Writes the next row of `width` samples, each from 1 to `levels`. */
void noise_next_row(struct noise *noise, uint8_t *samples);
