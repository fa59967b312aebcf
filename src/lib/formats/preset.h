/* Settings as YAML: preset files, KEY=VALUE on the command line, and the head of a saved map. */
#ifndef HEXCAVE_FORMATS_PRESET_H
#define HEXCAVE_FORMATS_PRESET_H

#include "formats/output.h"
#include "yaml/emit.h"
#include "yaml/tree.h"

/* Fills an empty config's PRIORITY_PRESET, or reports every mistake and leaves it empty. */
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

/* The settings that give the game's world, with the generations that it was stepped to. */
bool preset_write(const struct output *output, FILE *stream, struct error *error);

/* Writes a config that has passed config_check() into the mapping that is open. */
void preset_emit(struct emitter *emitter, const struct config *config);

#endif
