/* Works on all the participants' files in a results folder. They may be in use meanwhile. */
#ifndef HEXCAVE_PLAYTEST_JOURNAL_FOLDER_H
#define HEXCAVE_PLAYTEST_JOURNAL_FOLDER_H

#include "playtest/journal.h"

/* Returns whether the folder holds any participant's file. */
bool journal_folder_has_any(const char *folder);

typedef void participant_visitor(void *context, const struct participant *participant);

/*
 * Calls visit() for each participant in the order of their codes, with one in memory at a time. A
 * damaged file is reported and counts up to the damage, so all are visited even if this fails.
 */
bool journal_folder_each(const struct study *study, const char *folder, participant_visitor *visit,
                         void *context, struct error *error);

/* Gives the journal's participant the row of the balanced order that the fewest have so far. */
bool journal_folder_assign_row(struct journal *journal, const char *folder, struct error *error);

#endif
