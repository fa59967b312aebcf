#include "formats/csv_field.h"

#include <stdbool.h>
#include <string.h>

#include "base/text.h"

void csv_field_put(struct sink *sink, const char *text)
{
    char first = text[strspn(text, " \t\r\n")];
    bool formula = first && strchr("=+-@", first);
    /* Some spreadsheets split fields at semicolons too. */
    bool quoted = formula || strpbrk(text, ",;\"\n");
    sink_put(sink, quoted ? "\"" : "");
    sink_put(sink, formula ? "'" : "");
    while (*text) {
        const char *begin = text;
        uint32_t character = text_decode(&text);
        if (character == '"')
            sink_put(sink, "\"\"");
        else if (character == '\n' || text_is_printable(character))
            sink_write(sink, begin, (size_t)(text - begin));
        else
            sink_put_char(sink, '?');
    }
    sink_put(sink, quoted ? "\"" : "");
}
