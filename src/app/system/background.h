/*
 * Runs work in the background. A job in a forked child process sees memory exactly as it was when
 * it started, so the caller needs neither a copy of its data nor locks.
 */
#ifndef HEXCAVE_SYSTEM_BACKGROUND_H
#define HEXCAVE_SYSTEM_BACKGROUND_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

/* Starts a thread that no signal interrupts. Returns false, with errno set, if it cannot. */
bool background_thread(pthread_t *thread, void *(*run)(void *), void *argument);

struct background;

/*
 * Starts job(data). Only the first `size` bytes of `data` come back from the child, so the job must
 * not leave pointers to new memory there. The job must not use threads or the terminal. Signals do
 * not interrupt it, and it outlives a caller that is killed. Returns NULL if it cannot start.
 */
struct background *background_start(void (*job)(void *data), void *data, size_t size);

/* Returns whether the child has ended, without waiting. */
bool background_has_ended(struct background *background);

/*
 * Waits for the child, copies what the job left into `data`, and frees `background`. Returns false,
 * and leaves `data` alone, if the child was killed or ran out of memory.
 */
bool background_finish(struct background *background, void *data);

/* Kills the child and frees `background`, without waiting for the child's memory to be released. */
void background_cancel(struct background *background);

#endif
