/* Merges the participants' files in a results folder into one table. */
#ifndef HEXCAVE_PLAYTEST_RESULTS_H
#define HEXCAVE_PLAYTEST_RESULTS_H

#include <stdio.h>

#include "playtest/study.h"

/* The names of the columns that come before the questions' own, ending with NULL. */
extern const char *const results_columns[];

/*
 * Write CSV with a row for each walk that was begun, or for each map. A damaged file is reported
 * and counts up to the damage, so the table is written even when these fail.
 */
bool results_write(const struct study *study, const char *folder, FILE *stream,
                   struct error *error);
bool results_write_summary(const struct study *study, const char *folder, FILE *stream,
                           struct error *error);

#endif
