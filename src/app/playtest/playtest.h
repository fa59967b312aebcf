/*
 * A participant's visit to a study, from the introduction to the thanks. Nothing is shown as done
 * before it is in their file, and no key reaches a setting, a file or how a map was made.
 */
#ifndef HEXCAVE_PLAYTEST_PLAYTEST_H
#define HEXCAVE_PLAYTEST_PLAYTEST_H

#include "playtest/study.h"
#include "tui/app.h"

struct playtest;

/* It borrows the study, whose maps are made, and the name of the results folder. */
struct playtest *playtest_make(const struct study *study, const char *folder);
void playtest_free(struct playtest *playtest);

struct app playtest_app(struct playtest *playtest);

/* NULL if nobody began. */
const char *playtest_code(const struct playtest *playtest);
bool playtest_is_complete(const struct playtest *playtest);

/* False, with the cause, if the last thing that was to be saved could not be. */
bool playtest_check(const struct playtest *playtest, struct error *error);

#endif
