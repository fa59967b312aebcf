/* A snapshot as the block of text that presets and saved maps hold. hexcave(5) describes it. */
#ifndef HEXCAVE_TILES_SNAPSHOT_TEXT_H
#define HEXCAVE_TILES_SNAPSHOT_TEXT_H

#include "base/error.h"
#include "tiles/snapshot.h"

/* Every line ends with a newline. The caller frees the text. */
char *snapshot_format(const struct snapshot *snapshot);

/*
 * Returns a sealed snapshot, or NULL after reporting the first mistake. `location` is that of the
 * first character.
 */
struct snapshot *snapshot_parse(const char *text, struct location location, struct error *error);

#endif
