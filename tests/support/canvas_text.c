#include "support/canvas_text.h"

#include "base/alloc.h"
#include "base/text.h"

char *canvas_to_text(const struct canvas *canvas)
{
    size_t line = (size_t)GLYPH_MAX_CHARACTERS * TEXT_LONGEST_CHARACTER * (size_t)canvas->width + 1;
    char *text = alloc_array(line * (size_t)canvas->height + 1, 1), *end = text;
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            uint32_t glyph = canvas_visible_glyph(canvas, x, y);
            wchar_t characters[GLYPH_MAX_CHARACTERS + 1];
            int length = glyph == GLYPH_COVERED ? 0 : glyph_characters(glyph, characters);
            for (int i = 0; i < length; i++)
                end = text_encode(end, (uint32_t)characters[i]);
        }
        while (end > text && end[-1] == ' ')
            end--;
        *end++ = '\n';
    }
    *end = '\0';
    return text;
}
