/*
 * A neighbourhood is which of a tile and its neighbours are alive, as a number of nine bits. They
 * are the three by three cells around it on Golly's lattice, in reading order from the highest bit
 * down, as in Golly's MAP rules.
 */
#ifndef HEXCAVE_GRID_NEIGHBOURHOOD_H
#define HEXCAVE_GRID_NEIGHBOURHOOD_H

#include <stdint.h>

#include "grid/lattice.h"

/* Each octal digit is a row of cells. */
enum {
    NEIGHBOURHOODS = 01000,
    NEIGHBOURHOOD_SELF = 0020,
    NEIGHBOURS_EIGHT = 0757,
    NEIGHBOURS_SIX = 0653, /* of a hex */
    NEIGHBOURS_FOUR = 0252,
};

/* Returns the bit of the cell at that offset from the middle one. */
static inline unsigned neighbourhood_cell(struct point offset)
{
    return 1U << (4 - 3 * offset.y - offset.x);
}

/* Returns the bit of the neighbour in a direction that the grid has. */
static inline unsigned neighbourhood_bit(const struct grid *grid, enum direction direction)
{
    return neighbourhood_cell(lattice_step(grid, direction));
}

/* For each neighbourhood, whether its middle tile is alive in the next generation. */
struct outcomes {
    uint64_t words[NEIGHBOURHOODS / 64];
};

static inline bool outcomes_get(const struct outcomes *outcomes, unsigned neighbourhood)
{
    return outcomes->words[neighbourhood / 64] >> neighbourhood % 64 & 1;
}

/* Sets the outcome of a neighbourhood for which it is still false. */
static inline void outcomes_put(struct outcomes *outcomes, unsigned neighbourhood, bool alive)
{
    outcomes->words[neighbourhood / 64] |= (uint64_t)alive << neighbourhood % 64;
}

/*
 * Sets the outcome of every neighbourhood in which some cells are alive and some others are dead.
 */
static inline void outcomes_add(struct outcomes *outcomes, unsigned alive, unsigned dead)
{
    unsigned others = (NEIGHBOURHOODS - 1) & ~alive & ~dead, subset = 0;
    do {
        outcomes_put(outcomes, alive | subset, true);
        subset = (subset - others) & others;
    } while (subset);
}

#endif
