/* Reads settings from YAML: a preset file, or the head of a saved map. */
#ifndef HEXCAVE_FORMATS_PRESET_H
#define HEXCAVE_FORMATS_PRESET_H

#include "formats/preset_include.h"
#include "formats/preset_reader.h"

/* Fills an empty config at PRIORITY_PRESET, or reports every mistake and leaves it empty. */
bool preset_read(const struct node *root, struct config *config, struct error *error);

/* Does the same for a preset that may include files, and not only built-in presets. */
bool preset_read_with(const struct node *root, const struct preset_files *files,
                      struct config *config, struct error *error);

/* Does the same without `include` at any priority, for a node that is the value of one key, such as
 * "life.fill". */
bool preset_read_key(const struct node *node, const char *key, enum priority priority,
                     struct config *config, struct error *error);

/* Reports what preset_read_with() and config_check() would, together. */
bool preset_check_with(const struct node *root, const struct preset_files *files,
                       struct error *error);

/* Whether a document is meant as a preset, mistakes or not, going by its keys. */
bool preset_resembles(const struct node *root);

#endif
