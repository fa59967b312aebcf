/* The drawings that `sample.layout` can name. */
#ifndef HEXCAVE_ALGORITHMS_SAMPLE_BUILTIN_SWATCHES_H
#define HEXCAVE_ALGORITHMS_SAMPLE_BUILTIN_SWATCHES_H

struct builtin_swatch {
    const char *squares;
    const char *hexes; /* pointy ones; the drawing is transposed for flat ones */
};

/* The names end with NULL. A change to a drawing changes people's maps. */
extern const char *const builtin_swatch_names[];
extern const struct builtin_swatch builtin_swatches[]; /* in the order of the names */

#endif
