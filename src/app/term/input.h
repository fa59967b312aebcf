/*
 * Turns a terminal's bytes into events, however the link has split them. It reads no device and no
 * clock. A sequence that it does not know is swallowed whole.
 */
#ifndef HEXCAVE_TERM_INPUT_H
#define HEXCAVE_TERM_INPUT_H

#include "base/alloc.h"
#include "tui/event.h"

/* What the parser is in the middle of. */
enum input_state {
    INPUT_PLAIN,
    INPUT_CHARACTER,    /* a UTF-8 character of several bytes */
    INPUT_ESCAPE,       /* after Esc, which is either the key or the start of a sequence */
    INPUT_AFTER_ESCAPE, /* Esc was reported as the key, but its sequence may only be late */
    INPUT_LATE,         /* '[' or 'O' came in INPUT_AFTER_ESCAPE */
    INPUT_SEQUENCE,     /* after Esc [ or Esc O */
    INPUT_OLD_MOUSE,    /* after Esc [ M, an X10 mouse report */
    INPUT_STRING_START, /* after the two bytes that open a control string */
    INPUT_STRING,       /* inside a control string, which is a terminal's reply in free text */
    INPUT_STRING_END,   /* after an Esc inside a control string */
};

/* The parser and its queue of events. A zeroed struct is valid. Release it with input_free(). */
struct input {
    LIST_OF(struct event) queue;
    size_t taken; /* the events before this index have been handed out */
    int answers;  /* counts the answers to status queries; the caller resets it */

    enum input_state state;
    char held[32]; /* the unfinished sequence or character */
    size_t held_count;
    bool after_return; /* the last byte was CR, so an LF in the same read is no second Enter */
    int64_t last_byte_at;

    bool pasting;
    bool after_word, space_due; /* the paste so far ends in a word; a line break followed that */

    uint32_t last_key; /* for marking repeats */
    int64_t last_key_at;
};

/* Parses the bytes of one read, which arrived at `now`, in milliseconds. */
void input_feed(struct input *input, const char *bytes, size_t count, int64_t now);

/* Returns when silence will settle something, such as that Esc was a key, or else INT64_MAX. */
int64_t input_deadline(const struct input *input);

/* Tells the parser that no byte has come up to `now`. */
void input_silence(struct input *input, int64_t now);

/* Returns whether any event is queued. */
bool input_waiting(const struct input *input);

/* Takes the oldest event. Returns false if there is none. */
bool input_next(struct input *input, struct event *event);

/* Returns whether a press of `key` is queued. */
bool input_has_key(const struct input *input, uint32_t key);

/* Removes every queued press of `key`. */
void input_drop_key(struct input *input, uint32_t key);

void input_free(struct input *input);

#endif
