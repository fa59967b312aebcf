/* Opens Golly's patterns as a SOURCE: RLE, macrocell, Life 1.05 and 1.06, and plain text. */
#pragma once

#include "config/config.h"

/* Whether the beginning of a file shows it to be a pattern. `text` has a NUL after `size` bytes. */
bool pattern_resembles(const char *text, size_t size);

/*
 * Adds the settings that show the pattern at generation 0 to *config. Its layout, rule and shape go
 * in PRIORITY_PRESET, and a size with room to grow in PRIORITY_COMMAND, where --size can replace
 * it. If `options` ask for flat hexes, a hexagonal pattern is laid out for those. `text` has a NUL
 * after `size` bytes, and `name` is for messages. On failure nothing is added.
 */
bool pattern_read(const char *text, size_t size, const char *name, const struct config *options,
                  struct config *config, struct error *error);
