#include "formats/text_sniff.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

enum { MOST_LINES = 64, SHORTEST_WORD = 3, SHORTEST_ROW = 3, FEWEST_ROWS = 3 };

/* What one line is made of. */
struct line {
    int glyphs, walls, floors; /* characters other than blanks; # among them; and . , < > */
    bool has_word;
};

/*
 * Counts every alphabet as letters, but not the symbols, boxes and blocks that maps are drawn in.
 */
static bool is_letter(uint32_t character)
{
    if (character < 0x80)
        return isalpha((int)character);
    return character >= 0xC0 && (character < 0x2000 || (character > 0x2BFF && character < 0xE000));
}

/* A word is a run of letters that are not all the same, so "xxxx" is a wall and not a word. */
static struct line examine_line(const char **text)
{
    struct line line = {0};
    int run = 0;
    bool mixed = false;
    for (uint32_t before = 0; **text && **text != '\n' && **text != '\r';) {
        uint32_t character = text_decode(text);
        run = is_letter(character) ? run + 1 : 0;
        mixed = run > 1 && (mixed || character != before);
        before = character;
        line.has_word = line.has_word || (mixed && run >= SHORTEST_WORD);
        line.glyphs += character != ' ' && character != '\t';
        line.walls += character == '#';
        line.floors += character < 0x80 && strchr(".,<>", (int)character);
    }
    *text += strspn(*text, "\r\n");
    return line;
}

bool text_sniff_is_map(const char *text)
{
    if (strstr(text, "layout:")) /* The drawing belongs to a preset that was commented out. */
        return false;

    int prose = 0, rows = 0, walled_rows = 0, tiles = 0;
    for (int i = 0; *text && i < MOST_LINES; i++) {
        struct line line = examine_line(&text);
        if (line.has_word) {
            prose++;
            continue;
        }
        rows += line.glyphs >= SHORTEST_ROW || line.walls >= 2;
        walled_rows += line.walls >= 2 && line.floors;
        tiles += line.walls + line.floors;
    }
    /* Rulers and boxes of # go round words. A map has floor between its walls, or few words. */
    return (walled_rows && rows > prose) || (tiles && rows >= FEWEST_ROWS && rows > 4 * prose);
}
