/* Finds the fewest assignments that turn one config into another. */
#ifndef HEXCAVE_WORLD_DIFFERENCE_H
#define HEXCAVE_WORLD_DIFFERENCE_H

#include "world/settings.h"

/*
 * Returns the assignments, all at `priority`, that give `base` the values that `wanted` has on
 * every layer. Those for all layers come first, and a list comes before its entries' own values.
 * An assignment cannot take a value away, so check the outcome with resolved_matches().
 */
struct config config_difference(const struct config *base, const struct config *wanted,
                                enum priority priority);

#endif
