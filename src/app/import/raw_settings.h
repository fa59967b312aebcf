/* Fits the settings that a file came with to the layers that it has now. */
#ifndef HEXCAVE_IMPORT_RAW_SETTINGS_H
#define HEXCAVE_IMPORT_RAW_SETTINGS_H

#include "import/raw_map.h"

/*
 * Returns the raw map's settings for its layers on that grid. Any that no longer hold, such as an
 * exit beyond a grid that was made smaller, are left out with a note.
 */
struct config raw_settings(const struct raw_map *raw, const struct grid *grid);

#endif
