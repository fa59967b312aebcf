/* The list of algorithms. */
#pragma once

#include "algorithms/algorithm.h"

/* Tab goes through them in this order. Add a new one just before `none`. */
#define ALGORITHM_REGISTRY(X) \
    X(walk)                   \
    X(worms)                  \
    X(dla)                    \
    X(life)                   \
    X(wolfram)                \
    X(rooms)                  \
    X(maze)                   \
    X(sample)                 \
    X(flow)                   \
    X(rewrite)                \
    X(none)

/* `random` picks from this many at the top of the list. Changing it would change people's maps. */
enum { ALGORITHMS_FOR_RANDOM = 5 };

#define ALGORITHM_DECLARE(name) extern const struct algorithm name##_algorithm;
ALGORITHM_REGISTRY(ALGORITHM_DECLARE)

/* An algorithm's number is its index in the arrays below. `random` is a choice but no algorithm. */
#define ALGORITHM_NUMBER(name) ALGORITHM_##name,
enum { ALGORITHM_REGISTRY(ALGORITHM_NUMBER) ALGORITHM_COUNT, ALGORITHM_RANDOM = ALGORITHM_COUNT };

extern const struct algorithm *const algorithms[ALGORITHM_COUNT];
extern const char *const algorithm_names[]; /* ends with "random" and NULL */

/* Whether an entry of `algorithm` with that choice can run the algorithm. */
static inline bool algorithm_is_possible(int choice, int algorithm)
{
    return choice == ALGORITHM_RANDOM ? algorithm < ALGORITHMS_FOR_RANDOM : choice == algorithm;
}

/* Returns the number of the algorithm that a setting belongs to, or -1. */
int algorithm_of_setting(const struct setting *setting);
