/*
 * The questions of one occasion, as the participant has filled them in so far.
 *
 * Text that is typed but not yet submitted is a draft. Drafts are kept in a file beside the
 * participant's own, so that they survive a dropped link. They never reach the results, and each
 * save replaces the file, so text that the participant erases is not kept.
 */
#ifndef HEXCAVE_PLAYTEST_QUESTIONNAIRE_H
#define HEXCAVE_PLAYTEST_QUESTIONNAIRE_H

#include "playtest/form.h"
#include "playtest/participant.h"

struct questionnaire {
    enum occasion occasion;
    const struct participant *participant;
    struct form forms[STUDY_MAX_QUESTIONS];
    int count;
    int current; /* the index of the question on screen */
};

/*
 * Fills the forms with the participant's answers and with any drafts in the file at `path`, and
 * goes to the first unanswered question, or to the last if all are answered.
 */
void questionnaire_start(struct questionnaire *questionnaire, const struct study *study,
                         const struct participant *participant, enum occasion occasion,
                         const char *path);

/* Writes the drafts to `path`, or removes that file if there are none. */
bool questionnaire_save_drafts(const struct questionnaire *questionnaire, const char *path,
                               struct error *error);

#endif
