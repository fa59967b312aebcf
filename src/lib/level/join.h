/* Making one cave out of many islands. Each function changes `floor`, given its islands. */
#ifndef HEXCAVE_LEVEL_JOIN_H
#define HEXCAVE_LEVEL_JOIN_H

#include "base/progress.h"
#include "grid/islands.h"

/*
 * Fills islands of under `least` tiles, but not the largest or any with a tile in `spared`, which
 * may be NULL. Returns whether it filled any.
 */
bool join_fill_small(const struct grid *grid, const struct islands *islands, int least,
                     const struct plane *spared, struct plane *floor);

/* Carves straight lines along the shortest tree of the islands' centroids. False if cancelled. */
bool join_centroids(const struct grid *grid, const struct islands *islands, struct plane *floor,
                    const struct progress *progress, struct error *error);

#endif
