#include "base/error.h"

#include <errno.h>
#include <stdio.h>

enum { LONGEST_LINE = 1536 };

static bool has_line(const char *text, const char *line)
{
    size_t length = strlen(line);
    for (const char *found = text; length && (found = strstr(found, line)); found++)
        if ((found == text || found[-1] == '\n') && (found[length] == '\n' || !found[length]))
            return true;
    return false;
}

bool error_add(struct error *error, struct location location, const char *format, ...)
{
    char line[LONGEST_LINE] = "";
    if (location.name && location.line)
        text_append(line, sizeof line, "%.1000s:%d:%d: ", location.name, location.line,
                    location.column);
    else if (location.name)
        text_append(line, sizeof line, "%.1000s: ", location.name);

    size_t used = strlen(line);
    va_list args;
    va_start(args, format);
    vsnprintf(line + used, sizeof line - used, format, args);
    va_end(args);
    text_make_printable(line);

    if (strlen(error->text) + strlen(line) + 2 > sizeof error->text)
        error->omitted++;
    else if (!has_line(error->text, line)) /* as when every layer has the same mistake */
        text_append(error->text, sizeof error->text, "%s%s", error->count ? "\n" : "", line);
    if (!error->count++) {
        error->line = location.line;
        error->column = location.column;
    }
    return false;
}

bool error_add_errno(struct error *error, const char *name, const char *action)
{
    return error_add(error, LOCATION_NAMED(name), "cannot %s: %s", action, strerror(errno));
}

struct error_mark error_mark(const struct error *error)
{
    return (struct error_mark){error->count, error->omitted, strlen(error->text)};
}

void error_rewind(struct error *error, struct error_mark mark)
{
    error->count = mark.count;
    error->omitted = mark.omitted;
    error->hopeless = false;
    error->text[mark.length] = '\0';
}

void error_clear(struct error *error)
{
    error->count = error->omitted = error->line = error->column = 0;
    error->cancelled = error->hopeless = false;
    error->text[0] = '\0';
}

void notes_add(note_list *notes, const char *format, ...)
{
    if (!notes)
        return;
    char *line = ALLOC_ARGUMENTS(format);
    text_make_printable(line);
    LIST_EACH(*notes, note)
        if (strcmp(*note, line) == 0) {
            free(line);
            return;
        }
    LIST_ADD(*notes, line);
}

void notes_add_all(note_list *notes, const note_list *more)
{
    LIST_EACH(*more, note)
        notes_add(notes, "%s", *note);
}

note_list notes_clone(const note_list *notes)
{
    note_list clone = {0};
    notes_add_all(&clone, notes);
    return clone;
}

void notes_free(note_list *notes)
{
    LIST_EACH(*notes, note)
        free(*note);
    free(notes->items);
    *notes = (note_list){0};
}

bool progress_report(const struct progress *progress, const char *work, int64_t done, int64_t total,
                     struct error *error)
{
    if (!progress || progress->report(progress->context, work, done, total))
        return true;
    error->cancelled = true;
    return error_add(error, NO_LOCATION, "cancelled");
}
