/* The settings of the algorithm `rewrite`, and what its plan keeps for those who watch it. */
#ifndef HEXCAVE_ALGORITHMS_REWRITE_REWRITE_H
#define HEXCAVE_ALGORITHMS_REWRITE_REWRITE_H

#include "algorithms/algorithm.h"
#include "algorithms/rewrite/rules.h"

enum { REWRITE_RULES, REWRITE_LEGEND, REWRITE_ANY, REWRITE_ORIGIN };

extern const struct setting rewrite_settings[];

/* This is the `record` of the plan. */
struct rewrite_record {
    struct shared shared;
    struct rule_set set;
    struct plane writable;
    uint32_t fired[MOST_RULES]; /* how many matches of each rule were applied */

    /* For each tile of the plan, the symbol that it was given and the rule that gave it. */
    uint8_t *symbols, *rules;
};

#endif
