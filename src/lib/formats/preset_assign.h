/* Reads one setting that is given as KEY=VALUE, as it is after --set. */
#ifndef HEXCAVE_FORMATS_PRESET_ASSIGN_H
#define HEXCAVE_FORMATS_PRESET_ASSIGN_H

#include "config/config.h"

/*
 * Applies "KEY=VALUE". KEY is a setting or a section, with or without `layers.N.` before it. VALUE
 * is YAML, and an empty one stands for the default. After a mistake the config is as it was.
 */
bool preset_assign(struct config *config, enum priority priority, const char *key_equals_value,
                   struct location location, struct error *error);

#endif
