/* Freezes a study into its results folder, and finds out whether it has changed since. */
#include <string.h>

#include "playtest/journal.h"
#include "system/file.h"

#define FROZEN_FOLDER "%s/frozen"
#define FROZEN_STUDY FROZEN_FOLDER "/study.yaml"

/* The study's own file is written last, so its presence means that the snapshot is complete. */
static bool write_snapshot(const struct study *study, const char *folder, const char *path,
                           struct error *error)
{
    SCOPED(folder_free) struct folder journals = journal_list(folder, error);
    if (journals.files.count)
        return error_add(error, LOCATION_NAMED(folder),
                         "it holds participants' files but not their study; use another folder");
    for (size_t i = 0; i < study->maps.count; i++) {
        SCOPED_MEMORY char *map = alloc_format(FROZEN_FOLDER "/" STUDY_MAP_FILE, folder, i + 1);
        if (!save_map(&study->maps.items[i].game, map, error))
            return false;
    }
    struct file file;
    if (!file_begin(&file, path, error))
        return false;
    study_write(study, file.stream);
    return file_commit(&file, error);
}

/* If several processes find no snapshot at the same moment, the first to get the lock writes it. */
static bool freeze(const struct study *study, const char *folder, const char *path,
                   struct error *error)
{
    SCOPED_MEMORY char *inner = alloc_format(FROZEN_FOLDER, folder);
    if (!file_make_folders(inner, error))
        return false;
    int lock = folder_lock(inner);
    bool ok = file_exists(path) || write_snapshot(study, folder, path, error);
    folder_unlock(lock);
    return ok;
}

/* A preset is judged by its settings, so that it need not be generated again. */
static bool same_map(const struct study_map *map, const struct study_map *frozen)
{
    const struct layer *saved = map->game.world.layers;
    const struct world *world = &frozen->game.world;
    bool same = strcmp(map->label, frozen->label) == 0 && strcmp(map->name, frozen->name) == 0 &&
                resolved_matches(world->resolved, &map->config);
    for (int i = 0; same && saved && i < world->layer_count && layer_is_made(&saved[i]); i++) {
        const struct tile_map *a = &saved[i].map, *b = &world->layers[i].map;
        same = plane_same(&a->walkable, &b->walkable) && tile_same(a->start, b->start) &&
               tile_same(a->exit, b->exit);
    }
    return same;
}

static bool same_question(const struct question *a, const struct question *b)
{
    bool same = a->is_scale == b->is_scale && a->option_count == b->option_count;
    for (int i = 0; same && i < a->option_count; i++)
        same = strcmp(a->options[i], b->options[i]) == 0;
    return same && strcmp(a->id, b->id) == 0 && strcmp(a->ask, b->ask) == 0 &&
           strcmp(a->low, b->low) == 0 && strcmp(a->high, b->high) == 0;
}

/* Names the first part in which a study differs from its snapshot, or returns NULL. */
static char *find_difference(const struct study *study, const struct study *frozen)
{
    const struct {
        const char *name;
        bool same;
    } parts[] = {
        {"the title", strcmp(study->title, frozen->title) == 0},
        {"the intro", strcmp(study->intro, frozen->intro) == 0},
        {"the outro", strcmp(study->outro, frozen->outro) == 0},
        {"the order", study->order == frozen->order},
        {"the view", study->view == frozen->view},
        {"the torch", study->torch == frozen->torch},
        {"the viewport", memcmp(&study->viewport, &frozen->viewport, sizeof study->viewport) == 0},
        {"the number of maps", study->maps.count == frozen->maps.count},
        {"the number of questions", memcmp(study->asked, frozen->asked, sizeof study->asked) == 0},
    };
    for (int i = 0; i < COUNT_OF(parts); i++)
        if (!parts[i].same)
            return alloc_text(parts[i].name);
    for (size_t i = 0; i < study->maps.count; i++)
        if (!same_map(&study->maps.items[i], &frozen->maps.items[i]))
            return alloc_format("map %s", study->maps.items[i].label);
    for (size_t i = 0; i < study->questions.count; i++)
        if (!same_question(&study->questions.items[i], &frozen->questions.items[i]))
            return alloc_format("question %s", study->questions.items[i].id);
    return NULL;
}

bool study_snapshot_read(struct study *snapshot, const char *folder, struct error *error)
{
    *snapshot = (struct study){0};
    SCOPED_MEMORY char *path = alloc_format(FROZEN_STUDY, folder);
    return file_exists(path) ? study_load(snapshot, path, error)
                             : error_add(error, LOCATION_NAMED(folder),
                                         "no study has been run here: %s is missing", path);
}

bool study_snapshot_open(struct study *snapshot, const char *name, const char *folder,
                         const struct progress *progress, struct error *error)
{
    *snapshot = (struct study){0};
    SCOPED_MEMORY char *path = alloc_format(FROZEN_STUDY, folder);
    SCOPED(study_free) struct study study = {0};
    if (!study_load(&study, name, error) || !study_load_maps(&study, error))
        return false;
    if (!file_exists(path) &&
        !(study_make_maps(&study, progress, error) && freeze(&study, folder, path, error)))
        return false;
    if (!study_load(snapshot, path, error) || !study_load_maps(snapshot, error) ||
        !study_make_maps(snapshot, progress, error))
        return false;

    SCOPED_MEMORY char *difference = find_difference(&study, snapshot);
    if (!difference)
        return true;
    error_add(error, LOCATION_NAMED(name), "%s has changed since the study was frozen", difference);
    return error_add(error, NO_LOCATION, "Give --results a new folder, or go on with the study %s",
                     path);
}
