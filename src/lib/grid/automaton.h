/* Cellular automata, which compute many tiles at once, and the shapes that one generation makes. */
#pragma once

#include "grid/plane.h"

/*
 * A neighbourhood is which of a tile and its neighbours are alive, as a number of nine bits. They
 * are the three by three cells around it on Golly's lattice, in reading order from the highest bit
 * down, as in Golly's MAP rules. Each octal digit is a row of cells.
 */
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

/* Sets the outcome of every neighbourhood in which some cells are alive and others dead. */
static inline void outcomes_add(struct outcomes *outcomes, unsigned alive, unsigned dead)
{
    unsigned others = (NEIGHBOURHOODS - 1) & ~alive & ~dead, subset = 0;
    do {
        outcomes_put(outcomes, alive | subset, true);
        subset = (subset - others) & others;
    } while (subset);
}

/* What an automaton sees in the outer ring: dead tiles, live tiles, or the far side of the grid. */
enum edge { EDGE_DEAD, EDGE_ALIVE, EDGE_WRAP };

extern const char *const edge_names[]; /* ends with NULL */

/*
 * Sets the bits of a plane's ring as the edge says, for a kernel to read. Nothing else may be done
 * with the plane until edge_clear_ring() has been called with the same edge.
 */
void edge_fill_ring(const struct grid *grid, enum edge edge, struct plane *live);
void edge_clear_ring(enum edge edge, struct plane *live);

/* Returns an interior tile's neighbourhood, with the ring as the edge says. */
unsigned edge_neighbourhood(const struct grid *grid, enum edge edge, const struct plane *live,
                            struct tile tile);

/*
 * The kernels compute one generation. The ring of `now` is read like any other tile, and that of
 * `next` is left dead.
 */

/* Bit n of `birth` and `survival` applies to a dead and a live tile with n live neighbours. */
void automaton_life(const struct grid *grid, unsigned birth, unsigned survival,
                    const struct plane *now, struct plane *next);

/* Each tile becomes the outcome of its neighbourhood. */
void automaton_table(const struct grid *grid, const struct outcomes *outcomes,
                     const struct plane *now, struct plane *next);

/*
 * A tile becomes bit 4*NW + 2*self + NE of `code`. In `rows`, it becomes the bit that is spelled by
 * the row above, in the columns before, at and after its own, and the top row stays as it is.
 */
void automaton_wolfram(const struct grid *grid, unsigned code, bool rows, const struct plane *now,
                       struct plane *next);

/*
 * In a Generations rule a tile that does not survive is dying, with an age that counts from 1 to
 * the oldest, and then dead. Ages are binary numbers with a plane for each bit, lowest first.
 */
enum { AGE_PLANES = 8 };

static inline int automaton_age_planes(int oldest)
{
    int planes = 0;
    while (oldest >> planes)
        planes++;
    return planes;
}

/* Returns a tile's age, or 0 if it is not dying. The planes that are not needed may be empty. */
static inline int automaton_age_at(const struct plane ages[AGE_PLANES], struct tile tile)
{
    int age = 0;
    for (int bit = 0; bit < AGE_PLANES; bit++)
        age |= (ages[bit].words && plane_get(&ages[bit], tile)) << bit;
    return age;
}

/* Completes a generation: dying tiles are removed from `next`, and grow one step older. */
void automaton_age(const struct plane *now, struct plane *next, struct plane *ages, int oldest);

/* Morphology counts neighbours across corners too. Each function returns a new plane. */

/* Returns the tiles that are set and have no neighbour that is not. */
struct plane morphology_erode(const struct grid *grid, const struct plane *plane);

/* Returns the tiles that are set or have a neighbour that is. */
struct plane morphology_dilate(const struct grid *grid, const struct plane *plane);

/* Returns the tiles that are set and have a neighbour that is not. */
struct plane morphology_edge(const struct grid *grid, const struct plane *plane);

/* Returns the tiles that are set in most of their neighbourhood, which rounds the shapes off. */
struct plane morphology_smooth(const struct grid *grid, const struct plane *plane);
