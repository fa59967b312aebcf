/*
 * Reads settings from YAML: preset files, KEY=VALUE on the command line, and the head of a saved
 * map.
 */
#ifndef HEXCAVE_FORMATS_PRESET_H
#define HEXCAVE_FORMATS_PRESET_H

#include "config/config.h"
#include "yaml/tree.h"

/* Fills an empty config at PRIORITY_PRESET, or reports every mistake and leaves it empty. */
bool preset_read(const struct node *root, struct config *config, struct error *error);

/* Reports what preset_read() and config_check() would, together. */
bool preset_check(const struct node *root, struct error *error);

/* Whether a document is meant as a preset, mistakes or not, going by its keys. */
bool preset_resembles(const struct node *root);

/*
 * Applies "KEY=VALUE". KEY is a setting or a section, with or without `layers.N.` before it. VALUE
 * is YAML, and an empty one stands for the default. After a mistake the config is as it was.
 */
bool preset_assign(struct config *config, enum priority priority, const char *key_equals_value,
                   struct location location, struct error *error);

#endif
