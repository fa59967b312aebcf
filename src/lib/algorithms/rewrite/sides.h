/* Reads the two sides of a rewrite rule, as a row or as drawings, into its tiles. */
#ifndef HEXCAVE_ALGORITHMS_REWRITE_SIDES_H
#define HEXCAVE_ALGORITHMS_REWRITE_SIDES_H

#include "algorithms/rewrite/alphabet.h"

enum { LONGEST_RULE_SIDE = 15 }; /* in tiles, across or down */

/* One tile of a rule. Its cell is on the lattice of grid/grid.h, from that of the first tile. */
struct rule_tile {
    struct point cell;
    const char *glyphs[2]; /* where it is written in the text of FROM, and of TO */
    struct symbol_set from;
    int to;       /* the symbol that it becomes, or NO_SYMBOL if it is left as it is */
    bool claimed; /* TO does not have `?` here, so `all` lets only one match write the tile */
};

typedef LIST_OF(struct rule_tile) rule_tile_list;

/* Fills an empty list from the texts of FROM and TO, which for "FROM -> TO" are the same node. */
bool rule_sides_read(rule_tile_list *tiles, const struct node *const texts[2],
                     const struct alphabet *alphabet, enum shape shape, struct error *error);

#endif
