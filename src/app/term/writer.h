/*
 * A thread that does the terminal's output, one job at a time.
 *
 * Curses writes with blocking calls, and a write to a frozen link can block for hours. Those calls
 * are made on this thread, so that the event loop goes on taking signals and running the app's
 * timers. Curses is not thread-safe: no other thread may call it while the writer is busy.
 */
#ifndef HEXCAVE_TERM_WRITER_H
#define HEXCAVE_TERM_WRITER_H

#include <stdbool.h>

struct writer;

/* Starts the thread. Returns NULL, with errno set, if that fails. */
struct writer *writer_make(void);

/* Ends the thread. The writer must not be busy. */
void writer_free(struct writer *writer);

/* Has the thread call `job(context)`. The writer is busy from now until writer_finish(). */
void writer_start(struct writer *writer, void (*job)(void *context), void *context);
bool writer_is_busy(const struct writer *writer);

/* Returns a descriptor that becomes readable when the job has ended. */
int writer_descriptor(const struct writer *writer);

/* Waits for the job to end, and makes the writer ready for another. */
void writer_finish(struct writer *writer);

/* Waits for any job that is running, and lets no other begin. Any thread may call this. */
void writer_halt(struct writer *writer);

#endif
