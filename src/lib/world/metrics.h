/* Measures a layer. */
#ifndef HEXCAVE_WORLD_METRICS_H
#define HEXCAVE_WORLD_METRICS_H

#include "level/metric.h"
#include "world/layer.h"

/* Measures a layer that is made, doing only the work that the `wanted` set needs. */
struct metrics metrics_measure(const struct layer *layer, unsigned wanted);

#endif
