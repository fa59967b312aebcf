/* Lists what a user can open without typing a path. Only the beginning of each file is read. */
#ifndef HEXCAVE_FILES_CATALOGUE_H
#define HEXCAVE_FILES_CATALOGUE_H

#include <time.h>

#include "files/kind.h"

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
void preset_list_free(struct preset_list *catalogue);

/* Returns the path of the personal preset with that name, or NULL. The caller frees it. */
char *preset_list_find_personal(const char *name);

#endif
