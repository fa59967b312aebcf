/*
 * The hidden files in which output is collected before it takes its real name. A writer holds a
 * lock on its temporary file, so one without a lock was left by a process that was killed.
 */
#ifndef HEXCAVE_SYSTEM_TEMPORARY_H
#define HEXCAVE_SYSTEM_TEMPORARY_H

#include <stdio.h>

/*
 * Creates a temporary file beside `target`, in place of any that a killed writer of the same target
 * left. Returns NULL and sets errno on failure. On success the caller frees *path.
 */
FILE *temporary_create(const char *target, char **path);

/* Removes every temporary file in `folder` whose writer is gone. */
void temporary_sweep(const char *folder);

#endif
