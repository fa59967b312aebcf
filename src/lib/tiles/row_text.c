#include "tiles/row_text.h"

#include <ctype.h>
#include <string.h>

enum { NO_GLYPH = 0x80, HEX = 16 };

void row_text_tile_glyphs(char glyphs[TILE_KINDS + 1])
{
    for (enum tile_kind kind = 0; kind < TILE_KINDS; kind++)
        glyphs[kind] = tile_kinds[kind].glyph;
    glyphs[TILE_KINDS] = '\0';
}

size_t row_text_write(const uint8_t *values, int count, const char *glyphs, char *line)
{
    for (int i = 0; i < count; i++)
        line[i] = glyphs[values[i]];
    return (size_t)count;
}

size_t row_text_write_heights(const uint8_t *heights, int count, int tallest, char *line)
{
    if (row_text_height_digits(tallest) == 1)
        return row_text_write(heights, count, HEIGHT_GLYPHS, line);
    for (int i = 0; i < count; i++) {
        *line++ = HEIGHT_GLYPHS[heights[i] / HEX];
        *line++ = HEIGHT_GLYPHS[heights[i] % HEX];
    }
    return 2 * (size_t)count;
}

struct row_decoder row_text_decoder(const char *glyphs)
{
    struct row_decoder decoder;
    memset(decoder.indices, NO_GLYPH, sizeof decoder.indices);
    for (uint8_t i = 0; glyphs[i]; i++)
        decoder.indices[(uint8_t)glyphs[i]] = decoder.indices[toupper(glyphs[i])] = i;
    return decoder;
}

/* The loop has no test for a wrong character, since nearly every row has none. */
int row_text_read(const struct row_decoder *decoder, const char *line, int count, uint8_t *values)
{
    unsigned seen = 0;
    for (int i = 0; i < count; i++)
        seen |= values[i] = decoder->indices[(uint8_t)line[i]];
    const uint8_t *wrong = seen & NO_GLYPH ? memchr(values, NO_GLYPH, (size_t)count) : NULL;
    return wrong ? (int)(wrong - values) : -1;
}

int row_text_join_heights(const uint8_t *digits, int count, int tallest, uint8_t *heights)
{
    int each = row_text_height_digits(tallest);
    for (int i = 0; i < count; i++, digits += each) {
        heights[i] = each == 2 ? (uint8_t)(HEX * digits[0] + digits[1]) : digits[0];
        if (heights[i] < 1 || heights[i] > tallest)
            return i;
    }
    return -1;
}

int row_text_check_ring(const uint8_t *values, const struct grid *grid, int row)
{
    bool whole_row = row == 0 || row == grid->height - 1;
    for (int col = 0; col < grid->width; col += whole_row ? 1 : grid->width - 1)
        if (values[col])
            return col;
    return -1;
}
