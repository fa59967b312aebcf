/* A swatch is the drawing that `sample` imitates. It has no ring of wall, and repeats for ever. */
#pragma once

#include "tiles/drawing.h"

enum { SWATCH_MAX_SIDE = 128 };

/* Its tiles are staggered as those of a grid are. A zeroed struct can be freed. */
struct swatch {
    struct grid grid; /* only the shape and the size have a meaning */
    uint8_t *kinds;   /* row after row */
};

/* Makes a swatch of solid wall. */
struct swatch swatch_make(enum shape shape, int width, int height);
void swatch_free(struct swatch *swatch);

/*
 * Reads the name of a built-in drawing, or rows of glyphs as drawing_parse() does. The start, the
 * exit and things count as the floor that they lie on.
 */
bool swatch_read(struct swatch *swatch, struct drawn_rows rows, enum shape shape,
                 struct error *error);

/* Returns the kind of any tile, however far outside the swatch, as a place that can be set. */
uint8_t *swatch_at(const struct swatch *swatch, struct tile tile);

/* The drawings that `sample.layout` can name. The list ends with NULL. */
extern const char *const builtin_swatch_names[];
