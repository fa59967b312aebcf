/* Names files, reads them, and writes them so that a failure loses nothing. */
#pragma once

#include <stdio.h>

#include "base/error.h"

/* Names. These do not touch the disk, and the caller frees each result that is not const. */

/* Returns the part of `path` that follows its last slash. */
const char *file_base_name(const char *path);

/* Returns what to call a path in messages: "standard input" for "-", otherwise the path itself. */
const char *file_display_name(const char *path);

/* Returns the path of `name` in the folder that holds `path`. */
char *file_beside(const char *path, const char *name);

/* Returns `path` with a leading "~/" replaced by the home folder, as a shell would. */
char *file_expand_home(const char *path);

/*
 * Returns hexcave's folder under an XDG base directory, as in ("XDG_STATE_HOME", ".local/state").
 * A variable that holds a relative path is ignored, as the XDG specification requires. Returns NULL
 * if HOME is needed and is not set.
 */
char *file_user_folder(const char *variable, const char *under_home);

/* Files that exist */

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

struct size_limit {
    size_t head; /* how many bytes to read before asking; the limit itself if `choose` is NULL */

    /* Returns the most bytes that the file may have. `head` is followed by a NUL. */
    size_t (*choose)(const char *path, const char *head, size_t size);
};

/*
 * Returns the bytes of `path` ("-" is standard input) with a NUL added, for the caller to free, and
 * sets *size. Returns NULL if they cannot be read or pass the limit. `progress` may be NULL.
 */
char *whole_file_read(const char *path, struct size_limit limit, size_t *size,
                      const struct progress *progress, struct error *error);

/* Calls whole_file_read() with a fixed limit, and returns whether it could set *bytes. */
bool file_read(const char *path, size_t limit, char **bytes, size_t *size, struct error *error);

/* Writing */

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

/* Makes a folder and any that are missing above it. Private ones are for their owner alone. */
bool file_make_folders(const char *path, struct error *error);
bool file_make_private_folders(const char *path, struct error *error);

/* Removes the temporary files that killed writers have left in `folder`. */
void temporary_sweep(const char *folder);

/*
 * Fingerprints. A digest that is recorded with a file tells later runs that the file is still
 * exactly as this program wrote it.
 */

/* Returns a digest of all of an open regular file, or 0 if it cannot be read. */
uint64_t fingerprint_compute(int descriptor);

/* Records a digest with the file. It does nothing on a file system without extended attributes. */
void fingerprint_record(int descriptor, uint64_t fingerprint);

/* Returns the digest that was recorded with the file, or 0 if there is none. */
uint64_t fingerprint_recorded(int descriptor);
