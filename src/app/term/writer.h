/*
 * A thread that does the terminal's output, one job at a time.
 *
 * Curses writes with blocking calls, and a write to a frozen link can block for hours. Those calls
 * are made on this thread, so that the event loop goes on taking signals and running the app's
 * timers. Curses is not thread-safe: no other thread may call it while the writer is busy.
 */
#ifndef HEXCAVE_TERM_WRITER_H
#define HEXCAVE_TERM_WRITER_H

#include <pthread.h>
#include <stdbool.h>

/* It must not move while it is open. */
struct writer {
    pthread_t thread;
    pthread_mutex_t lock;       /* guards the job, and is held for as long as the job runs */
    void (*job)(void *context); /* NULL unless the writer is busy */
    void *context;

    /* A socket pair. One byte starts a job, and one byte back says that it has ended. */
    int caller_end, thread_end;
};

/* Starts the thread. Returns false, with errno set, if that fails. */
bool writer_open(struct writer *writer);

/* Ends the thread. The writer must not be busy. */
void writer_close(struct writer *writer);

/* Has the thread call `job(context)`. The writer is busy from now until writer_finish(). */
void writer_start(struct writer *writer, void (*job)(void *context), void *context);

/* Makes the writer ready for another job. Call it when `caller_end` has become readable. */
void writer_finish(struct writer *writer);

#endif
