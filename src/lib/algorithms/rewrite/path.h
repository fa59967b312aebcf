/* The step `path` of rewrite rules: a shortest way between two kinds of symbol. */
#ifndef HEXCAVE_ALGORITHMS_REWRITE_PATH_H
#define HEXCAVE_ALGORITHMS_REWRITE_PATH_H

#include "algorithms/rewrite/matcher.h"

/* Scratch space, which is left clean so that a search costs only as much as it covers. */
struct path_search {
    uint8_t *marks; /* by cell: 0, or 1 + the distance modulo 3 */
    LIST_OF(int) reached;
    uint64_t work;
};

void path_search_free(struct path_search *search);

/*
 * Draws a shortest way from any match of `from`, which is up to date, to any other tile of the
 * step's `to`. The way has at least one tile between its ends. Returns false if there is none.
 */
bool path_draw(struct path_search *search, struct board *board, const struct rewrite_step *step,
               const struct matcher *from, struct rng *rng);

#endif
