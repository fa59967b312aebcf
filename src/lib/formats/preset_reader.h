/* Turns the keys of one document into assignments. formats/preset.h adds what it includes. */
#ifndef HEXCAVE_FORMATS_PRESET_READER_H
#define HEXCAVE_FORMATS_PRESET_READER_H

#include "config/config.h"
#include "yaml/tree.h"

/*
 * Returns all that could be read of the value of `key`, or with "" of a whole preset, and reports
 * every mistake. It sets *size_unknown, unless that is NULL, if one of them may have hidden the
 * grid's size or the number of layers.
 */
struct config preset_read_own(const struct node *root, const char *key, enum priority priority,
                              bool *size_unknown, struct error *error);

/* Reads "2" or "2..4" at the start of a key, and returns what follows its dot, or else NULL. */
const char *preset_take_layers(const char *key, struct interval *layers);

#endif
