/* Reads the files that presets include, and watches them for changes. */
#ifndef HEXCAVE_FILES_INCLUDE_H
#define HEXCAVE_FILES_INCLUDE_H

#include "formats/preset_include.h"

extern const struct preset_files included_files;

#endif
