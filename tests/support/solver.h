/* Plays a level by brute force, over every pair of a tile and a set of keys. */
#pragma once

#include "support/oracle.h"
#include "world/layer.h"

/*
 * Whether the exit can be reached from a tile by someone who holds `keys`, a bit for each lock. The
 * keys of the locks in `lost` cannot be picked up.
 */
bool solver_wins(const struct layer *layer, struct tile from, unsigned keys, unsigned lost);

/*
 * Whether the exit can be reached from the start with every secret shut, and from wherever a player
 * who finds them can get to. *keys becomes the keys that such a player can find.
 */
bool solver_always_wins(const struct layer *layer, unsigned *keys);
