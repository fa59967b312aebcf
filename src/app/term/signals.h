/* The signals that concern a full-screen program, delivered through a pipe to its event loop. */
#ifndef HEXCAVE_TERM_SIGNALS_H
#define HEXCAVE_TERM_SIGNALS_H

#include <stdbool.h>

/*
 * Catches SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT and SIGWINCH. Returns a descriptor
 * that is readable while one is waiting, or -1 with errno set.
 */
int signals_catch(void);

/* Takes the oldest waiting signal, or returns 0 if there is none. */
int signals_next(void);

/* Stops the process as Ctrl-Z would have, and returns when it is continued. */
void signals_suspend(void);

/* Stops catching signals. With `keep_alive`, those that would end the process stay ignored. */
void signals_release(bool keep_alive);

#endif
