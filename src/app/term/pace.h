/*
 * Decides when the link can take another frame, so that frames are dropped instead of queued.
 *
 * Over SSH a write never waits: sshd and TCP take in megabytes. So a status query follows large
 * frames, and no more are sent until the terminal has answered it. A terminal that never answers is
 * asked once, and then judged by how long writes take. Times are from clock_ms().
 */
#ifndef HEXCAVE_TERM_PACE_H
#define HEXCAVE_TERM_PACE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zeros is a link about which nothing is known. */
struct pace {
    bool started;   /* the first frame has gone */
    bool answering; /* the terminal has answered a query */
    bool asking;    /* a query has had no answer yet */
    int64_t asked_at;
    size_t asked_bytes, later_bytes; /* not known to have arrived: before that query, and since */

    int64_t slow_until, busy_until; /* of a terminal that does not answer */
};

/* A frame of `bytes` was written between those two times. */
void pace_sent(struct pace *pace, size_t bytes, int64_t began, int64_t ended);

/* Whether to send a query now. If so, it counts as sent. */
bool pace_ask(struct pace *pace, int64_t now);

void pace_answered(struct pace *pace);

/* When the next frame may go, unless an answer comes sooner. */
int64_t pace_ready_at(const struct pace *pace);

/* Until when an answer is worth waiting for; 0 if none is due. */
int64_t pace_answer_due(const struct pace *pace);

#endif
