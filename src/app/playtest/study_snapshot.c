#include "playtest/study.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "files/save.h"
#include "playtest/journal_folder.h"
#include "system/file.h"

#define FROZEN_FOLDER "%s/frozen"
#define FROZEN_STUDY FROZEN_FOLDER "/study.yaml"

/* The study's own file is written last, so its presence means that the copy is complete. */
static bool write_copy(const struct study *study, const char *folder, const char *path,
                       struct error *error)
{
    if (journal_folder_has_any(folder))
        return error_add(error, LOCATION_NAMED(folder),
                         "it holds participants' files but not their study; use another folder");
    bool ok = true;
    for (size_t i = 0; ok && i < study->maps.count; i++) {
        char *name = study_map_name(i), *map = alloc_format(FROZEN_FOLDER "/%s", folder, name);
        ok = save_map(&study->maps.items[i].game, map, error);
        free(name);
        free(map);
    }
    struct file file;
    if (!ok || !file_begin(&file, path, error))
        return false;
    study_write(study, file.stream);
    return file_commit(&file, error);
}

/* If several processes find no copy at the same moment, the first to get the lock writes it. */
static bool freeze(const struct study *study, const char *folder, const char *path,
                   struct error *error)
{
    char *inner = alloc_format(FROZEN_FOLDER, folder), *lock = alloc_format("%s/.lock", inner);
    bool ok = file_make_folders(inner, error);
    int descriptor = ok ? open(lock, O_WRONLY | O_CREAT | O_CLOEXEC, 0666) : -1;
    if (ok && (descriptor < 0 || flock(descriptor, LOCK_EX) != 0))
        ok = error_add_errno(error, lock, "lock");
    ok = ok && (file_exists(path) || write_copy(study, folder, path, error));
    if (descriptor >= 0)
        close(descriptor);
    free(inner);
    free(lock);
    return ok;
}

static bool check_unchanged(const struct study *study, const struct study *snapshot,
                            struct error *error)
{
    char *difference = study_difference(study, snapshot);
    bool same = !difference;
    if (!same) {
        error_add(error, LOCATION_NAMED(study->name), "%s has changed since the study was frozen",
                  difference);
        error_add(error, NO_LOCATION, "Give --results a new folder, or go on with the study %s",
                  snapshot->name);
    }
    free(difference);
    return same;
}

bool study_snapshot_open(struct study *snapshot, const char *name, const char *folder,
                         const struct progress *progress, struct error *error)
{
    *snapshot = (struct study){0};
    char *path = alloc_format(FROZEN_STUDY, folder);
    struct study study;
    bool ok = study_load(&study, name, error) && study_load_maps(&study, error);
    if (ok && !file_exists(path))
        ok = study_make_maps(&study, progress, error) && freeze(&study, folder, path, error);
    ok = ok && study_load(snapshot, path, error) && study_load_maps(snapshot, error) &&
         study_make_maps(snapshot, progress, error) && check_unchanged(&study, snapshot, error);
    study_free(&study);
    free(path);
    return ok;
}

bool study_snapshot_read(struct study *snapshot, const char *folder, struct error *error)
{
    *snapshot = (struct study){0};
    char *path = alloc_format(FROZEN_STUDY, folder);
    bool ok = file_exists(path) ? study_load(snapshot, path, error)
                                : error_add(error, LOCATION_NAMED(folder),
                                            "no study has been run here: %s is missing", path);
    free(path);
    return ok;
}
