/*
 * Notes tell the user of something that is no mistake, but that they would want to know: fewer
 * locks fitted than were asked for, or an object in a file was left out.
 */
#ifndef HEXCAVE_BASE_NOTES_H
#define HEXCAVE_BASE_NOTES_H

#include "base/alloc.h"

/* Lines of text that are safe to print, none of them twice. A zeroed list is empty. */
typedef LIST_OF(char *) note_list;

/* Adds a line, unless the list has it already. `notes` may be NULL if nobody will read them. */
void notes_add(note_list *notes, const char *format, ...) PRINTF_LIKE(2, 3);
void notes_add_all(note_list *notes, const note_list *more);

note_list notes_clone(const note_list *notes);
void notes_free(note_list *notes);

#endif
