/* The pass that widens tunnels, bridges and necks to `join.width`. */
#ifndef HEXCAVE_LEVEL_WIDEN_H
#define HEXCAVE_LEVEL_WIDEN_H

#include "level/pass.h"

/*
 * Opens tiles of `through` until no passage is too narrow, or none of them would help. Returns
 * false if the work is cancelled.
 */
bool widen_passages(struct level *level, const struct plane *through, struct error *error);

#endif
