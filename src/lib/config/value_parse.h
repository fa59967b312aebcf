/* Reads a setting's value from the text that a user typed. */
#ifndef HEXCAVE_CONFIG_VALUE_PARSE_H
#define HEXCAVE_CONFIG_VALUE_PARSE_H

#include "base/error.h"
#include "config/setting.h"

/*
 * Lists and tiles are items between commas, with or without brackets. A legend is a mapping, so
 * only the YAML reader can make one. A mistake is reported at `location` with the key, what is
 * allowed and the nearest spelling. Release the value with value_free().
 */
bool value_parse(const struct setting *setting, const char *text, struct location location,
                 union value *value, struct error *error);

#endif
