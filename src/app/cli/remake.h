/* Builds the shell command that shows a map again, which the explorer prints on leaving. */
#ifndef HEXCAVE_CLI_REMAKE_H
#define HEXCAVE_CLI_REMAKE_H

#include "editor/document.h"

/* Returns the command, for the caller to free, or NULL if no source and options give the map. */
char *remake_command(const struct document *document);

/* Returns the command that opens a file, for the caller to free. */
char *remake_from_file(const char *path);

#endif
