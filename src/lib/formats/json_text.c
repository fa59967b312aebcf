#include "formats/json_text.h"

#include "base/text.h"

void json_write_string(const char *text, FILE *stream)
{
    fputc('"', stream);
    while (*text) {
        const char *first = text;
        uint32_t character = text_decode(&text);
        if (character == '"' || character == '\\')
            fprintf(stream, "\\%c", *first);
        else if (character == '\n')
            fputs("\\n", stream);
        else if (!text_is_printable(character))
            fprintf(stream, "\\u%04x", character);
        else
            fwrite(first, 1, (size_t)(text - first), stream);
    }
    fputc('"', stream);
}

void json_write_tile(struct tile tile, FILE *stream)
{
    if (tile_exists(tile))
        fprintf(stream, "[%d, %d]", tile.col, tile.row);
    else
        fputs("null", stream);
}
