/* Looks over a finished level for anything that the user drew and that is lost or out of reach. */
#ifndef HEXCAVE_LEVEL_AUDIT_H
#define HEXCAVE_LEVEL_AUDIT_H

#include "level/passes.h"

/* Adds a note for each such loss. `params` are those of all the passes. */
void audit_level(const struct level *level, const union params params[PASS_COUNT]);

#endif
