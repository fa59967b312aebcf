/* Builds file names and takes them apart. Nothing here touches the disk. */
#ifndef HEXCAVE_SYSTEM_PATH_H
#define HEXCAVE_SYSTEM_PATH_H

/* Returns the part of `path` that follows its last slash. */
const char *file_base_name(const char *path);

/* Returns what to call a path in messages: "standard input" for "-", otherwise the path itself. */
const char *file_display_name(const char *path);

/* The caller frees the results of the functions below. */

/* Returns the path of `name` in the folder that holds `path`. */
char *file_beside(const char *path, const char *name);

/* Returns `path` with a leading "~/" replaced by the home folder, as a shell would. */
char *file_expand_home(const char *path);

/*
 * Returns hexcave's folder under an XDG base directory, as in ("XDG_STATE_HOME", ".local/state").
 * A variable that holds a relative path is ignored, as the XDG specification requires. Returns NULL
 * if HOME is needed and is not set.
 */
char *file_user_folder(const char *variable, const char *under_home);

#endif
