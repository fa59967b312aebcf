/*
 * Glyphs, which are what a cell shows: a character and any combining marks that follow it.
 *
 * A glyph without marks is simply its Unicode code point. Each combination with marks is given a
 * number above Unicode's range, so that cells stay small and equal glyphs compare equal. The table
 * of those numbers is shared by the process, so only one thread may draw text. Widths come from
 * wcwidth(), which needs LC_CTYPE to be a UTF-8 locale.
 */
#include "tui/canvas.h"

#include "base/text.h"

enum {
    FIRST_WIDE_CHARACTER = 0x1100,
    FIRST_COMBINED = 0x110000, /* a glyph with marks is this plus its index in `combinations` */
    TABLE_BITS = 15,
    TABLE_SIZE = 1 << TABLE_BITS,
    MAX_COMBINATIONS = TABLE_SIZE / 4 * 3,
};

/* A hash table with linear probing. Each entry is a shorter glyph and one more mark. */
static struct combination {
    uint32_t glyph, mark; /* `mark` is 0 in an empty slot */
} combinations[TABLE_SIZE];
static int combination_count;

/* Returns the glyph with the mark added, or unchanged if the table is full. */
static uint32_t add_mark(uint32_t glyph, uint32_t mark)
{
    uint32_t slot = (glyph * 0x01000193U ^ mark) * 0x9E3779B9U >> (32 - TABLE_BITS);
    for (; combinations[slot].mark; slot = (slot + 1) % TABLE_SIZE)
        if (combinations[slot].glyph == glyph && combinations[slot].mark == mark)
            return FIRST_COMBINED + slot;
    if (combination_count == MAX_COMBINATIONS)
        return glyph;
    combination_count++;
    combinations[slot] = (struct combination){glyph, mark};
    return FIRST_COMBINED + slot;
}

static bool has_no_width(uint32_t character)
{
    return character >= 0x80 && text_is_printable(character) && wcwidth((wchar_t)character) == 0;
}

/*
 * Whether a character of no width could move the cells around it. The direction controls reorder a
 * row, and terminals disagree about the width of what the joiner and the emoji selector produce.
 */
static bool disturbs_layout(uint32_t character)
{
    return (character >= 0x200D && character <= 0x206F) || character == 0x061C ||
           character == 0xFE0F;
}

uint32_t glyph_take(const char **text)
{
    const char *next = *text;
    uint32_t glyph = text_decode(&next);
    if (has_no_width(glyph)) {
        glyph = ' ';
    } else {
        *text = next;
        if (!text_is_printable(glyph) || wcwidth((wchar_t)glyph) < 0)
            glyph = '?';
    }
    for (int length = 1; **text; *text = next) {
        next = *text;
        uint32_t mark = text_decode(&next);
        if (!has_no_width(mark))
            break;
        if (length < GLYPH_MAX_CHARACTERS && !disturbs_layout(mark)) {
            glyph = add_mark(glyph, mark);
            length++;
        }
    }
    return glyph;
}

int glyph_width(uint32_t glyph)
{
    while (glyph >= FIRST_COMBINED)
        glyph = combinations[glyph - FIRST_COMBINED].glyph;
    return glyph >= FIRST_WIDE_CHARACTER && wcwidth((wchar_t)glyph) == 2 ? 2 : 1;
}

int glyph_characters(uint32_t glyph, wchar_t characters[GLYPH_MAX_CHARACTERS + 1])
{
    int length = 0;
    if (glyph >= FIRST_COMBINED) {
        struct combination combination = combinations[glyph - FIRST_COMBINED];
        length = glyph_characters(combination.glyph, characters);
        glyph = combination.mark;
    }
    characters[length++] = (wchar_t)glyph;
    characters[length] = 0;
    return length;
}
