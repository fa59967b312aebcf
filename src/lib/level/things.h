/* The pass that scatters named things over the floor. */
#ifndef HEXCAVE_LEVEL_THINGS_H
#define HEXCAVE_LEVEL_THINGS_H

#include "level/pass.h"

/* Returns a bit for each lock whose key or door has the glyph of an entry of `things`. */
unsigned things_reserved_locks(const void *params);

#endif
