/*
 * A participant's visit to a study, from the introduction to the thanks. Nothing is shown as done
 * before it is in their file, and no key reaches a setting, a file or how a map was made.
 */
#ifndef HEXCAVE_PLAYTEST_PLAYTEST_H
#define HEXCAVE_PLAYTEST_PLAYTEST_H

#include "playtest/study.h"
#include "tui/app.h"

struct playtest;

/* The study, whose maps must be made, and the results folder's name must outlive the visit. */
struct playtest *playtest_make(const struct study *study, const char *folder);
void playtest_free(struct playtest *playtest);

struct app playtest_app(struct playtest *playtest);

/* Saves typed text now, rather than at the next tick. Call it when the event loop has ended. */
bool playtest_save_drafts(struct playtest *playtest);

/* Returns the participant's code, or NULL if nobody got past the introduction. */
const char *playtest_code(const struct playtest *playtest);

/* Returns whether every map has been walked and every question answered. */
bool playtest_is_complete(const struct playtest *playtest);

/* Returns false, with the cause, if the last write failed or too many wrong codes were typed. */
bool playtest_check(const struct playtest *playtest, struct error *error);

#endif
