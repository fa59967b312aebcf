#include "files/save.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "system/file.h"
#include "system/fingerprint.h"

#define BACKUP_NAME "%s.bak"

/* Unlike file_exists(), this counts a dangling link. */
static bool name_is_taken(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

/* Whether replacing the file's target would lose anything. An unreadable one might. */
static bool needs_backup(const struct file *file)
{
    struct stat status;
    if (!file->target || stat(file->target, &status) != 0 || status.st_size == 0)
        return false;
    int old = open(file->target, O_RDONLY | O_CLOEXEC);
    if (old < 0)
        return true;
    uint64_t fingerprint = fingerprint_compute(old), recorded = fingerprint_recorded(old);
    close(old);
    return !fingerprint ||
           (fingerprint != recorded && fingerprint != fingerprint_compute(fileno(file->stream)));
}

/* Moves the existing backup of `path` to the first free name for older ones. */
static bool retire_backup(const char *path, const char *backup, struct error *error)
{
    char *older = alloc_format("%s.orig", path);
    for (int number = 1; name_is_taken(older); number++) {
        free(older);
        older = alloc_format("%s.%d", backup, number);
    }
    bool ok = rename(backup, older) == 0 || error_add_errno(error, older, "write");
    free(older);
    return ok;
}

/*
 * Gives the old file a second name, which takes no time or space and keeps its mode and date. On a
 * file system without hard links it is renamed.
 */
static bool back_up(const char *path, struct save_note *note, struct error *error)
{
    char *backup = alloc_format(BACKUP_NAME, path);
    bool ok = !name_is_taken(backup) || retire_backup(path, backup, error);
    if (ok && link(path, backup) != 0 && (errno == EEXIST || rename(path, backup) != 0))
        ok = error_add_errno(error, backup, "write");
    if (ok && note)
        text_append(note->text, sizeof note->text, "%sthe old %s is kept as %s",
                    note->text[0] ? "; " : "", file_base_name(path), backup);
    free(backup);
    return ok;
}

/* Puts fully written files in place. All are synced first, so a full disk changes none of them. */
static bool commit_all(struct file *files, int count, enum save_origin origin,
                       struct save_note *note, struct error *error)
{
    for (int i = 0; i < count; i++)
        if (!file_sync(&files[i], error))
            return false;
    for (int i = 0; i < count; i++)
        if (needs_backup(&files[i]) && !back_up(files[i].target, note, error))
            return false;
    for (int i = count - 1; i >= 0; i--) { /* The main file refers to its companion. */
        int descriptor = fileno(files[i].stream);
        if (origin == SAVE_GENERATED && files[i].temporary)
            fingerprint_record(descriptor, fingerprint_compute(descriptor));
        if (!file_commit(&files[i], error))
            return false;
    }
    return true;
}

bool save_output(const struct format *format, const struct output *output, enum save_origin origin,
                 struct save_note *note, struct error *error)
{
    enum { MAIN, COMPANION };
    struct file files[2] = {0};
    char *companion = format->companion ? format->companion(output->path) : NULL;

    bool ok = file_begin(&files[MAIN], output->path, error);
    if (ok && companion && !files[MAIN].temporary)
        ok = error_add(error, LOCATION_NAMED(files[MAIN].name),
                       "%s makes two files, so it cannot go to a device or a pipe", format->name);
    if (ok && companion)
        ok = file_begin(&files[COMPANION], companion, error) &&
             format->write_companion(output, files[COMPANION].stream, error);
    ok = ok && format->write(output, files[MAIN].stream, error) &&
         commit_all(files, companion ? 2 : 1, origin, note, error);

    for (int i = 0; i < COUNT_OF(files); i++)
        file_abandon(&files[i]);
    free(companion);
    return ok;
}

bool save_map(const struct game *game, const char *path, struct error *error)
{
    struct output output = format_output(game, path);
    return save_output(format_choose("map", NULL, error), &output, SAVE_HAND_MADE, NULL, error);
}

bool save_check_source(const struct format *format, const char *path, const struct source *source,
                       struct error *error)
{
    const char *file = source->from_stdin ? "/dev/stdin" : source->path;
    if (!file)
        return true;
    char *backup = alloc_format(BACKUP_NAME, path);
    char *companion = format->companion ? format->companion(path) : NULL;
    bool replaces = (file_is_regular(path) && (file_same(path, file) || file_same(backup, file))) ||
                    (companion && file_same(companion, file));
    free(backup);
    free(companion);
    return !replaces || error_add(error, LOCATION_NAMED(path),
                                  "writing this would replace the source; choose another name");
}
