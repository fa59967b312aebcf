#include "system/temporary.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/rng.h"
#include "system/path.h"

#define PREFIX ".hexcave-"

/* Whether `path` still names the open file. Another process may remove it until it is locked. */
static bool is_named(int descriptor, const char *path)
{
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && lstat(path, &named) == 0 &&
           opened.st_ino == named.st_ino;
}

static void remove_if_abandoned(const char *path)
{
    int descriptor = open(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return;
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 && is_named(descriptor, path))
        unlink(path);
    close(descriptor);
}

/* Fails with EEXIST if another writer has the name. */
static FILE *create_locked(const char *path)
{
    remove_if_abandoned(path);
    FILE *stream = fopen(path, "w+bx");
    if (!stream)
        return NULL;
    flock(fileno(stream), LOCK_EX); /* Where locks do not work, nobody removes the file either. */
    if (is_named(fileno(stream), path))
        return stream;
    fclose(stream);
    errno = EEXIST;
    return NULL;
}

/* The name follows from the target's, so leftovers are found without listing a large folder. */
FILE *temporary_create(const char *target, char **path)
{
    struct rng names = rng_branch_text((struct rng){0}, file_base_name(target));
    for (;;) {
        char name[32];
        snprintf(name, sizeof name, PREFIX "%" PRIx64, rng_next(&names));
        *path = file_beside(target, name);
        FILE *stream = create_locked(*path);
        if (stream)
            return stream;
        int cause = errno;
        free(*path);
        *path = NULL;
        errno = cause;
        if (cause != EEXIST)
            return NULL;
    }
}

void temporary_sweep(const char *folder)
{
    DIR *listing = opendir(folder);
    if (!listing)
        return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (strncmp(entry->d_name, PREFIX, strlen(PREFIX)) != 0)
            continue;
        char *path = alloc_format("%s/%s", folder, entry->d_name);
        remove_if_abandoned(path);
        free(path);
    }
    closedir(listing);
}
