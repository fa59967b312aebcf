/*
 * Reads and writes the blocks of text in which presets and saved maps hold frozen layers, paint and
 * planes. A block has lines of words, tiles and names in quotes, and rows with a glyph for each
 * tile. Spaces, commas and brackets only separate the words of a line.
 */
#pragma once

#include "base/error.h"
#include "base/sink.h"
#include "grid/plane.h"

struct block_reader {
    const char *key;          /* what the block is called in messages */
    const char *line, *at;    /* the start of the current line, and the place within it */
    struct location location; /* of `line` */
    struct error *error;
};

/* `location` is that of the first character. If it has no column, mistakes get no line either. */
struct block_reader block_open(const char *key, const char *text, struct location location,
                               struct error *error);

/* Reports a mistake at the current place, and returns false. */
bool block_fail(const struct block_reader *block, const char *format, ...) PRINTF_LIKE(2, 3);

/* Takes the word if it comes next, and returns whether it did. */
bool block_has(struct block_reader *block, const char *word);

/* Each of the next functions takes something, or else reports what it expected and fails. */

/* Takes the end of the line, and any blank lines after it. */
bool block_end_line(struct block_reader *block);

/* Takes one of the words, which end with NULL, and returns its index or else -1. */
int block_take_word(struct block_reader *block, const char *const *words);

bool block_take_number(struct block_reader *block, const char *what, int min, int max, int *number);
bool block_take_size(struct block_reader *block, enum shape shape,
                     struct grid *grid); /* as in 39x21 */

/* These take a tile inside the ring of a grid, and the rest of the line as in [3, 5] [4-9, 6]. */
bool block_take_tile(struct block_reader *block, const struct grid *grid, struct tile *tile);
bool block_take_spans(struct block_reader *block, const struct grid *grid, span_list *spans);

/* Takes one printable ASCII character, which may be a separator. */
bool block_take_glyph(struct block_reader *block, char *glyph);

/* Takes a single word or else text in quotes, of fewer than `size` bytes. */
bool block_take_name(struct block_reader *block, char *name, size_t size);

/* Maps each character to its index among some glyphs. A capital stands for its small letter too. */
struct row_decoder {
    const char *glyphs;
    uint8_t indices[UINT8_MAX + 1];
};

struct row_decoder row_decoder_make(const char *glyphs);

/* Takes a row of `length` glyphs. With a `ring`, row `row` of that grid must have 0 on the ring. */
bool block_take_row(struct block_reader *block, const struct row_decoder *decoder, int length,
                    const struct grid *ring, int row, uint8_t *values);

/* These write with a space first. In a name, any byte that is not plain becomes as in \x0A. */
void block_put_name(struct sink *text, const char *name);
void block_put_tile(struct sink *text, struct tile tile);
void block_put_spans(struct sink *text, const struct tile_span *spans, size_t count);

/* Writes the glyph for each value, and a newline. */
void block_put_row(struct sink *text, const uint8_t *values, int count, const char *glyphs);
