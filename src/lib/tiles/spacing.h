/*
 * Works out from the spaces in a drawing which tile each glyph stands for. People draw in four
 * ways:
 *
 *     packed     spaced rows    staggered columns     free
 *     #####      # # # # #         #     #            # # #  # #
 *     #<.>#       # < . > #     #     <     #         #  < . > #
 *     #####      # # # # #         #     #            # #  # # #
 *
 * In the first three a glyph's position in its line gives its column, so a gap can be a tile. In
 * the last the spaces mean nothing, and every row must have as many glyphs as the first.
 */
#pragma once

#include "base/error.h"
#include "grid/grid.h"

/* A line that is not blank. Positions count characters from 0. */
struct drawn_line {
    const char *text;
    struct location location; /* of its first character */
    int first, last;          /* the positions of its outermost glyphs */
    int glyphs;
    int pitch;    /* the greatest common divisor of the steps between its glyphs; 0 if it has one */
    bool packed;  /* Two of its glyphs touch. */
    int last_tab; /* the position of the last tab that comes before a glyph, or -1 */
};

struct spacing {
    LIST_OF(struct drawn_line) lines;
    int step;          /* characters from one column to the next; 0 if the spacing is free */
    int origins[2];    /* the position of column 0 in even lines and in odd ones */
    int lines_per_row; /* 2 for staggered columns, otherwise 1 */
    int width, height; /* in tiles */

    /* To keep its stagger on a grid of hexes, the drawing must begin in an odd column or row. */
    bool odd_column, odd_row;
};

/*
 * Measures a drawing for a grid of that shape. The lines point into `text`, whose first character
 * is at `location`. `space_is_tile` says that the legend gives the space a meaning. Call
 * spacing_free() afterwards, even after a mistake.
 */
bool spacing_measure(struct spacing *spacing, const char *text, enum shape shape,
                     bool space_is_tile, struct location location, struct error *error);
void spacing_free(struct spacing *spacing);

/* The shape that a drawing's stagger shows: pointy for rows, flat for columns, else square. */
enum shape spacing_shape(const char *text);

/* Both shapes of hex have one lattice, so on hexes a drawing is read in the shape that it shows. */
static inline enum shape spacing_shape_for(const char *text, enum shape shape)
{
    enum shape shown = shape == SHAPE_SQUARE ? shape : spacing_shape(text);
    return shown == SHAPE_SQUARE ? shape : shown;
}

/* Whether a character is one of the kinds of space that a drawing may have between its glyphs. */
bool spacing_is_blank(uint32_t character);

/* The tile of the `nth` glyph of a line, from 0, which is at `position`. */
struct tile spacing_tile(const struct spacing *spacing, int line, int position, int nth);

/* Where a tile lies in the text, for a message. The spacing must not be free. */
struct location spacing_location(const struct spacing *spacing, struct tile tile);
