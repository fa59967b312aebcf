/* The form for one question of a study: a rating, a list of choices or a text field. */
#ifndef HEXCAVE_PLAYTEST_FORM_H
#define HEXCAVE_PLAYTEST_FORM_H

#include "playtest/page.h"
#include "playtest/study.h"
#include "tui/field.h"

/* A blank form is a zeroed struct with its question set. */
struct form {
    const struct question *question;
    int chosen; /* the option, from 1; 0 at first, so that no answer is suggested */
    int typed;  /* the number typed so far, or 0 if the arrows made the choice */
    struct field field;
};

/* Chooses an option or edits the text. The caller handles Enter. */
void form_handle(struct form *form, struct event event);

/* Shows an answer that was given earlier, ready to be changed. */
void form_fill(struct form *form, const char *answer);

/* Returns the answer, valid until the form changes, or NULL if no option has been chosen. */
const char *form_answer(struct form *form);

void form_draw(const struct form *form, struct page *page);

/* Returns the keys for this kind of question, in the form that theme_hints() takes. */
const char *form_hints(const struct form *form);

#endif
