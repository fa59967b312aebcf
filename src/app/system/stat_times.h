/* Reads a file's times to the nanosecond from a struct stat, whose fields macOS names otherwise. */
#ifndef HEXCAVE_SYSTEM_STAT_TIMES_H
#define HEXCAVE_SYSTEM_STAT_TIMES_H

#include <sys/stat.h>

#ifdef __APPLE__
#define STAT_MODIFIED(status) ((status).st_mtimespec)
#define STAT_CHANGED(status) ((status).st_ctimespec)
#else
#define STAT_MODIFIED(status) ((status).st_mtim)
#define STAT_CHANGED(status) ((status).st_ctim)
#endif

#endif
