/*
 * Runs work in the background. A job in a forked child process sees memory exactly as it was when
 * it started, so the caller needs neither a copy of its data nor locks.
 */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

/* Starts a thread that no signal interrupts. Returns false, with errno set, if it cannot. */
bool background_thread(pthread_t *thread, void *(*run)(void *), void *argument);

/*
 * Starts job(result, context) in a child, and returns `result`: `size` zeroed bytes that the two
 * processes share, which stand for the job in the functions below. The job must leave no pointers
 * to new memory there, and must not use threads or the terminal. Signals do not interrupt it, and
 * it outlives a caller that is killed. Returns NULL if it cannot start.
 */
void *background_start(void (*job)(void *result, void *context), void *context, size_t size);

/* Returns whether the child has ended, without waiting. */
bool background_has_ended(void *result);

/* Waits for the child. Returns false if it was killed or ran out of memory. */
bool background_finish(void *result);

/* Kills the child, without waiting for its memory to be released, and frees `result` or NULL. */
void background_free(void *result);
