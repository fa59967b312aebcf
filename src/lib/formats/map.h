/*
 * Saved maps: a whole game, with every tile of the layers that are made, so that it opens the same
 * whatever becomes of the algorithms. hexcave(5) describes the format.
 */
#pragma once

#include "formats/output.h"

/* The first line is "format: hexcave-map/3", and the last "end: hexcave-map". */
#define MAP_SIGNATURE "hexcave-map"
enum { MAP_VERSION = 3 };

/* The planes of a state are written with these two glyphs: for a tile that is clear, and set. */
#define MAP_FLOOR_GLYPHS "#."
#define MAP_LIVE_GLYPHS ".o"
#define MAP_AGE_KEYS "age_1", "age_2", "age_4", "age_8", "age_16", "age_32", "age_64", "age_128"

/* Writes the whole world. Of a layer that is not made yet, it writes only what was done to it. */
bool map_write(const struct output *output, FILE *stream, struct error *error);

/* Returns the same as a text for the caller to free, or NULL. */
char *map_to_text(const struct output *output, struct error *error);

/* Whether a document is meant as a saved map, of whatever version. */
bool map_resembles(const struct node *root);

/* Refuses a map that is cut short, is newer or contradicts itself, and leaves nothing to free. */
bool map_read(const struct node *root, struct world *world, struct play *play,
              const struct progress *progress, struct error *error);
