/*
 * Computes one generation of a cellular automaton, many tiles at once. The ring of `next` is left
 * dead. The ring of `now` is read like any other tile, so grid/edge.h can give it another meaning.
 */
#ifndef HEXCAVE_GRID_AUTOMATON_H
#define HEXCAVE_GRID_AUTOMATON_H

#include "grid/neighbourhood.h"
#include "grid/plane.h"

/* Bit n of `birth` and `survival` applies to a dead and a live tile with n live neighbours. */
void automaton_life(const struct grid *grid, unsigned birth, unsigned survival,
                    const struct plane *now, struct plane *next);

/* Each tile becomes the outcome of its neighbourhood. */
void automaton_table(const struct grid *grid, const struct outcomes *outcomes,
                     const struct plane *now, struct plane *next);

/* A tile becomes bit 4*NW + 2*self + NE of `code`. */
void automaton_wolfram(const struct grid *grid, unsigned code, const struct plane *now,
                       struct plane *next);

/*
 * The top row stays as it is. Any other tile becomes the bit of `code` that is spelled by the row
 * above, in the columns before, at and after its own.
 */
void automaton_wolfram_rows(const struct grid *grid, unsigned code, const struct plane *now,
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

#endif
