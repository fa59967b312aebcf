/* Opens Golly's patterns as a SOURCE: RLE, macrocell, Life 1.05 and 1.06, and plain text. */
#ifndef HEXCAVE_FORMATS_PATTERN_H
#define HEXCAVE_FORMATS_PATTERN_H

#include "config/config.h"

/* Whether the beginning of a file shows it to be a pattern. `text` has a NUL after `size` bytes. */
bool pattern_resembles(const char *text, size_t size);

/*
 * Adds the settings that show the pattern at generation 0 to *config. Its layout, rule and shape go
 * in PRIORITY_PRESET, and a size with room to grow in PRIORITY_COMMAND, where --size can replace
 * it. `text` has a NUL after `size` bytes. `name` is for messages. On failure nothing is added.
 */
bool pattern_read(const char *text, size_t size, const char *name, struct config *config,
                  struct error *error);

/*
 * If `options` put a hexagonal pattern on a flat grid, lays it out anew so that each cell keeps its
 * neighbours. Call it on a config from pattern_read(), before that adopts the options.
 */
bool pattern_take_shape(struct config *config, const struct config *options, struct error *error);

#endif
