/*
 * Reads and writes the rules of Life-like automata, for settings and pattern files alike:
 *
 *   B3/S23, B2/S34H, B2/S013V   by the number of live neighbours, of eight, six or four
 *   B2-a/S12, B2o/S2m34H        by their arrangement, up to turning and mirroring
 *   MAPARYXfhZo...              by a table of every neighbourhood, in base64
 *   B2/S345/C4, 345/2/4         Generations: any of those, with a number of states
 */
#pragma once

#include "base/text.h"
#include "grid/automaton.h"

enum { RULE_MOST_STATES = 256 };

/* Rules that differ only in their spelling have equal fields. */
struct rule {
    unsigned birth, survival; /* Bit n is set if it happens with n live neighbours. */
    int dying_states;         /* A tile passes through so many between alive and dead. */
    bool hexagonal;           /* The rule is for hexes only. */
    bool given;               /* If false there is no rule, and life uses its limits. */

    /* If the rule depends on more than a count, `outcomes` stands in for birth and survival. */
    bool tabulated;
    struct outcomes outcomes;
};

/*
 * Takes any letter case and either half first. The slash may be left out ("B3S23"), or else one
 * letter ("B3/23") or both ("23/3", where survival comes first).
 */
bool rule_parse(const char *text, struct rule *rule);

/* Returns the usual spelling, as in "B3/S23". Letters are preferred to a MAP. */
struct phrase rule_format(const struct rule *rule);

/* Returns a spelling that Golly runs, which lacks "/C" and the letters for hexes. */
struct phrase rule_format_for_golly(const struct rule *rule);

/*
 * Says what a rule does to a tile that is alive or dead, as in "4 of 6 alive: born next (B456)".
 * The rule has `hexagonal` set if it runs on hexes. The caller frees the text.
 */
char *rule_explain(const struct rule *rule, unsigned neighbourhood);

/*
 * Letters tell apart the arrangements of so many live neighbours, up to turning and mirroring: Alan
 * Hensel's for NEIGHBOURS_EIGHT, and o, m and p for NEIGHBOURS_SIX. This returns the letter of a
 * neighbourhood, or 0 if it needs none.
 */
char rule_letter(unsigned neighbours, unsigned neighbourhood);

/* Returns the neighbourhood in which just the neighbours that the rule counts are alive. */
unsigned rule_neighbours(const struct rule *rule);
