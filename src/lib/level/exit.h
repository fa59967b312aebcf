/* The pass that places the exit. */
#ifndef HEXCAVE_LEVEL_EXIT_H
#define HEXCAVE_LEVEL_EXIT_H

#include "level/pass.h"

/* Returns the floor tile nearest to `tile` in a straight line, or NO_TILE if there is no floor. */
struct tile exit_nearest_floor(const struct grid *grid, const struct plane *floor,
                               struct tile tile);

/* Chooses an exit on `floor` without asking whether it can be reached. It may be the start. */
struct tile exit_in_a_straight_line(const struct level *level, const struct plane *floor);

#endif
