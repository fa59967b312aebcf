/* Turns one layer of a raw map into a snapshot. */
#ifndef HEXCAVE_IMPORT_RAW_SNAPSHOT_H
#define HEXCAVE_IMPORT_RAW_SNAPSHOT_H

#include "import/raw_map.h"

/*
 * Adding `shift` turns the file's coordinates into the grid's, and puts only wall on its edge.
 * The settings give the things their glyphs and the heights their scale. Returns a sealed snapshot,
 * or NULL after a mistake.
 */
struct snapshot *raw_snapshot(const struct raw_map *raw, int index, struct tile shift,
                              const struct resolved *resolved, struct error *error);

#endif
