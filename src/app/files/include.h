/* Reads the files that presets include, and watches them for changes. */
#ifndef HEXCAVE_FILES_INCLUDE_H
#define HEXCAVE_FILES_INCLUDE_H

#include "formats/preset_include.h"

extern const struct preset_files included_files;

/*
 * Works like file_stamp() for a preset together with all that it includes, even files that are
 * missing. It remembers which those are for the last path, so it is for the main thread only.
 */
uint64_t include_stamp(const char *path);

#endif
