/* Reading files within a limit, and writing them so that a failure loses nothing. */
#ifndef HEXCAVE_SYSTEM_FILE_H
#define HEXCAVE_SYSTEM_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "base/error.h"

/* Reads all of `path` ("-" is standard input), adding a NUL. The caller frees *bytes. */
bool file_read(const char *path, size_t limit, char **bytes, size_t *size, struct error *error);

/* A file being written. Until file_commit() succeeds, what was at its path is untouched. */
struct file {
    FILE *stream;
    const char *name; /* for messages; borrowed from file_begin()'s caller */
    char *target;     /* where the file will go, symbolic links followed */
    char *temporary;  /* NULL for a device, a pipe or standard output, which are written directly */
};

/* "-" is standard output. On success, end with file_commit() or file_abandon(). */
bool file_begin(struct file *file, const char *path, struct error *error);

/* Syncs and renames. It reports any earlier write that failed, so writers need not check each. */
bool file_commit(struct file *file, struct error *error);
void file_abandon(struct file *file);

/* Makes the name of a new file last through a power cut, where the file system can. */
void file_sync_folder(const char *path);

bool file_exists(const char *path);
bool file_is_regular(const char *path); /* not "-", a folder, a device or a pipe */

/* A number that changes whenever the file is written or replaced; 0 while there is none. */
uint64_t file_stamp(const char *path);

/* `path` with a leading "~/" spelled out, as a shell would. The caller frees it. */
char *file_expand_home(const char *path);

/* Whether both paths exist and lead to one file. */
bool file_same(const char *a, const char *b);

/* Makes the folder and any that are missing above it. */
bool file_make_folders(const char *path, struct error *error);

/*
 * hexcave's folder under an XDG base directory, as in ("XDG_STATE_HOME", ".local/state").
 * NULL if neither that variable nor HOME is set. The caller frees it.
 */
char *file_user_folder(const char *variable, const char *under_home);

/* What to call a path in messages: "standard input" for "-", otherwise the path itself. */
const char *file_display_name(const char *path);

/* What follows the last slash. */
const char *file_base_name(const char *path);

#endif
