/*
 * Writes files safely. Output is collected in a hidden temporary file before it takes its real
 * name. A writer holds a lock on that file, so one without a lock was left by a killed process.
 */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/rng.h"
#include "system/file.h"

#define PREFIX ".hexcave-"
#define ATTRIBUTE "user.hexcave.generated"

#if defined __linux__
#include <sys/xattr.h>
#define SET_ATTRIBUTE(file, value) fsetxattr(file, ATTRIBUTE, value, sizeof *(value), 0)
#define GET_ATTRIBUTE(file, value) fgetxattr(file, ATTRIBUTE, value, sizeof *(value))
#elif defined __APPLE__
#include <sys/xattr.h>
#define SET_ATTRIBUTE(file, value) fsetxattr(file, ATTRIBUTE, value, sizeof *(value), 0, 0)
#define GET_ATTRIBUTE(file, value) fgetxattr(file, ATTRIBUTE, value, sizeof *(value), 0, 0)
#else
#define SET_ATTRIBUTE(file, value) ((void)(file), (void)(value))
#define GET_ATTRIBUTE(file, value) ((void)(file), (void)(value))
#endif

enum { MAX_LINKS = 40, BUFFER_SIZE = 1 << 16 };

/* Whether `path` leads to the open file. */
static bool is_named(int descriptor, const char *path)
{
    struct stat opened, named;
    return fstat(descriptor, &opened) == 0 && stat(path, &named) == 0 &&
           opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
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

/*
 * Creates the temporary file, or returns NULL and sets errno. Its name follows from the target's,
 * so that leftovers are found without listing a large folder.
 */
static FILE *create_temporary(struct file *file)
{
    for (struct rng names = rng_branch_text((struct rng){0}, file_base_name(file->target));;) {
        char name[32];
        snprintf(name, sizeof name, PREFIX "%" PRIx64, rng_next(&names));
        SCOPED_MEMORY char *path = file_beside(file->target, name);
        remove_if_abandoned(path);
        FILE *stream = fopen(path, "w+bx");
        if (!stream && errno == EEXIST) /* Another writer has that name. */
            continue;
        if (!stream)
            return NULL;
        flock(fileno(stream), LOCK_EX); /* Where locks do not work, nobody removes it either. */
        if (is_named(fileno(stream), path)) { /* It could be removed until it was locked. */
            file->temporary = alloc_text(path);
            return stream;
        }
        fclose(stream);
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
        SCOPED_MEMORY char *path = alloc_format("%s/%s", folder, entry->d_name);
        remove_if_abandoned(path);
    }
    closedir(listing);
}

/* Returns N if `path` is like /dev/fd/N or /proc/PID/fd/N, and otherwise -1. */
static int descriptor_number(const char *path)
{
    uint64_t number;
    if (!text_to_unsigned(file_base_name(path), &number) || number > INT_MAX)
        return -1;
    struct stat folder, descriptors;
    SCOPED_MEMORY char *here = file_beside(path, ".");
    bool listed = stat(here, &folder) == 0 && stat("/dev/fd", &descriptors) == 0 &&
                  folder.st_dev == descriptors.st_dev;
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
    if (!is_named(number, path))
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
    FILE *stream = create_temporary(file);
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
    SCOPED_MEMORY char *target = follow_links(path);
    file->stream = open_target(file, target);
    if (file->stream)
        return true;
    error_add_errno(error, path, "write");
    file_abandon(file);
    return false;
}

bool file_sync(struct file *file, struct error *error)
{
    return (fflush(file->stream) == 0 && !ferror(file->stream) &&
            (!file->temporary || fsync(fileno(file->stream)) == 0)) ||
           error_add_errno(error, file->name, "write");
}

bool file_commit(struct file *file, struct error *error)
{
    bool ok =
        file_sync(file, error) && (!file->temporary || rename(file->temporary, file->target) == 0 ||
                                   error_add_errno(error, file->name, "write"));
    if (ok && file->temporary) {
        free(file->temporary); /* Another writer may take that name from now on. */
        file->temporary = NULL;
        file_sync_folder(file->target);
    }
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
    SCOPED_MEMORY char *folder = file_beside(path, ".");
    int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

static bool make_folders(const char *path, mode_t mode, struct error *error)
{
    SCOPED_MEMORY char *partial = alloc_format("%s/", path);
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(partial, mode) == 0)
            file_sync_folder(partial);
        else if (errno != EEXIST)
            return error_add_errno(error, partial, "make the folder");
        *slash = '/';
    }
    return true;
}

bool file_make_folders(const char *path, struct error *error)
{
    return make_folders(path, 0777, error);
}

bool file_make_private_folders(const char *path, struct error *error)
{
    return make_folders(path, 0700, error);
}

/* Words go to several digests in turn, so that the processor can work on all of them at once. */
uint64_t fingerprint_compute(int descriptor)
{
    enum { LANES = 8, ROUNDS = 1024 };
    uint64_t words[ROUNDS][LANES], digests[LANES] = {0};
    off_t size = 0;
    for (ssize_t count; (count = pread(descriptor, words, sizeof words, size)); size += count) {
        if (count < 0)
            return 0;
        size_t rounds = ((size_t)count + sizeof *words - 1) / sizeof *words;
        memset((char *)words + count, 0, rounds * sizeof *words - (size_t)count);
        for (size_t round = 0; round < rounds; round++)
#pragma GCC unroll 8
            for (int lane = 0; lane < LANES; lane++)
                digests[lane] = rng_next(&(struct rng){digests[lane] ^ words[round][lane]});
    }
    struct rng whole = {(uint64_t)size};
    for (int lane = 0; lane < LANES; lane++)
        whole = rng_branch(whole, digests[lane]);
    return whole.state;
}

void fingerprint_record(int descriptor, uint64_t fingerprint)
{
    SET_ATTRIBUTE(descriptor, &fingerprint);
}

uint64_t fingerprint_recorded(int descriptor)
{
    uint64_t fingerprint = 0;
    GET_ATTRIBUTE(descriptor, &fingerprint);
    return fingerprint;
}
