/* Opens whatever a user may name as a SOURCE: a preset, a saved map, a pattern or an export. */
#ifndef HEXCAVE_FILES_SOURCE_H
#define HEXCAVE_FILES_SOURCE_H

#include "files/source_file.h"
#include "play/game.h"

struct source {
    enum source_kind kind;
    char *title; /* for the status line: its `name`, else what it was opened by */
    char *path;  /* NULL for a built-in preset and for standard input */
    bool from_stdin;
    struct config config; /* It is not yet checked, since options may still change it. */
    struct game game;     /* Only a saved map has one. To keep it, copy it and zero this. */
    struct error notes;   /* what was changed or left out to open an import */
};

/* Reports every mistake it finds. On failure there is nothing to free. */
bool source_load(struct source *source, const char *name, struct error *error);

/*
 * Does the same, and adds the PRIORITY_COMMAND of `options`, whose shape and legend guide the
 * reading. `progress`, which may be NULL, follows the loading and can cancel it.
 */
bool source_load_with(struct source *source, const char *name, const struct config *options,
                      const struct progress *progress, struct error *error);

/* Does the second half of that, for the file that source_file_open() has found by that name. */
bool source_read(struct source *source, const char *name, const struct source_file *file,
                 const struct config *options, const struct progress *progress,
                 struct error *error);

void source_free(struct source *source);

#endif
