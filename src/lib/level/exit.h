/* The pass that places the exit. */
#ifndef HEXCAVE_LEVEL_EXIT_H
#define HEXCAVE_LEVEL_EXIT_H

#include "level/pass.h"

/* Chooses an exit on `floor` without asking whether it can be reached. It may be the start. */
struct tile exit_in_a_straight_line(const struct level *level, const struct plane *floor);

/*
 * Whether a tile suits the layer below, which starts there: its vaults fit, and its own exit is far
 * away if that is pinned.
 */
bool exit_suits_layer_below(const struct level *level, struct tile tile);

/* Whether a tile is far enough from the next layer's exit for that layer to be worth walking. */
bool exit_is_far_from(const struct grid *grid, struct tile tile, struct tile below);

#endif
