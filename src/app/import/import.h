/* Opens hexcave's own json export, or a Tiled map in JSON, as a world of frozen layers. */
#ifndef HEXCAVE_IMPORT_IMPORT_H
#define HEXCAVE_IMPORT_IMPORT_H

#include "base/progress.h"
#include "config/config.h"

enum import_format { IMPORT_NONE, IMPORT_JSON, IMPORT_TILED };

/* Tells the format from a text, or from its beginning if the keys are in a usual order. */
enum import_format import_format_of(const char *text);

struct import_file {
    const char *text; /* UTF-8, with a NUL after `size` bytes */
    size_t size;
    const char *name; /* for messages */
    const char *path; /* from which tilesets in other files are found; NULL if there is none */
};

/*
 * Fills an empty config's PRIORITY_PRESET, or leaves it empty after a mistake. `notes` gets a line
 * for each layer that cannot be solved, and then for all that was changed or left out. `progress`
 * may be NULL.
 */
bool import_read(const struct import_file *file, struct config *config,
                 const struct progress *progress, struct error *notes, struct error *error);

#endif
