/*
 * Finds, lists and opens whatever a user may name as a SOURCE: a preset, a saved map, a pattern or
 * an export.
 */
#pragma once

#include <time.h>

#include "formats/preset.h"
#include "play/game.h"

/*
 * What a file holds. Its contents decide wherever they can, so that a pipe or a misnamed file is
 * read rightly, and its name settles the rest.
 */

enum source_kind {
    SOURCE_PRESET, /* also any text that is of no other kind */
    SOURCE_MAP,
    SOURCE_PATTERN,
    SOURCE_TEXT_MAP,
    SOURCE_IMPORT, /* the json export, or a Tiled map */
    SOURCE_STUDY,
    SOURCE_FOREIGN, /* another program's file, or an export that cannot be opened */
};

/* How much of a file is enough to tell its kind, and to hold a saved map's `name` and `about`. */
enum { KIND_HEAD_BYTES = 1 << 16 };

/*
 * Returns the kind of a file, from its path and all of its bytes or the first of them, followed by
 * a NUL. If `foreign` is not NULL, it receives a description of a foreign file, such as "a PNG
 * picture".
 */
enum source_kind kind_of(const char *path, const char *bytes, size_t size, const char **foreign);

/* Returns the kind of a parsed YAML document: a preset, a saved map or a study. */
enum source_kind kind_of_yaml(const struct node *root);

/* Whether a path ends in .yaml or .yml. */
bool kind_has_yaml_ending(const char *path);

/* Whether a path has the ending of anything that can be opened. */
bool kind_has_source_ending(const char *path);

/* What a user can open without typing a path. Only the beginning of each file is read. */

enum origin { ORIGIN_BUILT_IN, ORIGIN_PERSONAL, ORIGIN_FOLDER, ORIGIN_AUTOSAVE };
extern const char *const origin_names[];

/* A list has its groups in this order. Each is sorted by name, but autosaves newest first. */
enum preset_group {
    GROUP_LEVELS,
    GROUP_GAMES,
    GROUP_AUTOMATA,
    GROUP_FOLDER,
    GROUP_AUTOSAVES,
    PRESET_GROUPS
};
extern const char *const preset_group_names[PRESET_GROUPS];

struct listing {
    char *name;   /* safe to print */
    char *about;  /* one line, safe to print; may be "" */
    char *source; /* what to give source_load() */
    enum origin origin;
    enum preset_group group;
    enum source_kind kind;
    size_t size;     /* in bytes, for judging whether a preview would be quick */
    time_t modified; /* 0 for a built-in preset */
};

struct preset_list {
    LIST_OF(struct listing) listings;
};

/*
 * Lists the presets, and the other origins up to `last`. A built-in preset is left out if a
 * personal one has its name, and so is a file in the current folder that was not meant for this
 * program.
 */
struct preset_list preset_list_make(enum origin last);
void preset_list_free(struct preset_list *list);

/* Returns the path of the personal preset with that name, or NULL. The caller frees it. */
char *preset_list_find_personal(const char *name);

/* Opening a source */

/* The file or the built-in preset that a name stands for. */
struct source_file {
    enum source_kind kind;
    char *name; /* for messages */
    char *path; /* NULL for a built-in preset and for standard input */

    /* A pattern, a text map or an import is left as UTF-8 with a NUL. The rest are in `tree`. */
    char *bytes;
    size_t size;
    struct yaml_tree tree;
};

/*
 * Finds and reads a file, tells its kind, and parses it if it is YAML. It refuses a foreign file.
 * `progress` may be NULL. On failure there is nothing to free.
 */
bool source_file_open(struct source_file *file, const char *name, const struct progress *progress,
                      struct error *error);

/* Only finds and reads the file, and leaves its bytes as they are. */
bool source_file_fetch(struct source_file *file, const char *name, const struct progress *progress,
                       struct error *error);

void source_file_free(struct source_file *file);

struct source {
    enum source_kind kind;
    char *title; /* for the status line: its `name`, else what it was opened by */
    char *path;  /* NULL for a built-in preset and for standard input */
    bool from_stdin;
    struct config config; /* It is not yet checked, since options may still change it. */
    struct game game;     /* Only a saved map has one. To keep it, copy it and zero this. */
    struct error notes;   /* what was changed or left out to open an import */
};

/* Reports every mistake it finds. On failure there is nothing to free. */
bool source_load(struct source *source, const char *name, struct error *error);

/*
 * Does the same, and adds the PRIORITY_COMMAND of `options`, whose shape and legend guide the
 * reading. `progress`, which may be NULL, follows the loading and can cancel it.
 */
bool source_load_with(struct source *source, const char *name, const struct config *options,
                      const struct progress *progress, struct error *error);

/* Does the second half of that, for the file that source_file_open() has found by that name. */
bool source_read(struct source *source, const char *name, const struct source_file *file,
                 const struct config *options, const struct progress *progress,
                 struct error *error);

void source_free(struct source *source);

/* Reads the files that presets include. */
extern const struct preset_files included_files;

/*
 * Works like file_stamp() for a preset together with all that it includes, even files that are
 * missing. It remembers which those are for the last path, so it is for the main thread only.
 */
uint64_t include_stamp(const char *path);
