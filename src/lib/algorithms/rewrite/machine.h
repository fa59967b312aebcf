/* Runs the steps of a set of rewrite rules on a board, to their end. */
#ifndef HEXCAVE_ALGORITHMS_REWRITE_MACHINE_H
#define HEXCAVE_ALGORITHMS_REWRITE_MACHINE_H

#include "algorithms/algorithm.h"
#include "algorithms/rewrite/board.h"

/*
 * Ends a step of the plan after each turn that changes the board, by the length of the board's log.
 * It fails if the rules do not end within the limits, or if the work is cancelled.
 */
bool machine_run(const struct run *run, const struct rule_set *set, struct board *board,
                 struct plan *plan, struct error *error);

#endif
