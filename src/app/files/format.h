/* The formats that a game can be written in. */
#ifndef HEXCAVE_FILES_FORMAT_H
#define HEXCAVE_FILES_FORMAT_H

#include "formats/output.h"
#include "play/game.h"

enum holds {
    HOLDS_ANY_LAYERS,
    HOLDS_ONE_LAYER, /* given ALL_LAYERS, the player's */
    HOLDS_WORLD,     /* every layer, whatever the output names */
    HOLDS_SETTINGS,  /* of every layer; none need be made */
};

struct format {
    const char *name;
    const char *ending; /* with its dot */
    const char *about;
    enum holds holds;
    bool binary; /* not for a terminal */
    bool scaled; /* it heeds output->scale */

    /* A failed write may be left for file_commit() to find. */
    bool (*write)(const struct output *output, FILE *stream, struct error *error);

    /* If a second file belongs beside the first: its path, for the caller to free, and writer. */
    char *(*companion)(const char *path);
    bool (*write_companion)(const struct output *output, FILE *stream, struct error *error);
};

extern const struct format format_table[];
extern const int format_count;

/* The first with the ending of `path`, or NULL. */
const struct format *format_by_ending(const char *path);

/* By `name`; if that is NULL by the ending of `path`; otherwise text. NULL for an unknown name. */
const struct format *format_choose(const char *name, const char *path, struct error *error);

/* Whether saving to `path` would replace `file`, be it as the output, a companion or a backup. */
bool format_replaces(const struct format *format, const char *path, const char *file);

/*
 * Writes output->path, and any file that belongs beside it, so that a failure leaves the old ones.
 * A preset that is replaced is kept as a .bak, and the first .bak that is replaced as a .orig.
 */
bool format_save(const struct format *format, const struct output *output, struct error *error);

/* format_save() of a whole game as a saved map. */
bool format_save_map(const struct game *game, const char *path, struct error *error);

#endif
