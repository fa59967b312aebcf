/*
 * Turns a terminal's bytes into events, however the link has split them. It reads no device and no
 * clock. A sequence that it does not know is swallowed whole.
 */
#ifndef HEXCAVE_TERM_INPUT_H
#define HEXCAVE_TERM_INPUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/alloc.h"
#include "tui/event.h"

/* What the bytes so far are the beginning of. */
enum input_state {
    INPUT_PLAIN,
    INPUT_CHARACTER,    /* of several bytes */
    INPUT_ESCAPE,       /* the Esc key, or any sequence */
    INPUT_AFTER_ESCAPE, /* Esc has been reported, but its sequence may only be late */
    INPUT_LATE,         /* and then came '[' or 'O' */
    INPUT_SEQUENCE,     /* Esc [ or Esc O */
    INPUT_OLD_MOUSE,    /* Esc [ M */
    INPUT_STRING,       /* a terminal's reply in free text */
    INPUT_STRING_END,
};

/* All zeros is a fresh one. Release it with input_free(). */
struct input {
    LIST_OF(struct event) queue;
    size_t taken; /* the events before this one have been handed out */
    int answers;  /* to status queries, for the caller to take */

    enum input_state state;
    char held[32];
    size_t held_count;
    bool after_return;
    bool pasting, after_word, space_due; /* the last two are of the paste so far */
    int64_t last_byte_at;
};

void input_feed(struct input *input, const char *bytes, size_t count, int64_t now);

/* When silence will come to mean something, such as that Esc was a key; INT64_MAX for never. */
int64_t input_deadline(const struct input *input);

/* Tells it that no byte has come up to `now`. */
void input_silence(struct input *input, int64_t now);

bool input_waiting(const struct input *input);

/* Takes the oldest event, if there is one. */
bool input_next(struct input *input, struct event *event);

/* Whether a press of `key` is waiting; and forgetting all such presses. */
bool input_holds(const struct input *input, uint32_t key);
void input_drop(struct input *input, uint32_t key);

void input_free(struct input *input);

#endif
