/* One question of a study being answered. */
#ifndef HEXCAVE_PLAYTEST_FORM_H
#define HEXCAVE_PLAYTEST_FORM_H

#include "playtest/page.h"
#include "playtest/study.h"
#include "tui/field.h"

/* All zeros, but for the question, to begin with. */
struct form {
    const struct question *question;
    int chosen; /* from 1; none at first, so that no answer is suggested */
    int typed;  /* the same while it was chosen by digits, else 0 */
    struct field field;
};

/* Chooses or types. Enter is the caller's. */
void form_handle(struct form *form, struct event event);

/* NULL until a rating or a choice is picked. It lasts until the next call. */
const char *form_answer(struct form *form);

void form_draw(const struct form *form, struct page *page);
const char *form_hints(const struct form *form);

#endif
