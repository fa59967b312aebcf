/* Looks over a finished level for anything that the user drew and that is lost or out of reach. */
#ifndef HEXCAVE_LEVEL_AUDIT_H
#define HEXCAVE_LEVEL_AUDIT_H

#include "level/pass.h"

/* Adds a note for each such loss. */
void audit_level(const struct level *level);

#endif
