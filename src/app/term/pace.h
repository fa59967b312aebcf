/*
 * Decides when the link can take another frame, so that frames are dropped instead of queued.
 *
 * Over SSH a write never waits, because sshd and TCP buffer megabytes. So a status query follows
 * large frames, and no more are sent until the terminal has answered it. The first query goes ahead
 * of the first frame, so that its answer shows within one round trip that the terminal answers at
 * all. A terminal that does not is judged by how long writes take. Times are from clock_ms().
 */
#ifndef HEXCAVE_TERM_PACE_H
#define HEXCAVE_TERM_PACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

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

#endif
