/* Lists and locks folders, and reads the beginning of a file. */
#pragma once

#include <stdbool.h>
#include <time.h>

#include "base/alloc.h"

struct folder_file {
    char *path;
    size_t size;
    struct timespec modified;
};

struct folder {
    LIST_OF(struct folder_file) files;
};

/*
 * Lists the regular files that are not hidden and whose names are `wanted`, sorted by name.
 * Without `wanted`, it lists the folders instead. The list is empty if `path` is NULL or cannot be
 * read.
 */
struct folder folder_list(const char *path, bool (*wanted)(const char *name));

void folder_free(struct folder *folder);

/*
 * Waits until no other process has the folder locked, and locks it until the result is given to
 * folder_unlock(). Where the file system refuses, the work goes ahead without a lock.
 */
int folder_lock(const char *path);
void folder_unlock(int lock);

/*
 * Copies the first bytes of a regular file ("-" is standard input) without using them up, adds a
 * NUL, and returns how many there are: fewer than `room`, and 0 for any other kind of file.
 */
size_t folder_peek(const char *path, char *head, size_t room);
