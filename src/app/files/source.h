/* Opens whatever a user may name as a SOURCE: a preset, a saved map, a pattern or an export. */
#ifndef HEXCAVE_FILES_SOURCE_H
#define HEXCAVE_FILES_SOURCE_H

#include "files/kind.h"
#include "formats/preset.h"
#include "play/game.h"

/* The file or the built-in preset that a name stands for. */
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
 * Finds and reads a file, tells its kind, and parses it if it is YAML. It refuses a foreign file.
 * `progress` may be NULL. On failure there is nothing to free.
 */
bool source_file_open(struct source_file *file, const char *name, const struct progress *progress,
                      struct error *error);

/* Only finds and reads the file, and leaves its bytes as they are. */
bool source_file_fetch(struct source_file *file, const char *name, const struct progress *progress,
                       struct error *error);

void source_file_free(struct source_file *file);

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

/* Reads the files that presets include. */
extern const struct preset_files included_files;

/*
 * Works like file_stamp() for a preset together with all that it includes, even files that are
 * missing. It remembers which those are for the last path, so it is for the main thread only.
 */
uint64_t include_stamp(const char *path);

#endif
