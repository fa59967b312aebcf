/*
 * The copy of a study in its results folder, with a saved map for each of its maps. Participants
 * play this copy, so it is the same for all of them whatever becomes of the original.
 */
#ifndef HEXCAVE_PLAYTEST_STUDY_SNAPSHOT_H
#define HEXCAVE_PLAYTEST_STUDY_SNAPSHOT_H

#include "playtest/study.h"

/*
 * Loads the study `name`, freezes it into `folder` if none is there, and fills *snapshot with the
 * copy, its maps made. A study that differs from the copy is refused. Many processes may call this
 * at once. Call study_free() either way.
 */
bool study_snapshot_open(struct study *snapshot, const char *name, const char *folder,
                         const struct progress *progress, struct error *error);

/* Reads the copy without loading its maps. Call study_free() either way. */
bool study_snapshot_read(struct study *snapshot, const char *folder, struct error *error);

#endif
