/* The parts that the event loop is made of. Times are from clock_ms(). */
#pragma once

#include <termios.h>

#include "base/error.h"
#include "tui/app.h"

struct term_options;

/* The screen as curses runs it (display.c): its size, colours and characters, and what it shows. */
struct display {
    int keyboard; /* the descriptor that keys come from */
    int columns, rows;
    int colours; /* this and the next two are as in struct canvas */
    bool unicode, unicode_text;
    bool ansi; /* the terminal takes standard sequences that terminfo has no entry for */
    bool mouse;
    bool entered; /* the screen is ours, and not the shell's */
    struct termios shell_modes;
    struct canvas shown; /* the last that was prepared; before the first, it has no cells */
    struct pens *pens;
    void *curses; /* the SCREEN, untyped so that curses.h stays out of this header */
};

/* Starts curses and enters the screen. */
bool display_open(struct display *display, const struct term_options *options, struct error *error);
void display_close(struct display *display);

/* Give the screen back to the shell, and take it again. Each does nothing if repeated. */
void display_leave(struct display *display);
void display_enter(struct display *display);

/* Resizes curses to the window's present size. */
void display_fit(struct display *display);

/* Asks for a status report, which arrives as input once all earlier output has been shown. */
void display_query(const struct display *display);

/*
 * Hands a whole canvas to curses without sending it, and takes ownership of the canvas. With
 * `repaint` the screen is cleared and every cell is sent. Returns an estimate of the bytes to send.
 */
size_t display_prepare(struct display *display, struct canvas canvas, bool repaint);

/* Sends those bytes. It blocks until the terminal has accepted them all. */
void display_send(const struct display *display, size_t bytes);

/*
 * Returns $TERM, or a common substitute if the host does not know that name. Returns NULL if the
 * terminal cannot move its cursor, or if the host describes no substitute either.
 *
 * If the terminal has other colours than its description says, by the options or by the signs in
 * the environment, this also sets $TERMINFO to a copy of the description that has those colours.
 */
const char *terminfo_choose(const struct term_options *options);

/* Turning bytes into events: input.c */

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

/* Returns when silence will settle something, such as that Esc was a key, or else CLOCK_NEVER. */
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

/* Deciding when to send a frame: pace.c */

/* What is known about the link. A zeroed struct is the state before any output. */
struct pace {
    bool started;   /* the first query has been sent */
    bool answering; /* the terminal has answered a query */
    bool asking;    /* a query has had no answer yet */
    int64_t asked_at;
    size_t asked_bytes, later_bytes; /* unconfirmed bytes, sent before and after that query */

    /* For a terminal that does not answer: until when its link counts as slow, and as full. */
    int64_t slow_until, busy_until;
};

/* Records that a frame of `bytes` was written between those two times. */
void pace_sent(struct pace *pace, size_t bytes, int64_t began, int64_t ended);

/* Returns whether to send a query now, and if so records it as sent. The first call says yes. */
bool pace_ask(struct pace *pace, int64_t now);

void pace_answered(struct pace *pace);

/* Returns when the next frame may go, unless an answer comes sooner. */
int64_t pace_ready_at(const struct pace *pace);

/* Returns until when an answer is worth waiting for, or 0 if none is expected. */
int64_t pace_answer_due(const struct pace *pace);
