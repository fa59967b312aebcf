/*
 * The folder of autosaves, $XDG_STATE_HOME/hexcave. Each is a saved map that holds one line of
 * work, and is named for the time when that began and for the effort that has gone into it.
 */
#ifndef HEXCAVE_FILES_AUTOSAVE_H
#define HEXCAVE_FILES_AUTOSAVE_H

#include "play/game.h"
#include "system/folder.h"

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

#endif
