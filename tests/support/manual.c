#include "support/manual.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "support/shell.h"

void manual_expect_list(const char *page, const char *name, const char *wanted)
{
    const char *path = shell_format("%s/%s", getenv("HEXCAVE_SOURCE"), page);
    const char *text = shell_read(path, NULL), *opening = shell_format(".\\\" BEGIN %s\n", name);
    const char *begin = strstr(text, opening);
    const char *end = begin ? strstr(begin, shell_format(".\\\" END %s\n", name)) : NULL;
    if (!end) {
        fail_msg("%s has no markers for its %s", page, name);
        return;
    }
    int kept = (int)(begin - text) + (int)strlen(opening);
    const char *current = shell_format("%.*s%s%s", kept, text, wanted, end);
    if (strcmp(current, text) == 0)
        return;
    if (getenv("HEXCAVE_REWRITE"))
        shell_write(path, current);
    else
        fail_msg("%s has stale %s: run this test again with HEXCAVE_REWRITE=1", page, name);
}

const char *manual_escape(const char *text)
{
    char *escaped = shell_defer(free, alloc_zeroed(5 * strlen(text) + 3, 1)), *end = escaped;
    if (!isalnum((unsigned char)*text))
        end = stpcpy(end, "\\&");
    for (; *text; text++) {
        if (*text == '\\')
            end = stpcpy(end, "\\e");
        else if (*text == '"')
            end = stpcpy(end, "\\(dq");
        else
            *end++ = *text;
    }
    return escaped;
}

const char *manual_sentence(const char *text)
{
    enum { WIDTH = 72 };
    char *rest = shell_format("%c%s.", toupper((unsigned char)*text), text + 1);
    const char *lines = "";
    while (rest) {
        char *line = rest, *space = strlen(line) > WIDTH ? memrchr(line, ' ', WIDTH) : NULL;
        rest = space ? space + 1 : NULL;
        if (space)
            *space = '\0';
        lines = shell_format("%s%s\n", lines, manual_escape(line));
    }
    return lines;
}
