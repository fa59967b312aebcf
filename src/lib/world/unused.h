/*
 * Finds out whether a value that a user gave can have any effect, so that they can be told if not.
 */
#ifndef HEXCAVE_WORLD_UNUSED_H
#define HEXCAVE_WORLD_UNUSED_H

#include "world/resolve.h"

/*
 * Returns why an assignment has no effect on any of the first `layers` layers, or NULL if it has
 * one. The resolved config must have adopted the assignment. The caller frees the text.
 */
char *unused_reason(const struct resolved *resolved, const struct assignment *given, int layers);

#endif
