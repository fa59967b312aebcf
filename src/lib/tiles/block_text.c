#include "tiles/block_text.h"

#include <ctype.h>

#define SEPARATORS " \t[],"

enum { NO_GLYPH = 0x80, LONGEST_WORD = 32 };

struct block_reader block_open(const char *key, const char *text, struct location location,
                               struct error *error)
{
    return (struct block_reader){key, text, text + strspn(text, " \t"), location, error};
}

bool block_fail(const struct block_reader *block, const char *format, ...)
{
    SCOPED_MEMORY char *cause = ALLOC_ARGUMENTS(format);
    struct location location = block->location;
    location.column += location.column ? (int)(block->at - block->line) : 0;
    return error_add(block->error, location, "%s: %s", block->key, cause);
}

static bool line_ends(struct block_reader *block)
{
    block->at += strspn(block->at, SEPARATORS);
    return !*block->at || *block->at == '\n';
}

bool block_end_line(struct block_reader *block)
{
    if (!line_ends(block))
        return block_fail(block, "expected the end of the line");
    while (*block->at == '\n') {
        block->line = ++block->at;
        block->location.line += block->location.column > 0;
        block->at += strspn(block->at, " \t");
    }
    return true;
}

/* Copies as much of the next word as fits, and returns its whole length. */
static size_t peek_word(struct block_reader *block, char *word, size_t size)
{
    block->at += strspn(block->at, SEPARATORS);
    size_t length = strcspn(block->at, SEPARATORS "\n"), kept = MIN(length, size - 1);
    memcpy(word, block->at, kept);
    word[kept] = '\0';
    return length;
}

bool block_has(struct block_reader *block, const char *word)
{
    char next[LONGEST_WORD];
    size_t length = peek_word(block, next, sizeof next);
    bool found = text_same_name(next, word);
    block->at += found ? length : 0;
    return found;
}

int block_take_word(struct block_reader *block, const char *const *words)
{
    char word[LONGEST_WORD];
    size_t length = peek_word(block, word, sizeof word);
    int index = text_find_name(words, word);
    if (index >= 0) {
        block->at += length;
    } else {
        block_fail(block, "expected %s, not \"%s\"", text_names(words).text, word);
    }
    return index;
}

bool block_take_number(struct block_reader *block, const char *what, int min, int max, int *number)
{
    block->at += strspn(block->at, SEPARATORS);
    size_t length = strspn(block->at, "0123456789");
    long long value = length > 0 && length <= 10 ? strtoll(block->at, NULL, 10) : -1;
    if (value < min || value > max)
        return block_fail(block, "expected %s from %d to %d", what, min, max);
    block->at += length;
    *number = (int)value;
    return true;
}

bool block_take_size(struct block_reader *block, enum shape shape, struct grid *grid)
{
    int width = 0, height = 0;
    if (!block_take_number(block, "a width", GRID_MIN_SIDE, GRID_MAX_SIDE, &width))
        return false;
    block->at += *block->at == 'x';
    if (!block_take_number(block, "a height", GRID_MIN_SIDE, GRID_MAX_SIDE, &height))
        return false;
    *grid = grid_make(shape, width, height);
    return true;
}

bool block_take_tile(struct block_reader *block, const struct grid *grid, struct tile *tile)
{
    if (!block_take_number(block, "a column", 1, grid->width - 2, &tile->col) ||
        !block_take_number(block, "a row", 1, grid->height - 2, &tile->row))
        return false;
    block->at += *block->at == ']';
    return true;
}

bool block_take_spans(struct block_reader *block, const struct grid *grid, span_list *spans)
{
    while (!line_ends(block)) {
        int first = 0, row = 0;
        if (!block_take_number(block, "a column", 1, grid->width - 2, &first))
            return false;
        int last = first;
        bool several = *block->at == '-';
        block->at += several;
        if ((several && !block_take_number(block, "a column", first, grid->width - 2, &last)) ||
            !block_take_number(block, "a row", 1, grid->height - 2, &row))
            return false;
        LIST_ADD(*spans, (struct tile_span){(int16_t)row, (int16_t)first, (int16_t)last});
    }
    return true;
}

bool block_take_glyph(struct block_reader *block, char *glyph)
{
    block->at += strspn(block->at, " \t");
    if (*block->at <= ' ' || *block->at > '~')
        return block_fail(block, "expected a glyph, which is one ASCII character");
    *glyph = *block->at++;
    return true;
}

/* Returns the byte that an escape such as \x22 stands for, or -1 if there is none at `at`. */
static int escaped_byte(const char *at)
{
    if (at[0] != '\\' || at[1] != 'x' || !isxdigit((uint8_t)at[2]) || !isxdigit((uint8_t)at[3]))
        return -1;
    return (int)strtol((const char[]){at[2], at[3], '\0'}, NULL, 16);
}

bool block_take_name(struct block_reader *block, char *name, size_t size)
{
    size_t length = peek_word(block, name, size);
    const char *at = block->at + length;
    bool whole = length < size;
    if (*block->at == '"') {
        for (length = 0, at = block->at + 1; *at && !strchr("\"\n", *at) && length + 1 < size;
             at++) {
            int byte = escaped_byte(at);
            name[length++] = (char)(byte < 0 ? *at : byte);
            at += byte < 0 ? 0 : 3;
        }
        name[length] = '\0';
        whole = *at++ == '"';
    }
    if (!whole || !*name)
        return block_fail(block, "expected a name in quotes, of 1 to %zu bytes", size - 1);
    if (strstr(name, "\xEF\xBF\xBE") || strstr(name, "\xEF\xBF\xBF"))
        return block_fail(block, "this name has U+FFFE or U+FFFF, which no export can hold");
    block->at = at;
    return true;
}

struct row_decoder row_decoder_make(const char *glyphs)
{
    struct row_decoder decoder = {.glyphs = glyphs};
    memset(decoder.indices, NO_GLYPH, sizeof decoder.indices);
    for (uint8_t i = 0; glyphs[i]; i++)
        decoder.indices[toupper(glyphs[i])] = i;
    for (uint8_t i = 0; glyphs[i]; i++)
        decoder.indices[(uint8_t)glyphs[i]] = i;
    return decoder;
}

/* Searches rely on the ring, and would run off the grid through a gap in it. */
static int find_gap(const uint8_t *values, const struct grid *grid, int row)
{
    bool whole_row = row == 0 || row == grid->height - 1;
    for (int col = 0; col < grid->width; col += whole_row ? 1 : grid->width - 1)
        if (values[col])
            return col;
    return -1;
}

bool block_take_row(struct block_reader *block, const struct row_decoder *decoder, int length,
                    const struct grid *ring, int row, uint8_t *values)
{
    size_t found = strcspn(block->at, " \t\n");
    int count = (int)MIN(found, (size_t)length);
    const uint8_t *line = (const uint8_t *)block->at;
    for (int i = 0; i < count; i++)
        values[i] = decoder->indices[line[i]];
    const uint8_t *wrong = memchr(values, NO_GLYPH, (size_t)count);
    if (wrong || found != (size_t)length) {
        block->at += wrong ? wrong - values : count;
        return block_fail(block, "expected row %d, with %d of the characters %s", row, length,
                          decoder->glyphs);
    }
    int gap = ring ? find_gap(values, ring, row) : -1;
    block->at += gap < 0 ? length : gap;
    return gap < 0 || block_fail(block, "[%d, %d] is on the outer ring, which must be all %c", gap,
                                 row, decoder->glyphs[0]);
}

void block_put_name(struct sink *text, const char *name)
{
    enum { LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029, BYTE_ORDER_MARK = 0xFEFF };
    sink_put(text, " \"");
    while (*name) {
        const char *first = name;
        uint32_t character = text_decode(&name);
        bool plain = text_is_printable(character) && character != '"' && character != '\\' &&
                     character != LINE_SEPARATOR && character != PARAGRAPH_SEPARATOR &&
                     character < BYTE_ORDER_MARK;
        if (plain)
            sink_write(text, first, (size_t)(name - first));
        for (; !plain && first < name; first++)
            sink_format(text, "\\x%02X", (uint8_t)*first);
    }
    sink_put_char(text, '"');
}

void block_put_tile(struct sink *text, struct tile tile)
{
    sink_format(text, " [%d, %d]", tile.col, tile.row);
}

void block_put_spans(struct sink *text, const struct tile_span *spans, size_t count)
{
    for (const struct tile_span *span = spans; count-- > 0; span++) {
        if (span->first == span->last)
            block_put_tile(text, (struct tile){span->first, span->row});
        else
            sink_format(text, " [%d-%d, %d]", span->first, span->last, span->row);
    }
}

void block_put_row(struct sink *text, const uint8_t *values, int count, const char *glyphs)
{
    char line[2 * GRID_MAX_SIDE + 1];
    for (int i = 0; i < count; i++)
        line[i] = glyphs[values[i]];
    line[count] = '\n';
    sink_write(text, line, (size_t)count + 1);
}
