/* What a piece of work tells its caller besides its result: errors, notes and progress. */
#pragma once

#include "base/text.h"

/* A line and a column of a file, counted from 1, or just a name such as "--set" if `line` is 0. */
struct location {
    const char *name;
    int line, column;
};

#define NO_LOCATION ((struct location){0})
#define LOCATION_NAMED(text) ((struct location){.name = (text)})

/*
 * A function that can fail returns false and adds a line with the place and the cause to the
 * caller's error. Readers add a line for every mistake they find. A zeroed struct holds no error.
 */
struct error {
    int count;        /* mistakes reported */
    int omitted;      /* those of them that did not fit in `text` */
    int line, column; /* of the first mistake, or 0 if it has no place in a file */
    bool cancelled;   /* the user stopped the work; nothing is wrong */
    bool hopeless;    /* no other seed would help, so a layer is not rolled again */
    char text[16384]; /* "place: cause" lines, safe to print; no newline after the last */
};

/*
 * Both functions add a line and return false, so that `return error_add(...)` reports and fails at
 * once. The second says that `action`, such as "write", failed for the reason in errno.
 */
bool error_add(struct error *error, struct location location, const char *format, ...)
    PRINTF_LIKE(3, 4);
bool error_add_errno(struct error *error, const char *name, const char *action);

/* A caller that will try again marks an error first, and can then forget what was added since. */
struct error_mark {
    int count, omitted;
    size_t length;
};

struct error_mark error_mark(const struct error *error);
void error_rewind(struct error *error, struct error_mark mark);

void error_clear(struct error *error);

/*
 * Notes tell the user of something that is no mistake, such as that fewer locks fitted than were
 * asked for. They are lines that are safe to print, none of them twice. A zeroed list is empty.
 */
typedef LIST_OF(char *) note_list;

/* Adds a line, unless the list has it already. `notes` may be NULL if nobody will read them. */
void notes_add(note_list *notes, const char *format, ...) PRINTF_LIKE(2, 3);
void notes_add_all(note_list *notes, const note_list *more);

note_list notes_clone(const note_list *notes);
void notes_free(note_list *notes);

/* Lets slow work report how far it has come, and lets its caller cancel it. */
struct progress {
    /* This is called every few milliseconds, so it should be cheap. It returns false to cancel. */
    bool (*report)(void *context, const char *work, int64_t done, int64_t total);
    void *context;
};

/*
 * Calls the callback, unless `progress` is NULL. If that cancels the work, this sets
 * error->cancelled and returns false.
 */
bool progress_report(const struct progress *progress, const char *work, int64_t done, int64_t total,
                     struct error *error);
