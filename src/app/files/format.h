/* The table of formats in which a game can be written. files/save.h puts them on disk. */
#ifndef HEXCAVE_FILES_FORMAT_H
#define HEXCAVE_FILES_FORMAT_H

#include "formats/output.h"
#include "play/game.h"

/* How much of a world a format holds. */
enum holds {
    HOLDS_ANY_LAYERS, /* one layer or all, as the output asks */
    HOLDS_ONE_LAYER,  /* one layer, which is the player's if the output asks for all */
    HOLDS_WORLD,      /* every layer, whatever the output asks for */
    HOLDS_SETTINGS,   /* only the settings, so no layer need be made */
};

struct format {
    const char *name;
    const char *ending; /* with its dot */
    const char *about;
    enum holds holds;
    bool binary;      /* it must not be written to a terminal */
    bool scaled;      /* it uses output->scale */
    bool extended;    /* it uses output->with */
    bool smoothed;    /* it uses output->smooth */
    bool has_secrets; /* it uses output->for_players */
    bool tiled;       /* it uses output->tileset, and outlines in output->with */

    /* The writer need not check its stream, because file_commit() finds a failed write. */
    bool (*write)(const struct output *output, FILE *stream, struct error *error);

    /*
     * A format that needs a second file beside the first has these two. `companion` returns that
     * file's path, for the caller to free.
     */
    char *(*companion)(const char *path);
    bool (*write_companion)(const struct output *output, FILE *stream, struct error *error);
};

extern const struct format format_table[];
extern const int format_count;

/* Returns the first format that has the ending of `path`, or NULL. */
const struct format *format_by_ending(const char *path);

/*
 * Returns the format called `name`, or NULL with an error if there is none. If `name` is NULL, the
 * ending of `path` decides: one that promises another program's format is an error, and without
 * one the format is text.
 */
const struct format *format_choose(const char *name, const char *path, struct error *error);

/* Describes all of a game for a format's writer. The result borrows both arguments. */
struct output format_output(const struct game *game, const char *path);

#endif
