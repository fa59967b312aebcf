/* Settings as YAML: a preset with all that it includes, the head of a saved map, or one --set. */
#pragma once

#include "config/config.h"
#include "yaml/emit.h"

/* A preset inside the binary. embed-presets.sh writes the tables from the presets folder. */
struct builtin {
    const char *name; /* of its file, less the ending */
    const char *text;
};

/* Each ends with a NULL name. A part, whose name begins with _, is only for presets to include. */
extern const struct builtin builtin_presets[], builtin_parts[];

/* Finds either by its name, as text_same_name() compares. Returns NULL if there is none. */
const struct builtin *builtin_find(const char *name);

enum { MOST_INCLUDES = 64 }; /* for one preset, counting those of the presets that it includes */

/* How the program reads files. The library has no such thing, and passes NULL for it. */
struct preset_files {
    /* Returns a number that tells one file from another, or 0 if there is no such file. */
    uint64_t (*identify)(const char *path, void *context);

    /* Parses a preset, with its path in the locations. On failure there is nothing to free. */
    bool (*open)(const char *path, struct yaml_tree *tree, struct error *error);
    void *context;
};

/* Fills an empty config at PRIORITY_PRESET, or reports every mistake and leaves it empty. */
bool preset_read(const struct node *root, struct config *config, struct error *error);

/* Does the same for a preset that may include files, and not only built-in presets. */
bool preset_read_with(const struct node *root, const struct preset_files *files,
                      struct config *config, struct error *error);

/*
 * Fills an empty config with all that a preset includes, but not with what it says itself. Paths
 * start from the file in its nodes' locations. The config is to be freed even after a mistake.
 */
bool preset_read_included(const struct node *root, const struct preset_files *files,
                          struct config *config, struct error *error);

/* Reports what preset_read_with() and config_check() would, together. */
bool preset_check_with(const struct node *root, const struct preset_files *files,
                       struct error *error);

/* Whether a document is meant as a preset, mistakes or not, going by its keys. */
bool preset_resembles(const struct node *root);

/*
 * Adds the value of one key to a config, or after a mistake leaves the config as it was. The key is
 * a setting or a section, with or without `layers.N.` before it.
 */
bool preset_read_key(const struct node *node, const char *key, enum priority priority,
                     struct config *config, struct error *error);

/* Does the same for "KEY=VALUE". VALUE is YAML, and an empty one stands for the default. */
bool preset_assign(struct config *config, enum priority priority, const char *key_equals_value,
                   struct location location, struct error *error);

/* Writes a config from flatten() into the mapping that is open. */
void preset_emit(struct emitter *emitter, const struct config *flat);
