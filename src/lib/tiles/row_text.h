/*
 * Rows of tiles, biomes and heights as lines of text, in the form that snapshots and saved maps
 * share. Each character stands for its index in a string of glyphs.
 */
#ifndef HEXCAVE_TILES_ROW_TEXT_H
#define HEXCAVE_TILES_ROW_TEXT_H

#include <stdint.h>

#include "grid/grid.h"
#include "tiles/catalogue.h"

#define HEIGHT_GLYPHS "0123456789abcdef"

enum { ROW_TEXT_LONGEST = 2 * GRID_MAX_SIDE }; /* characters in a row of heights */

/* Writes the glyph of each kind of tile, and a NUL. */
void row_text_tile_glyphs(char glyphs[TILE_KINDS + 1]);

/* Returns how many hexadecimal digits each height has in a layer whose tallest is that. */
static inline int row_text_height_digits(int tallest)
{
    return tallest < 16 ? 1 : 2;
}

/* These write a line without a NUL, and return its length. */
size_t row_text_write(const uint8_t *values, int count, const char *glyphs, char *line);
size_t row_text_write_heights(const uint8_t *heights, int count, int tallest, char *line);

/* The index of each character among the glyphs, in either letter case. */
struct row_decoder {
    uint8_t indices[UINT8_MAX + 1];
};

struct row_decoder row_text_decoder(const char *glyphs);

/* The rest return the index of the first item that is wrong, or -1 if none is. */

/* Reads `count` characters of a line into `values`. Each must be one of the glyphs. */
int row_text_read(const struct row_decoder *decoder, const char *line, int count, uint8_t *values);

/* Turns the values of HEIGHT_GLYPHS into `count` heights. Each must be from 1 to `tallest`. */
int row_text_join_heights(const uint8_t *digits, int count, int tallest, uint8_t *heights);

/* Checks the values of one row of a grid. Each that is on the outer ring must be 0. */
int row_text_check_ring(const uint8_t *values, const struct grid *grid, int row);

#endif
