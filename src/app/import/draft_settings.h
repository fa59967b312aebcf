/* Fits the settings that a file came with to the layers that it has now. */
#ifndef HEXCAVE_IMPORT_DRAFT_SETTINGS_H
#define HEXCAVE_IMPORT_DRAFT_SETTINGS_H

#include "import/draft.h"

/*
 * Returns the draft's settings for its layers on that grid. Any that no longer hold, such as an
 * exit beyond a grid that was made smaller, are left out with a note.
 */
struct config draft_settings(const struct draft *draft, const struct grid *grid);

#endif
