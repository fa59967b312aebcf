#include "files/include.h"

#include <stdlib.h>
#include <string.h>

#include "files/source_file.h"
#include "system/file.h"

static uint64_t identify(const char *path, void *context)
{
    (void)context;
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
