/*
 * Computes one generation of a cellular automaton, many tiles at once. The outer ring stays dead.
 */
#ifndef HEXCAVE_GRID_AUTOMATON_H
#define HEXCAVE_GRID_AUTOMATON_H

#include "grid/grid.h"
#include "grid/plane.h"

/* Bit n of `birth` and `survival` applies to a dead and a live tile with n live neighbours. */
void automaton_life(const struct grid *grid, unsigned birth, unsigned survival,
                    const struct plane *now, struct plane *next);

/* A tile becomes bit 4*NW + 2*self + NE of `code`. */
void automaton_wolfram(const struct grid *grid, unsigned code, const struct plane *now,
                       struct plane *next);

#endif
