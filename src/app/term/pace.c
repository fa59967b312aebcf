/*
 * Decides when the link can take another frame, so that frames are dropped instead of queued.
 *
 * Over SSH a write never waits, because sshd and TCP buffer megabytes. So a status query follows
 * large frames, and no more are sent until the terminal has answered it. The first query goes ahead
 * of the first frame, so that its answer shows within one round trip that the terminal answers at
 * all. A terminal that does not is judged by how long writes take.
 */
#include "term/inside.h"

enum {
    ASK_AFTER_BYTES = 1024,      /* a query follows once this much has been sent */
    MAX_UNANSWERED_BYTES = 2048, /* frames wait while more than this is unconfirmed */
    FIRST_ANSWER_MS = 700,       /* after this, the terminal is taken for one that never answers */

    /* An answer counts as lost after this time, plus the time for its bytes at 32 kbit/s. */
    LOST_ANSWER_MS = 1000,
    LOST_ANSWER_BYTES_PER_MS = 4,

    /* The rest is for terminals that never answer. */
    BLOCKED_MS = 60,         /* a write that takes this long has met a full output queue */
    QUEUE_BYTES = 12 * 1024, /* the size of that queue */
    LINK_BYTES_PER_MS = 32,  /* the speed that is then assumed, 256 kbit/s */
    SLOW_FOR_MS = 15000,     /* how long it is assumed for */
};

/* A frame larger than the queue blocks on any link, so it says nothing about the speed. */
void pace_sent(struct pace *pace, size_t bytes, int64_t began, int64_t ended)
{
    pace->later_bytes += bytes;
    if (pace->answering)
        return;
    if (ended - began >= BLOCKED_MS && bytes < QUEUE_BYTES) {
        pace->slow_until = ended + SLOW_FOR_MS;
        pace->busy_until = ended + QUEUE_BYTES / LINK_BYTES_PER_MS;
    } else if (ended < pace->slow_until) {
        pace->busy_until = began + (int64_t)bytes * 5 / 4 / LINK_BYTES_PER_MS;
    }
}

bool pace_ask(struct pace *pace, int64_t now)
{
    bool lost = pace->answering && now >= pace_answer_due(pace);
    if (pace->started && ((pace->asking && !lost) || pace->later_bytes < ASK_AFTER_BYTES))
        return false;
    pace->started = pace->asking = true;
    pace->asked_at = now;
    pace->asked_bytes = pace->later_bytes;
    pace->later_bytes = 0;
    return true;
}

void pace_answered(struct pace *pace)
{
    pace->answering = true;
    pace->asking = false;
}

int64_t pace_answer_due(const struct pace *pace)
{
    if (!pace->asking)
        return 0;
    if (!pace->answering)
        return pace->asked_at + FIRST_ANSWER_MS;
    return pace->asked_at + LOST_ANSWER_MS +
           (int64_t)(pace->asked_bytes / LOST_ANSWER_BYTES_PER_MS);
}

int64_t pace_ready_at(const struct pace *pace)
{
    bool behind = pace->asked_bytes + pace->later_bytes > MAX_UNANSWERED_BYTES;
    int64_t answer_due = behind ? pace_answer_due(pace) : 0;
    return pace->answering ? answer_due : MAX(answer_due, pace->busy_until);
}
