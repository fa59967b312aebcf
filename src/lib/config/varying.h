/* Works out what a number that varies by seed or by depth comes to on one layer. */
#ifndef HEXCAVE_CONFIG_VARYING_H
#define HEXCAVE_CONFIG_VARYING_H

#include "base/rng.h"
#include "config/setting.h"

/*
 * Returns a plain value of the setting. The ends of the range move evenly from the first of
 * `layers` that the number goes across to the last, and stay as they are beyond those. A number is
 * then drawn from the range, unless the setting is one that holds a range.
 */
union value varying_on_layer(const struct setting *setting, struct varying varying, int layer,
                             uint64_t layers, struct rng rng);

#endif
