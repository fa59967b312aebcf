/* Finds the tiles that can be seen from one tile. */
#pragma once

#include "grid/plane.h"

/* Returns the most columns or rows by which two tiles within `radius` of each other can differ. */
static inline int sight_reach(int radius)
{
    return radius + radius / 6 + 2;
}

/*
 * What was last seen, and the memory for looking. A zeroed struct is ready for use, on one grid.
 * While it is kept, the time that a look takes goes by what is seen and not by the size of the map.
 */
struct sight {
    LIST_OF(struct tile) tiles; /* each once, in reading order */
    struct plane marks;
    LIST_OF(struct beam) beams;
};

/*
 * Lists the tiles that are visible from `from`, itself included, and under radius + 1/2 away.
 *
 * A tile that is clear or walkable is visible if the line between the two centres passes only clear
 * tiles. So of two such tiles, a door for example, each sees the other or neither does. Any other
 * tile is visible if some light falls on it. No light passes between two opaque squares that meet
 * at a corner, though a wall behind them is seen, since that is the corner of a room.
 */
void sight_look(struct sight *sight, const struct grid *grid, const struct plane *clear,
                const struct plane *walkable, struct tile from, int radius);
void sight_free(struct sight *sight);
