/*
 * The formats in which a game can be written, and writing them without losing what was there.
 *
 * A file that is replaced is kept as NAME.bak, unless it is empty, has the same bytes as the new
 * one, or is generated output that nobody has edited since. An older NAME.bak makes way by becoming
 * NAME.orig the first time, and NAME.bak.1, NAME.bak.2 and so on after that.
 */
#pragma once

#include "files/source.h"
#include "formats/output.h"
#include "system/folder.h"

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

/*
 * The folder of autosaves, $XDG_STATE_HOME/hexcave. Each is a saved map that holds one line of
 * work, and is named for the time when that began and for the effort that has gone into it.
 */

/* How much of a person's work a map holds, from least to most. */
enum effort {
    EFFORT_UNTOUCHED, /* only looked at */
    EFFORT_PLAYED,    /* walked, stepped or given a new seed */
    EFFORT_TUNED,     /* its settings were changed */
    EFFORT_DRAWN,     /* its tiles were edited */
};

/* This many untouched autosaves are kept, and as many played ones. The others are never removed. */
enum { AUTOSAVES_KEPT = 20 };

/* The file of one line of work. A zeroed struct has none yet. It holds no pointers. */
struct autosave {
    char name[256];
    uint64_t stamp; /* its file_stamp() when this process last read or wrote it */
};

/*
 * Returns the autosave at `path`, or a zeroed struct if the path leads anywhere else. Call this
 * before reading the file, so that a write by another explorer in between is noticed.
 */
struct autosave autosave_at(const char *path);

enum effort autosave_effort(const struct autosave *autosave);

/* Returns the file's path, for the caller to free, or NULL if there is no file yet. */
char *autosave_path(const struct autosave *autosave);

/*
 * Replaces the file with `game`, dates it `changed_at`, and updates *autosave. If another process
 * has written the file meanwhile, that is left alone and a new file is made.
 */
bool autosave_write(struct autosave *autosave, const struct game *game, enum effort effort,
                    struct timespec changed_at, struct error *error);

/* Lists all autosaves: the last changed comes first, and untouched ones after all others. */
struct folder autosave_list(void);

/* Returns the path of the first in that list, for the caller to free, or NULL. */
char *autosave_newest(void);
