/* Writes files so that a failure loses nothing, and answers questions about those that exist. */
#ifndef HEXCAVE_SYSTEM_FILE_H
#define HEXCAVE_SYSTEM_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "base/error.h"
#include "system/path.h"

/* Calls whole_file_read() with a fixed limit, and returns whether it could set *bytes. */
bool file_read(const char *path, size_t limit, char **bytes, size_t *size, struct error *error);

/*
 * A file being written. The bytes go to a temporary file, which replaces the target only in
 * file_commit(). A device, a pipe or an open descriptor is written directly instead, and then
 * `target` and `temporary` are NULL.
 */
struct file {
    FILE *stream;
    const char *name; /* the path given to file_begin(), borrowed for messages */
    char *target;     /* that path with symbolic links followed */
    char *temporary;
    char *buffer; /* of the temporary file's stream */
};

/* Opens `path`, where "-" is standard output. End with file_commit() or file_abandon(). */
bool file_begin(struct file *file, const char *path, struct error *error);

/*
 * Sends all that was written to the disk, without replacing the target yet. It reports any earlier
 * write that failed, so writers need not check each one.
 */
bool file_sync(struct file *file, struct error *error);

/* Calls file_sync(), replaces the target and closes the file, which it does on failure too. */
bool file_commit(struct file *file, struct error *error);

/* Closes the file and leaves the target as it was. A zeroed or committed file is accepted. */
void file_abandon(struct file *file);

/* Syncs the folder that holds `path`, so that a new file's name survives a power cut. */
void file_sync_folder(const char *path);

bool file_exists(const char *path);
bool file_is_regular(const char *path); /* false for "-", a folder, a device or a pipe */

/* Returns whether both paths exist and lead to the same file. */
bool file_same(const char *a, const char *b);

/*
 * Returns the way from the folder of the file `from` to `path`, for the caller to free. The folders
 * of both exist, or else the result is `path` itself.
 */
char *file_relative(const char *from, const char *path);

/* Returns a number that changes whenever the file is written or replaced, or 0 if it is missing. */
uint64_t file_stamp(const char *path);

/* Makes a folder and any that are missing above it. Private ones are for their owner alone. */
bool file_make_folders(const char *path, struct error *error);
bool file_make_private_folders(const char *path, struct error *error);

#endif
