/* Finds the tiles that can be seen from one tile. */
#ifndef HEXCAVE_GRID_SIGHT_H
#define HEXCAVE_GRID_SIGHT_H

#include "grid/plane.h"

/* Returns the most columns or rows by which two tiles within `radius` of each other can differ. */
static inline int sight_reach(int radius)
{
    return radius + radius / 6 + 2;
}

/*
 * Calls see() at least once for each tile that is visible from `from`, itself included, and under
 * radius + 1/2 away. A floor tile is visible if the line between the two centres is clear, so each
 * of two floor tiles sees the other or neither does. A wall is visible if any light falls on it.
 * No light passes between two walls that meet at a corner. The time goes by what is seen.
 */
void sight_cast(const struct grid *grid, const struct plane *floor, struct tile from, int radius,
                void (*see)(void *context, struct tile tile), void *context);

#endif
