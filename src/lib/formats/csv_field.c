#include "formats/csv_field.h"

#include <stdbool.h>
#include <string.h>

#include "base/text.h"

void csv_field_write(FILE *stream, const char *text)
{
    char first = text[strspn(text, " \t\r\n")];
    bool formula = first && strchr("=+-@", first);
    /* Some spreadsheets split fields at semicolons too. */
    bool quoted = formula || strpbrk(text, ",;\"\n");
    fputs(quoted ? "\"" : "", stream);
    fputs(formula ? "'" : "", stream);
    while (*text) {
        const char *begin = text;
        uint32_t character = text_decode(&text);
        if (character == '"')
            fputs("\"\"", stream);
        else if (character == '\n' || text_is_printable(character))
            fwrite(begin, 1, (size_t)(text - begin), stream);
        else
            fputc('?', stream);
    }
    fputs(quoted ? "\"" : "", stream);
}
