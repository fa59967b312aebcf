/*
 * Tells the writer of a preset which keys there are, when they have used one that does not exist.
 */
#ifndef HEXCAVE_FORMATS_PRESET_KEYS_H
#define HEXCAVE_FORMATS_PRESET_KEYS_H

#include "yaml/tree.h"

/* Whether `key` is a section, such as "life", which has settings under it. */
bool preset_is_section(const char *key);

/* Whether a key at the top of a preset is its writer's own, and so is ignored. */
bool preset_is_users_key(const char *key);

/* Reports the node, whose full key is `key`, as unknown, and suggests what may have been meant. */
void preset_report_unknown(const struct node *node, const char *key, struct error *error);

/* Reports that a section was given a value instead of settings. */
void preset_report_section(const struct node *node, const char *section, struct error *error);

#endif
