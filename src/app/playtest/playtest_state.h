/* What playtest.c, which takes the keys, shares with playtest_draw.c. */
#ifndef HEXCAVE_PLAYTEST_PLAYTEST_STATE_H
#define HEXCAVE_PLAYTEST_PLAYTEST_STATE_H

#include "playtest/form.h"
#include "playtest/journal.h"
#include "playtest/trial.h"

enum visit_screen {
    VISIT_INTRO,
    VISIT_CODE,
    VISIT_MENU,
    VISIT_WALK,
    VISIT_HELP,
    VISIT_GIVE_UP,
    VISIT_ARRIVAL, /* a key that is still held at the exit must not answer a question */
    VISIT_QUESTION,
    VISIT_THANKS,
};

struct playtest {
    const struct study *study;
    const char *folder;
    char code[CODE_SIZE];
    struct journal journal; /* open from the menu on */
    struct error failure;   /* of the last write */

    enum visit_screen screen;
    int scroll;
    const char *message; /* a literal, until the next key; or NULL */
    bool alarming;

    struct field typed_code;
    int wrong_codes;
    int menu[STUDY_MAX_MAPS], cursor;
    struct trial trial;
    bool cramped;
    struct form form;
};

/* From the first walk on. */
static inline const struct walk *playtest_last_walk(const struct playtest *playtest)
{
    const struct participant *participant = &playtest->journal.participant;
    return &participant->walks.items[participant->walks.count - 1];
}

void playtest_draw(void *self, const struct canvas *canvas);

#endif
