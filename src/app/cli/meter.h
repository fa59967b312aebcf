/* A progress bar on standard error, and Ctrl-C handling, for the commands that have no screen. */
#ifndef HEXCAVE_CLI_METER_H
#define HEXCAVE_CLI_METER_H

#include "base/progress.h"

struct meter {
    struct progress progress; /* hand this to the work; call it from one thread at a time */
    const char *label;        /* NULL at first; set it to show that instead of the work's name */
    int64_t due;              /* when to draw next */
    bool drawn;               /* the bar is on the screen */
    bool shares_terminal;     /* standard output is a terminal too */
};

/*
 * From here on SIGINT, SIGTERM, SIGHUP and SIGPIPE cancel the work instead of ending the process.
 * If standard error is a terminal, a bar appears there after half a second. The meter points to
 * itself, so it must not be copied.
 */
void meter_start(struct meter *meter);

/* Call this before writing to standard output. If that is a terminal, the bar is removed. */
void meter_make_way(struct meter *meter);

/*
 * Erases the bar. If a signal came, it now ends the process, as a shell expects. So finish or
 * remove files before calling this, and print messages after it.
 */
void meter_stop(struct meter *meter);

#endif
