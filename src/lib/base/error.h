/*
 * Errors, each with its place and cause. A function that can fail returns false and adds a line to
 * the caller's error; readers add a line for every mistake they find. A zeroed struct holds no
 * error.
 */
#ifndef HEXCAVE_BASE_ERROR_H
#define HEXCAVE_BASE_ERROR_H

#include <stdbool.h>
#include <stddef.h>

#include "base/macros.h"

/*
 * A position in a file, or just a name such as "--set" if `line` is 0. Lines and columns count from
 * 1.
 */
struct location {
    const char *name;
    int line, column;
};

#define NO_LOCATION ((struct location){0})
#define LOCATION_NAMED(text) ((struct location){.name = (text)})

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

#endif
