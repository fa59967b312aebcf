/* The state of a visit, shared by playtest.c, which handles keys, and playtest_draw.c. */
#ifndef HEXCAVE_PLAYTEST_PLAYTEST_STATE_H
#define HEXCAVE_PLAYTEST_PLAYTEST_STATE_H

#include "playtest/journal.h"
#include "playtest/questionnaire.h"
#include "playtest/trial.h"

enum visit_screen {
    VISIT_INTRO,
    VISIT_CODE,
    VISIT_MENU,
    VISIT_WALK,
    VISIT_HELP,
    VISIT_GIVE_UP,
    VISIT_ARRIVAL, /* a pause, so that a key that is still held does not answer a question */
    VISIT_QUESTION,
    VISIT_THANKS,
};

struct playtest {
    const struct study *study;
    const char *folder;
    char code[CODE_SIZE];
    struct journal journal; /* open from the menu on */
    struct error failure;   /* why the last write failed, if it did */

    enum visit_screen screen;
    int scroll;
    const char *message; /* a string literal that is shown until the next key, or NULL */
    bool message_is_error;
    uint32_t entering_key; /* the key that brought up this screen, until another is pressed */

    struct field typed_code;
    int wrong_codes;
    int menu[STUDY_MAX_MAPS], cursor;
    struct trial trial;
    bool cramped; /* the window has been smaller than the viewport during this walk */
    struct questionnaire questionnaire;
    int64_t drafts_due; /* when to save typed text; APP_IDLE if nothing has been typed since */
};

/* Returns the walk that was begun last, or NULL before the first. */
static inline const struct walk *playtest_last_walk(const struct playtest *playtest)
{
    return participant_last_walk(&playtest->journal.participant);
}

/* Returns the occasion whose questions came just before the menu or the last screen. */
static inline enum occasion playtest_last_occasion(const struct playtest *playtest)
{
    if (playtest->screen == VISIT_THANKS && playtest->study->questions[AFTER_ALL_MAPS].count)
        return AFTER_ALL_MAPS;
    return playtest_last_walk(playtest) ? AFTER_EACH_MAP : BEFORE_ALL_MAPS;
}

/* Returns whether there is an earlier question that Esc would go back to. */
static inline bool playtest_can_go_back(const struct playtest *playtest)
{
    if (playtest->screen == VISIT_QUESTION)
        return playtest->questionnaire.current > 0;
    return (playtest->screen == VISIT_MENU || playtest->screen == VISIT_THANKS) &&
           playtest->study->questions[playtest_last_occasion(playtest)].count;
}

void playtest_draw(void *self, const struct canvas *canvas);

#endif
