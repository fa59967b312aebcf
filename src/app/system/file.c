#include "system/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/rng.h"
#include "base/sink.h"
#include "base/text.h"
#include "system/stat_times.h"
#include "system/temporary.h"
#include "system/whole_file.h"

enum { MAX_LINKS = 40, BUFFER_SIZE = 1 << 16 };

bool file_read(const char *path, size_t limit, char **bytes, size_t *size, struct error *error)
{
    *bytes = whole_file_read(path, (struct size_limit){.head = limit}, size, NULL, error);
    return *bytes != NULL;
}

static bool same_status(const struct stat *a, const struct stat *b)
{
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

/* Returns N if `path` is like /dev/fd/N or /proc/PID/fd/N, and otherwise -1. */
static int descriptor_number(const char *path)
{
    uint64_t number;
    if (!text_to_unsigned(file_base_name(path), &number) || number > INT_MAX)
        return -1;
    struct stat folder, descriptors;
    char *here = file_beside(path, ".");
    bool listed = stat(here, &folder) == 0 && stat("/dev/fd", &descriptors) == 0 &&
                  folder.st_dev == descriptors.st_dev;
    free(here);
    return listed ? (int)number : -1;
}

/*
 * Follows symbolic links as far as a file, a name that does not exist yet, or a descriptor. The
 * last two are why realpath() will not do. The caller frees the result.
 */
static char *follow_links(const char *path)
{
    char *current = alloc_text(path), link[PATH_MAX];
    for (int i = 0; i < MAX_LINKS && descriptor_number(current) < 0; i++) {
        ssize_t length = readlink(current, link, sizeof link - 1);
        if (length < 0)
            break;
        link[length] = '\0';
        char *next = link[0] == '/' ? alloc_text(link) : file_beside(current, link);
        free(current);
        current = next;
    }
    return current;
}

/* Our own descriptor is shared, so that its position moves on. Another process's is appended to. */
static FILE *open_descriptor(const char *path, int number)
{
    struct stat ours, named;
    if (fstat(number, &ours) != 0 || stat(path, &named) != 0 || !same_status(&ours, &named))
        return fopen(path, "ab");
    int copy = dup(number);
    FILE *stream = fdopen(copy, "wb");
    if (!stream && copy >= 0) {
        close(copy);
        errno = EBADF;
    }
    return stream;
}

/*
 * Gives a new file the owner, the group and the mode of the one that it will replace, as far as
 * that is allowed: only root may give a file away, and some file systems have none of the three.
 */
static void copy_access(int descriptor, const struct stat *old)
{
    bool same_owner = fchown(descriptor, old->st_uid, old->st_gid) == 0;
    bool same_group = same_owner || fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    mode_t dropped = (same_owner ? 0 : S_ISUID) | (same_group ? 0 : S_ISGID);
    fchmod(descriptor, old->st_mode & 07777 & ~dropped);
}

/* Returns NULL and sets errno on failure. */
static FILE *open_target(struct file *file, const char *target)
{
    int number = descriptor_number(target);
    if (number >= 0)
        return open_descriptor(target, number);

    struct stat status;
    bool exists = stat(target, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return fopen(target, "wb");
    /* A rename would replace even a read-only file, so the permission is checked here. */
    if (exists ? access(target, W_OK) != 0 : errno != ENOENT)
        return NULL;
    file->target = alloc_text(target);
    FILE *stream = temporary_create(target, &file->temporary);
    if (stream) { /* The usual buffer of one page would cost a large map thousands of writes. */
        file->buffer = alloc_array(BUFFER_SIZE, 1);
        setvbuf(stream, file->buffer, _IOFBF, BUFFER_SIZE);
    }
    if (stream && exists)
        copy_access(fileno(stream), &status);
    return stream;
}

bool file_begin(struct file *file, const char *path, struct error *error)
{
    if (strcmp(path, "-") == 0) {
        *file = (struct file){.stream = stdout, .name = "standard output"};
        return true;
    }
    *file = (struct file){.name = path};
    char *target = follow_links(path);
    file->stream = open_target(file, target);
    bool ok = file->stream || error_add_errno(error, path, "write");
    free(target);
    if (!ok)
        file_abandon(file);
    return ok;
}

bool file_sync(struct file *file, struct error *error)
{
    return (fflush(file->stream) == 0 && !ferror(file->stream) &&
            (!file->temporary || fsync(fileno(file->stream)) == 0)) ||
           error_add_errno(error, file->name, "write");
}

static bool replace_target(struct file *file, struct error *error)
{
    if (rename(file->temporary, file->target) != 0)
        return error_add_errno(error, file->name, "write");
    free(file->temporary); /* Another writer may take that name from now on. */
    file->temporary = NULL;
    file_sync_folder(file->target);
    return true;
}

bool file_commit(struct file *file, struct error *error)
{
    bool ok = file_sync(file, error) && (!file->temporary || replace_target(file, error));
    file_abandon(file);
    return ok;
}

void file_abandon(struct file *file)
{
    if (file->temporary)
        unlink(file->temporary);
    if (file->stream && file->stream != stdout)
        fclose(file->stream);
    free(file->temporary);
    free(file->target);
    free(file->buffer);
    *file = (struct file){0};
}

void file_sync_folder(const char *path)
{
    char *folder = file_beside(path, ".");
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    free(folder);
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_is_regular(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool file_same(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && same_status(&first, &second);
}

/* Returns the whole path of a file's folder, without links and with a last slash, or NULL. */
static char *real_folder(const char *path)
{
    char *folder = file_beside(path, "."), *real = realpath(folder, NULL);
    char *whole = real ? alloc_format("%s%s", real, real[1] ? "/" : "") : NULL;
    free(real);
    free(folder);
    return whole;
}

char *file_relative(const char *from, const char *path)
{
    char *here = real_folder(from), *there = real_folder(path);
    struct sink way = {0};
    if (here && there) {
        size_t shared = 0;
        for (size_t i = 0; here[i] && here[i] == there[i]; i++)
            shared = here[i] == '/' ? i + 1 : shared;
        for (const char *slash = here + shared; (slash = strchr(slash, '/')); slash++)
            sink_put(&way, "../");
        sink_put(&way, there + shared);
    }
    sink_put(&way, here && there ? file_base_name(path) : path);
    free(here);
    free(there);
    return sink_take_text(&way);
}

uint64_t file_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    struct rng stamp = rng_branch((struct rng){status.st_ino}, (uint64_t)status.st_size);
    stamp = rng_branch(stamp, (uint64_t)STAT_CHANGED(status).tv_sec);
    return rng_branch(stamp, (uint64_t)STAT_CHANGED(status).tv_nsec).state;
}

static bool make_folders(const char *path, mode_t mode, struct error *error)
{
    char *partial = alloc_format("%s/", path);
    bool ok = true;
    for (char *slash = strchr(partial + 1, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial, mode) == 0)
            file_sync_folder(partial);
        else if (errno != EEXIST)
            ok = error_add_errno(error, partial, "make the folder");
        *slash = '/';
    }
    free(partial);
    return ok;
}

bool file_make_folders(const char *path, struct error *error)
{
    return make_folders(path, 0777, error);
}

bool file_make_private_folders(const char *path, struct error *error)
{
    return make_folders(path, 0700, error);
}
