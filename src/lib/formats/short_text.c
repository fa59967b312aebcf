#include "formats/short_text.h"

#include <stdarg.h>

#include "grid/grid.h"

struct short_text short_text_format(const char *format, ...)
{
    struct short_text short_text = {0};
    va_list args;
    va_start(args, format);
    short_text.length =
        (unsigned char)vsnprintf(short_text.text, sizeof short_text.text, format, args);
    va_end(args);
    return short_text;
}

void short_text_write_row(struct sink *sink, const struct short_text *table,
                          const unsigned char *keys, int count, int trim)
{
    char line[GRID_MAX_SIDE * SHORT_TEXT_SIZE], *end = line;
    for (int i = 0; i < count; i++)
        end = short_text_put(end, &table[keys[i]]);
    sink_write(sink, line, (size_t)(end - line - trim));
}
