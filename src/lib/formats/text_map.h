/* Opens a text map as a SOURCE: the `text` export, or rows that someone has typed. */
#pragma once

#include "config/config.h"

/*
 * What begins the lines that may follow the rows of a layer: its legend, and after the first layer
 * the preset's own kinds of tile.
 */
#define TEXT_MAP_LEGEND "legend:"
#define TEXT_MAP_TILES "tiles:"

/*
 * Fills an empty config's PRIORITY_PRESET with the settings that give the map's tiles as they are:
 * a layout for each layer, no algorithm and no joining. The glyphs are read with any legend and
 * shape in `options`, which are not copied. `text` is UTF-8 with a NUL after `size` bytes, and
 * `name` is for messages. On failure the config stays empty.
 */
bool text_map_read(const char *text, size_t size, const char *name, const struct config *options,
                   struct config *config, const struct progress *progress, struct error *error);

/*
 * Whether the first lines of a UTF-8 text look like a drawn map. The hard case is a preset of only
 * comments, since a wall and a YAML comment both begin with #.
 */
bool text_sniff_is_map(const char *text);
