/* Reads the presets that a preset names under `include`, and lays one preset over another. */
#ifndef HEXCAVE_FORMATS_PRESET_INCLUDE_H
#define HEXCAVE_FORMATS_PRESET_INCLUDE_H

#include "config/config.h"
#include "yaml/tree.h"

enum { MOST_INCLUDES = 64 }; /* for one preset, counting those of the presets that it includes */

/* How the program reads files. The library has no such thing, and passes NULL for it. */
struct preset_files {
    /* Returns a number that tells one file from another, or 0 if there is no such file. */
    uint64_t (*identify)(const char *path, void *context);

    /* Parses a preset, with its path in the locations. On failure there is nothing to free. */
    bool (*open)(const char *path, struct yaml_tree *tree, struct error *error);
    void *context;
};

/*
 * Fills an empty config with all that a preset includes, but not with what it says itself. Paths
 * start from the file in its nodes' locations. The config is to be freed even after a mistake.
 */
bool preset_read_included(const struct node *root, const struct preset_files *files,
                          struct config *config, struct error *error);

/* Lays the settings that were read from `root` itself over the config, and frees them. */
void preset_lay_over(struct config *config, struct config *own, const struct node *root);

/* Whether an included value merges by name with the including preset's, and is not replaced. */
bool preset_merges_by_name(const struct assignment *given);

#endif
