#include "formats/json_text.h"

#include "base/text.h"

void json_write_string(const char *text, struct sink *sink)
{
    sink_put_char(sink, '"');
    while (*text) {
        const char *first = text;
        uint32_t character = text_decode(&text);
        if (character == '"' || character == '\\')
            sink_format(sink, "\\%c", *first);
        else if (character == '\n')
            sink_put(sink, "\\n");
        else if (!text_is_printable(character))
            sink_format(sink, "\\u%04x", character);
        else
            sink_write(sink, first, (size_t)(text - first));
    }
    sink_put_char(sink, '"');
}

void json_write_tile(struct tile tile, struct sink *sink)
{
    if (tile_exists(tile))
        sink_format(sink, "[%d, %d]", tile.col, tile.row);
    else
        sink_put(sink, "null");
}
