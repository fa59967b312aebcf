/* The saved maps that runs leave behind, under $XDG_STATE_HOME/hexcave. */
#ifndef HEXCAVE_FILES_AUTOSAVE_H
#define HEXCAVE_FILES_AUTOSAVE_H

#include "play/game.h"
#include "system/folder.h"

/* The newest so many are kept, and besides them all that have drawn tiles. */
enum { AUTOSAVES_KEPT = 20 };

/*
 * Writes this run's file. *path is NULL at first, and after that what the last call left there; the
 * caller frees it. It changes when the game gains or loses its drawn tiles, since a file's name
 * says whether it has any. A game without them never replaces one with them.
 */
bool autosave_write(const struct game *game, char **path, struct error *error);

/* All of them, newest first. */
struct folder autosave_list(void);

/* The path of the first of those, or NULL. The caller frees it. */
char *autosave_newest(void);

#endif
