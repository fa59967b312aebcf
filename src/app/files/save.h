/*
 * The formats in which a game can be written, and writing them without losing what was there.
 *
 * A file that is replaced is kept as NAME.bak, unless it is empty, has the same bytes as the new
 * one, or is generated output that nobody has edited since. An older NAME.bak makes way by becoming
 * NAME.orig the first time, and NAME.bak.1, NAME.bak.2 and so on after that.
 */
#ifndef HEXCAVE_FILES_SAVE_H
#define HEXCAVE_FILES_SAVE_H

#include "files/source.h"
#include "formats/output.h"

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

/* A pattern with these in it names the files of many seeds and layers. */
#define PATTERN_SEED "{seed}"
#define PATTERN_LAYER "{layer}"

/*
 * Returns the pattern with the seed and the layer's number put in, for the caller to free. The seed
 * stays one harmless name: a slash or a control character in it becomes a dash, and a dot or a dash
 * that would begin a name becomes an underscore.
 */
char *name_pattern_fill(const char *pattern, const char *seed, int layer_number);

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
