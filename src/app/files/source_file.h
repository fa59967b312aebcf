/*
 * The first half of opening a SOURCE: finds the file or built-in preset that a name stands for,
 * reads it, tells its kind, and parses it if it is YAML. source.h turns the result into settings.
 */
#ifndef HEXCAVE_FILES_SOURCE_FILE_H
#define HEXCAVE_FILES_SOURCE_FILE_H

#include "files/kind.h"

struct source_file {
    enum source_kind kind;
    char *name; /* for messages */
    char *path; /* NULL for a built-in preset and for standard input */

    /* A pattern, a text map or an import is left as UTF-8 with a NUL. The rest are in `tree`. */
    char *bytes;
    size_t size;
    struct yaml_tree tree;
};

/*
 * Refuses a foreign file, so `kind` is never SOURCE_FOREIGN. `progress` may be NULL. On failure
 * there is nothing to free.
 */
bool source_file_open(struct source_file *file, const char *name, const struct progress *progress,
                      struct error *error);

/* Only finds and reads the file, and leaves its bytes as they are. */
bool source_file_fetch(struct source_file *file, const char *name, const struct progress *progress,
                       struct error *error);

void source_file_free(struct source_file *file);

#endif
