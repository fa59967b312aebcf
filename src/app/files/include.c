#include "files/include.h"

#include <stdlib.h>
#include <string.h>

#include "files/source_file.h"
#include "system/file.h"

typedef LIST_OF(char *) path_list;

/* Adds the path to the list that is the context, if there is one. */
static uint64_t identify(const char *path, void *context)
{
    path_list *asked = context;
    if (asked)
        LIST_ADD(*asked, alloc_text(path));
    return file_is_regular(path) ? file_stamp(path) : 0;
}

static bool open_preset(const char *path, struct yaml_tree *tree, struct error *error)
{
    struct source_file file;
    if (!source_file_open(&file, path, NULL, error))
        return false;
    bool is_preset = file.kind == SOURCE_PRESET;
    if (is_preset) {
        *tree = file.tree;
        file.tree = (struct yaml_tree){0};
    }
    source_file_free(&file);
    return is_preset;
}

const struct preset_files included_files = {identify, open_preset, NULL};

/* Replaces the list with the preset's own path and those that it includes. */
static void list_files(const char *path, path_list *paths)
{
    while (paths->count)
        free(paths->items[--paths->count]);
    struct error ignored = {0};
    struct yaml_tree tree;
    if (file_is_regular(path) && open_preset(path, &tree, &ignored)) {
        struct config config = {0};
        preset_read_included(tree.root, &(struct preset_files){identify, open_preset, paths},
                             &config, &ignored);
        config_free(&config);
        yaml_tree_free(&tree);
    }
    if (!paths->count)
        LIST_ADD(*paths, alloc_text(path));
}

static uint64_t stamp_all(const path_list *paths)
{
    struct rng stamp = {file_stamp(paths->items[0])};
    for (size_t i = 1; stamp.state && i < paths->count; i++)
        stamp = rng_branch(stamp, file_stamp(paths->items[i]));
    return stamp.state;
}

uint64_t include_stamp(const char *path)
{
    static path_list paths;
    static uint64_t stamp;
    if (!paths.count || strcmp(paths.items[0], path) != 0 || stamp_all(&paths) != stamp) {
        list_files(path, &paths);
        stamp = stamp_all(&paths);
    }
    return stamp;
}
