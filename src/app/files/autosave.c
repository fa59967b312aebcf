#include "files/save.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/map.h"
#include "system/file.h"

/* A name is like 2027-01-31-154502-9f3c21-drawn.yaml. Other files in the folder are left alone. */
static const char pattern[] = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]-[0-9]*-[0-9a-f]*.yaml";

static const char *const endings[] = {
    [EFFORT_UNTOUCHED] = "-untouched.yaml",
    [EFFORT_PLAYED] = "-played.yaml",
    [EFFORT_TUNED] = ".yaml",
    [EFFORT_DRAWN] = "-drawn.yaml",
};

static char *state_folder(void)
{
    return file_user_folder("XDG_STATE_HOME", ".local/state");
}

static bool is_autosave(const char *name)
{
    return fnmatch(pattern, name, 0) == 0;
}

static enum effort effort_in_name(const char *name)
{
    for (enum effort effort = EFFORT_UNTOUCHED; effort <= EFFORT_DRAWN; effort++)
        if (effort != EFFORT_TUNED && text_ends_with(name, endings[effort]))
            return effort;
    return EFFORT_TUNED;
}

enum effort autosave_effort(const struct autosave *autosave)
{
    return autosave->name[0] ? effort_in_name(autosave->name) : EFFORT_UNTOUCHED;
}

char *autosave_path(const struct autosave *autosave)
{
    SCOPED_MEMORY char *folder = state_folder();
    return folder && autosave->name[0] ? alloc_format("%s/%s", folder, autosave->name) : NULL;
}

struct autosave autosave_at(const char *path)
{
    struct autosave autosave = {.stamp = file_stamp(path)};
    text_append(autosave.name, sizeof autosave.name, "%s", file_base_name(path));
    SCOPED_MEMORY char *expected = autosave_path(&autosave);
    bool ours = expected && is_autosave(autosave.name) && file_same(path, expected);
    return ours ? autosave : (struct autosave){0};
}

static int compare_for_resuming(const void *first, const void *second)
{
    const struct folder_file *a = first, *b = second;
    bool untouched = effort_in_name(a->path) == EFFORT_UNTOUCHED;
    if (untouched != (effort_in_name(b->path) == EFFORT_UNTOUCHED))
        return untouched ? 1 : -1;
    if (a->modified.tv_sec != b->modified.tv_sec)
        return a->modified.tv_sec > b->modified.tv_sec ? -1 : 1;
    if (a->modified.tv_nsec != b->modified.tv_nsec)
        return a->modified.tv_nsec > b->modified.tv_nsec ? -1 : 1;
    return strcmp(b->path, a->path);
}

struct folder autosave_list(void)
{
    SCOPED_MEMORY char *path = state_folder();
    struct folder folder = folder_list(path, is_autosave);
    LIST_SORT(folder.files, compare_for_resuming);
    return folder;
}

char *autosave_newest(void)
{
    SCOPED(folder_free) struct folder folder = autosave_list();
    return folder.files.count ? alloc_text(folder.files.items[0].path) : NULL;
}

/* The file that was just written stays, even if a wrong clock has made others look newer. */
static void prune(const struct autosave *written)
{
    SCOPED(folder_free) struct folder folder = autosave_list();
    int seen[COUNT_OF(endings)] = {0};
    LIST_EACH(folder.files, file) {
        enum effort effort = effort_in_name(file->path);
        if (effort < EFFORT_TUNED && ++seen[effort] > AUTOSAVES_KEPT &&
            strcmp(file_base_name(file->path), written->name) != 0)
            unlink(file->path);
    }
}

static struct autosave new_name(enum effort effort)
{
    struct autosave fresh = {0};
    time_t now = time(NULL);
    struct tm parts;
    strftime(fresh.name, sizeof fresh.name, "%Y-%m-%d-%H%M%S", localtime_r(&now, &parts));
    text_append(fresh.name, sizeof fresh.name, "-%06" PRIx64 "%s", rng_entropy() >> 40,
                endings[effort]);
    return fresh;
}

/*
 * Points `file` at the line of work's own autosave, if that is still as this process left it, and
 * renames it for `effort`. The rename comes before the new contents, so that a crash in between
 * leaves neither two files nor a drawing under a name that could be pruned.
 */
static bool reuse_own_file(struct autosave *autosave, enum effort effort, struct file *file)
{
    SCOPED_MEMORY char *old = autosave_path(autosave);
    if (!old || !autosave->stamp || file_stamp(old) != autosave->stamp)
        return false;
    struct autosave renamed = {0};
    size_t stem = strlen(autosave->name) - strlen(endings[autosave_effort(autosave)]);
    text_append(renamed.name, sizeof renamed.name, "%.*s%s", (int)stem, autosave->name,
                endings[effort]);
    SCOPED_MEMORY char *path = autosave_path(&renamed);
    if (strcmp(old, path) != 0 && (file_exists(path) || rename(old, path) != 0))
        return false;
    *autosave = renamed;
    SWAP(file->target, path);
    return true;
}

/* The folder is locked meanwhile, so that two explorers cannot both find that a file is theirs. */
static bool put_in_place(struct autosave *autosave, const struct autosave *fresh, struct file *file,
                         const char *folder, struct error *error)
{
    int lock = folder_lock(folder);
    if (!reuse_own_file(autosave, autosave_effort(fresh), file))
        *autosave = *fresh;
    bool ok = file_commit(file, error);
    SCOPED_MEMORY char *path = autosave_path(autosave);
    autosave->stamp = file_stamp(path);
    if (ok)
        prune(autosave);
    folder_unlock(lock);
    return ok;
}

static bool write_map(struct file *file, const struct game *game, struct timespec changed_at,
                      struct error *error)
{
    struct output output = {&game->world, game->play, ALL_LAYERS, .path = file->name};
    if (!map_write(&output, file->stream, error))
        return false;
    fflush(file->stream); /* A later write would change the date. file_sync() reports a failure. */
    futimens(fileno(file->stream), (struct timespec[]){changed_at, changed_at});
    return file_sync(file, error);
}

bool autosave_write(struct autosave *autosave, const struct game *game, enum effort effort,
                    struct timespec changed_at, struct error *error)
{
    SCOPED_MEMORY char *folder = state_folder();
    if (!folder)
        return error_add(error, NO_LOCATION,
                         "there is nowhere to save: neither XDG_STATE_HOME nor HOME is set");
    temporary_sweep(folder);

    struct autosave fresh = new_name(effort);
    SCOPED_MEMORY char *path = autosave_path(&fresh);
    SCOPED(file_abandon) struct file file = {0};
    return file_make_private_folders(folder, error) && file_begin(&file, path, error) &&
           write_map(&file, game, changed_at, error) &&
           put_in_place(autosave, &fresh, &file, folder, error);
}
