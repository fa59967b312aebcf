/* Names files, answers questions about them, and reads them. */
#include "system/file.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/rng.h"
#include "base/sink.h"

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

enum { BYTES_BETWEEN_REPORTS = 16 << 20 };

const char *file_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *file_display_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

char *file_beside(const char *path, const char *name)
{
    return alloc_format("%.*s%s", (int)(file_base_name(path) - path), path, name);
}

char *file_expand_home(const char *path)
{
    const char *home = getenv("HOME");
    return home && strncmp(path, "~/", 2) == 0 ? alloc_format("%s%s", home, path + 1)
                                               : alloc_text(path);
}

char *file_user_folder(const char *variable, const char *under_home)
{
    const char *base = getenv(variable), *home = getenv("HOME");
    if (base && *base == '/')
        return alloc_format("%s/hexcave", base);
    return home && *home ? alloc_format("%s/%s/hexcave", home, under_home) : NULL;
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
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* Returns the whole path of a file's folder, without links and with a last slash, or NULL. */
static char *real_folder(const char *path)
{
    SCOPED_MEMORY char *folder = file_beside(path, ".");
    SCOPED_MEMORY char *real = realpath(folder, NULL);
    return real ? alloc_format("%s%s", real, real[1] ? "/" : "") : NULL;
}

char *file_relative(const char *from, const char *path)
{
    SCOPED_MEMORY char *here = real_folder(from), *there = real_folder(path);
    if (!here || !there)
        return alloc_text(path);
    size_t shared = 0;
    for (size_t i = 0; here[i] && here[i] == there[i]; i++)
        shared = here[i] == '/' ? i + 1 : shared;
    struct sink way = {0};
    for (const char *slash = here + shared; (slash = strchr(slash, '/')); slash++)
        sink_put(&way, "../");
    sink_format(&way, "%s%s", there + shared, file_base_name(path));
    return sink_take_text(&way);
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

/* Reads until there are `wanted` bytes in all or the stream ends, and says whether it got them. */
static bool read_more(FILE *stream, char **bytes, size_t *size, size_t wanted)
{
    *bytes = alloc_resize(*bytes, wanted + 1, 1);
    *size += fread(*bytes + *size, 1, wanted - *size, stream);
    (*bytes)[*size] = '\0';
    return *size == wanted;
}

char *whole_file_read(const char *path, struct size_limit limit, size_t *size,
                      const struct progress *progress, struct error *error)
{
    FILE *stream = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (!stream) {
        error_add_errno(error, path, "open");
        return NULL;
    }
    char *bytes = NULL;
    *size = 0;
    bool more =
        read_more(stream, &bytes, size, limit.choose ? limit.head : MIN(BUFSIZ, limit.head));
    size_t most = more && limit.choose ? limit.choose(path, bytes, *size) : limit.head;

    struct stat status = {0}; /* A pipe has no size. */
    bool too_large = more && fstat(fileno(stream), &status) == 0 && (size_t)status.st_size > most;
    bool ok = true;
    while (ok && more && !too_large) {
        size_t wanted = *size + MIN(*size, BYTES_BETWEEN_REPORTS);
        more = read_more(stream, &bytes, size, MIN(wanted, most + 1));
        too_large = *size > most;
        ok = !more ||
             progress_report(progress, "reading the file", (int64_t)*size, status.st_size, error);
    }

    ok = ok && (!ferror(stream) || error_add_errno(error, path, "read"));
    if (ok && too_large)
        ok = error_add(error, LOCATION_NAMED(path), "larger than the limit of %zu MiB", most >> 20);
    if (stream != stdin)
        fclose(stream);
    if (ok)
        return bytes;
    free(bytes);
    return NULL;
}

bool file_read(const char *path, size_t limit, char **bytes, size_t *size, struct error *error)
{
    *bytes = whole_file_read(path, (struct size_limit){.head = limit}, size, NULL, error);
    return *bytes != NULL;
}
