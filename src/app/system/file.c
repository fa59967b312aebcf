#include "system/file.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/rng.h"

/* Reads to the end, or until it holds more than `limit` bytes. */
static char *read_stream(FILE *stream, size_t limit, size_t *size)
{
    char *bytes = NULL;
    size_t capacity = 0;
    *size = 0;
    while (*size == capacity && capacity <= limit) {
        capacity = MIN(MAX(2 * capacity, BUFSIZ), limit + 1);
        bytes = alloc_resize(bytes, capacity + 1, 1);
        *size += fread(bytes + *size, 1, capacity - *size, stream);
        bytes[*size] = '\0';
    }
    return bytes;
}

bool file_read(const char *path, size_t limit, char **bytes, size_t *size, struct error *error)
{
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!stream)
        return error_add_errno(error, path, "open");

    struct stat status;
    bool too_large = fstat(fileno(stream), &status) == 0 && (size_t)status.st_size > limit;
    *bytes = too_large ? NULL : read_stream(stream, limit, size);

    bool ok = true;
    if (ferror(stream))
        ok = error_add_errno(error, path, "read");
    else if (too_large || *size > limit)
        ok =
            error_add(error, LOCATION_NAMED(path), "larger than the limit of %zu MiB", limit >> 20);
    if (stream != stdin)
        fclose(stream);
    if (!ok) {
        free(*bytes);
        *bytes = NULL;
    }
    return ok;
}

static FILE *open_temporary(struct file *file, const struct stat *replaced)
{
    int folder = (int)(file_base_name(file->target) - file->target);
    file->temporary = alloc_format("%.*s.hexcave-%" PRIx64, folder, file->target, rng_entropy());
    FILE *stream = fopen(file->temporary, "wbx");
    if (stream && replaced)
        fchmod(fileno(stream), replaced->st_mode & 07777); /* some file systems have no modes */
    return stream;
}

bool file_begin(struct file *file, const char *path, struct error *error)
{
    if (strcmp(path, "-") == 0) {
        *file = (struct file){.stream = stdout, .name = "standard output"};
        return true;
    }
    *file = (struct file){.name = path};

    struct stat status;
    if (stat(path, &status) != 0) {
        file->target = alloc_text(path);
        file->stream = open_temporary(file, NULL);
    } else if (!S_ISREG(status.st_mode)) {
        file->stream = fopen(path, "wb");
    } else if (access(path, W_OK) == 0) { /* a rename would replace a read-only file too */
        file->target = realpath(path, NULL);
        file->stream = file->target ? open_temporary(file, &status) : NULL;
    }
    if (file->stream)
        return true;
    error_add_errno(error, path, "write");
    file_abandon(file);
    return false;
}

void file_sync_folder(const char *path)
{
    char *folder = alloc_format("%.*s.", (int)(file_base_name(path) - path), path);
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    free(folder);
}

bool file_commit(struct file *file, struct error *error)
{
    bool ok = fflush(file->stream) == 0 && !ferror(file->stream);
    if (ok && file->temporary) {
        ok = fsync(fileno(file->stream)) == 0 && rename(file->temporary, file->target) == 0;
        if (ok)
            file_sync_folder(file->target);
    }
    if (!ok)
        error_add_errno(error, file->name, "write");
    file_abandon(file);
    return ok;
}

void file_abandon(struct file *file)
{
    if (file->stream && file->stream != stdout)
        fclose(file->stream);
    if (file->temporary)
        unlink(file->temporary);
    free(file->temporary);
    free(file->target);
    *file = (struct file){0};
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

uint64_t file_stamp(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    struct rng stamp = rng_branch((struct rng){status.st_ino}, (uint64_t)status.st_size);
    stamp = rng_branch(stamp, (uint64_t)status.st_ctim.tv_sec);
    return rng_branch(stamp, (uint64_t)status.st_ctim.tv_nsec).state;
}

char *file_expand_home(const char *path)
{
    const char *home = getenv("HOME");
    return home && strncmp(path, "~/", 2) == 0 ? alloc_format("%s%s", home, path + 1)
                                               : alloc_text(path);
}

bool file_same(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

bool file_make_folders(const char *path, struct error *error)
{
    char *partial = alloc_format("%s/", path);
    bool ok = true;
    for (char *slash = strchr(partial + 1, '/'); ok && slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial, 0777) != 0 && errno != EEXIST)
            ok = error_add_errno(error, partial, "make the folder");
        *slash = '/';
    }
    free(partial);
    return ok;
}

char *file_user_folder(const char *variable, const char *under_home)
{
    const char *base = getenv(variable), *home = getenv("HOME");
    if (base && *base)
        return alloc_format("%s/hexcave", base);
    return home && *home ? alloc_format("%s/%s/hexcave", home, under_home) : NULL;
}

const char *file_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *file_display_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}
