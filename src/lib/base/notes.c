#include "base/notes.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

void notes_add(note_list *notes, const char *format, ...)
{
    if (!notes)
        return;
    va_list args;
    va_start(args, format);
    char *line = alloc_vformat(format, args);
    va_end(args);
    text_make_printable(line);
    for (size_t i = 0; i < notes->count; i++)
        if (strcmp(notes->items[i], line) == 0) {
            free(line);
            return;
        }
    LIST_ADD(*notes, line);
}

void notes_add_all(note_list *notes, const note_list *more)
{
    for (size_t i = 0; i < more->count; i++)
        notes_add(notes, "%s", more->items[i]);
}

note_list notes_clone(const note_list *notes)
{
    note_list clone = {0};
    notes_add_all(&clone, notes);
    return clone;
}

void notes_free(note_list *notes)
{
    for (size_t i = 0; i < notes->count; i++)
        free(notes->items[i]);
    free(notes->items);
    *notes = (note_list){0};
}
