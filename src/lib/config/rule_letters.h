/*
 * The letters that tell apart the arrangements of so many live neighbours, up to turning and
 * mirroring: Alan Hensel's on squares, and o, m and p on hexes.
 */
#ifndef HEXCAVE_CONFIG_RULE_LETTERS_H
#define HEXCAVE_CONFIG_RULE_LETTERS_H

#include "grid/neighbourhood.h"

/*
 * Returns the letter of a neighbourhood, or 0 if its count has only one arrangement. `neighbours`
 * is NEIGHBOURS_EIGHT, NEIGHBOURS_SIX or NEIGHBOURS_FOUR; the last has no letters.
 */
char rule_letter(unsigned neighbours, unsigned neighbourhood);

#endif
