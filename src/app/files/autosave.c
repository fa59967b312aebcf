#include "files/autosave.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"
#include "files/format.h"
#include "system/file.h"
#include "system/folder.h"

/* As in 2027-01-31-154502-9f3c21.yaml. Whatever else a user keeps in the folder is left alone. */
static const char pattern[] = "[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]-[0-9]*-[0-9a-f]*.yaml";
static const char plain_ending[] = ".yaml", drawn_ending[] = "-drawn.yaml";

static char *state_folder(void)
{
    return file_user_folder("XDG_STATE_HOME", ".local/state");
}

static bool is_autosave(const char *name)
{
    return fnmatch(pattern, name, 0) == 0;
}

static int newest_first(const void *first, const void *second)
{
    const struct folder_file *a = first, *b = second;
    if (a->modified.tv_sec != b->modified.tv_sec)
        return a->modified.tv_sec > b->modified.tv_sec ? -1 : 1;
    if (a->modified.tv_nsec != b->modified.tv_nsec)
        return a->modified.tv_nsec > b->modified.tv_nsec ? -1 : 1;
    return strcmp(b->path, a->path);
}

struct folder autosave_list(void)
{
    char *path = state_folder();
    struct folder folder = folder_list(path, is_autosave);
    free(path);
    if (folder.files.count)
        qsort(folder.files.items, folder.files.count, sizeof *folder.files.items, newest_first);
    return folder;
}

char *autosave_newest(void)
{
    struct folder folder = autosave_list();
    char *newest = folder.files.count ? alloc_text(folder.files.items[0].path) : NULL;
    folder_free(&folder);
    return newest;
}

/* `written` stays even if a wrong clock has made others look newer. */
static void prune(const char *written)
{
    struct folder folder = autosave_list();
    for (size_t i = AUTOSAVES_KEPT; i < folder.files.count; i++) {
        const char *path = folder.files.items[i].path;
        if (!text_ends_with(path, drawn_ending) && strcmp(path, written) != 0)
            unlink(path);
    }
    folder_free(&folder);
}

static char *choose_path(const char *folder, const char *last, bool drawn)
{
    if (last && drawn == text_ends_with(last, drawn_ending))
        return alloc_text(last);
    char when[32];
    time_t now = time(NULL);
    struct tm parts;
    strftime(when, sizeof when, "%Y-%m-%d-%H%M%S", localtime_r(&now, &parts));
    return alloc_format("%s/%s-%06" PRIx64 "%s", folder, when, rng_entropy() >> 40,
                        drawn ? drawn_ending : plain_ending);
}

bool autosave_write(const struct game *game, char **path, struct error *error)
{
    char *folder = state_folder();
    if (!folder)
        return error_add(error, NO_LOCATION,
                         "there is nowhere to save: neither XDG_STATE_HOME nor HOME is set");
    char *last = *path, *next = choose_path(folder, last, world_count_strokes(&game->world) > 0);
    bool ok = file_make_folders(folder, error) && format_save_map(game, next, error);
    free(folder);
    if (!ok) {
        free(next);
        return false;
    }
    if (last && strcmp(last, next) != 0 && !text_ends_with(last, drawn_ending))
        unlink(last);
    free(last);
    *path = next;
    prune(next);
    return true;
}
