/* Golly's patterns as a SOURCE: RLE, macrocell, and Life 1.05 and 1.06, gzipped or not. */
#ifndef HEXCAVE_FORMATS_PATTERN_H
#define HEXCAVE_FORMATS_PATTERN_H

#include "config/config.h"

/* Whether a file is named like a pattern. */
bool pattern_is_named(const char *path);

/*
 * Adds to *config what shows the pattern at generation 0: its layout, rule and shape in
 * PRIORITY_PRESET, and a size with room to grow in PRIORITY_COMMAND, which --size can then replace.
 * `bytes` ends with a NUL after `size` bytes. `name` is for messages. On failure nothing is added.
 */
bool pattern_read(const char *bytes, size_t size, const char *name, struct config *config,
                  struct error *error);

/*
 * For a config from pattern_read(), before it adopts `options`. If they put a hexagonal pattern on
 * a flat grid, this lays it out there, so that each cell keeps its neighbours.
 */
bool pattern_take_shape(struct config *config, const struct config *options, struct error *error);

#endif
