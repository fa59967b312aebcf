/* Measures the walk from a layer's start to each of its tiles. */
#ifndef HEXCAVE_WORLD_WALKS_H
#define HEXCAVE_WORLD_WALKS_H

#include "world/layer.h"

/* Returns a new array by slot, in whole tiles and ignoring locks, with -1 where there is no way. */
int *walks_measure(const struct layer *layer);

#endif
