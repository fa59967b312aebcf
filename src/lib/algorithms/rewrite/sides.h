/* Reads the two sides of a rewrite rule, as a row or as drawings, into its tiles. */
#ifndef HEXCAVE_ALGORITHMS_REWRITE_SIDES_H
#define HEXCAVE_ALGORITHMS_REWRITE_SIDES_H

#include "algorithms/rewrite/rules.h"

/* Fills rule->tiles from rule->sides, which are text. */
bool rule_sides_read(struct rewrite_rule *rule, const struct alphabet *alphabet, enum shape shape,
                     struct error *error);

#endif
