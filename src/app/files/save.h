/*
 * Writes a game to files without losing what was there.
 *
 * A file that is replaced is kept as NAME.bak, unless it is empty, has the same bytes as the new
 * one, or is generated output that nobody has edited since. An older NAME.bak makes way by becoming
 * NAME.orig the first time, and NAME.bak.1, NAME.bak.2 and so on after that.
 */
#ifndef HEXCAVE_FILES_SAVE_H
#define HEXCAVE_FILES_SAVE_H

#include "files/format.h"
#include "files/source.h"

enum save_origin {
    SAVE_HAND_MADE, /* it may hold a person's work, so whatever replaces it later keeps a copy */
    SAVE_GENERATED, /* its source can make it again */
};

/* A phrase for the user that names the backups that a save made. It is empty if there are none. */
struct save_note {
    char text[1024];
};

/*
 * Writes output->path, and the format's companion file if it has one. A failure to write either
 * leaves both as they were. `note` may be NULL.
 */
bool save_output(const struct format *format, const struct output *output, enum save_origin origin,
                 struct save_note *note, struct error *error);

/* Writes a whole game as a hand-made saved map. */
bool save_map(const struct game *game, const char *path, struct error *error);

/* Fails if saving to `path` could replace the source's file: as the output, companion or backup. */
bool save_check_source(const struct format *format, const char *path, const struct source *source,
                       struct error *error);

#endif
