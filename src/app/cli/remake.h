/* The command that shows a map again. */
#ifndef HEXCAVE_CLI_REMAKE_H
#define HEXCAVE_CLI_REMAKE_H

#include "editor/history.h"

/* A line for a shell, or NULL if a source and plain options cannot say it. The caller frees it. */
char *remake_command(const struct document *document);

/* The line that opens a file. */
char *remake_from_file(const char *path);

#endif
