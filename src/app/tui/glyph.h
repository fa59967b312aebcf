/*
 * Glyphs, which are what a cell shows: a character and any combining marks that follow it.
 *
 * A glyph without marks is simply its Unicode code point. Each combination with marks is given a
 * number above Unicode's range, so that cells stay small and equal glyphs compare equal. The table
 * of those numbers is shared by the process, so only one thread may draw text. Widths come from
 * wcwidth(), which needs LC_CTYPE to be a UTF-8 locale.
 */
#ifndef HEXCAVE_TUI_GLYPH_H
#define HEXCAVE_TUI_GLYPH_H

#include <stdint.h>
#include <wchar.h>

/* A character and four marks, which is all that a cell of ncurses holds. More marks are dropped. */
enum { GLYPH_MAX_CHARACTERS = 5 };

/*
 * Takes one glyph from the UTF-8 at *text, which is not at its end. Controls and invalid bytes
 * become '?', and marks that follow no character are put on a space.
 */
uint32_t glyph_take(const char **text);

/* Returns the columns that a glyph takes, 1 or 2. */
int glyph_width(uint32_t glyph);

/* Stores a glyph's characters with a zero after them, and returns how many there are. */
int glyph_characters(uint32_t glyph, wchar_t characters[GLYPH_MAX_CHARACTERS + 1]);

#endif
