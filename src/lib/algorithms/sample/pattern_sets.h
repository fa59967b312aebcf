/*
 * Sets of patterns. Each different set is stored once and known by its number, and the results of
 * operations on sets are remembered. The same few sets turn up all over a map, so a tile takes four
 * bytes however many patterns there are, and most operations take one look-up.
 */
#ifndef HEXCAVE_ALGORITHMS_SAMPLE_PATTERN_SETS_H
#define HEXCAVE_ALGORITHMS_SAMPLE_PATTERN_SETS_H

#include "algorithms/sample/interner.h"
#include "algorithms/sample/patterns.h"

enum { NO_SET = -1, COMMON_CACHE_BITS = 12 };

struct pattern_set {
    int neighbours[MOST_SIDES]; /* from pattern_sets_beside(), or NO_SET until it is asked */
    int weight;                 /* of all its patterns, if it has been weighed in this round */
    int round;
};

/* A set with only one pattern has that pattern's number. Every other set has a higher one. */
struct pattern_sets {
    const struct patterns *patterns;
    int empty, full;
    int of_kind[MAX_KINDS]; /* the patterns that have each kind in the middle */
    int round;              /* of the weights, from 1 */
    int64_t effort;         /* a measure of the work that has been done, the same on any machine */

    struct interner bits;
    LIST_OF(struct pattern_set) sets;
    struct nibble *nibbles; /* NULL if there are many patterns */
    struct remembered_common {
        int a, b, common;
    } cache[1 << COMMON_CACHE_BITS];
};

/* The result borrows the patterns. */
struct pattern_sets *pattern_sets_make(const struct patterns *patterns);
void pattern_sets_free(struct pattern_sets *sets);

/* Returns roughly the memory that the sets take, in bytes. */
size_t pattern_sets_size(const struct pattern_sets *sets);

/* Returns the number in `sets` of a set that belongs to `other`. */
int pattern_sets_import(struct pattern_sets *sets, const struct pattern_sets *other, int set);

int pattern_sets_union(struct pattern_sets *sets, int a, int b);
int pattern_sets_without(struct pattern_sets *sets, int set, int pattern);

/*
 * Picks a pattern from a set that is not empty, each in proportion to its entry in `weights`. Call
 * the second function whenever those have changed.
 */
int pattern_sets_pick(struct pattern_sets *sets, int set, const int *weights, struct rng *rng);
static inline void pattern_sets_reweigh(struct pattern_sets *sets)
{
    sets->round++;
}

/* These do the work of the two functions below when the result is not remembered. */
int pattern_sets_find_beside(struct pattern_sets *sets, int set, int side);
int pattern_sets_find_common(struct pattern_sets *sets, int a, int b);

/* Returns the patterns that can lie on that side of at least one pattern of the set. */
static inline int pattern_sets_beside(struct pattern_sets *sets, int set, int side)
{
    int known = sets->sets.items[set].neighbours[side];
    return known != NO_SET ? known : pattern_sets_find_beside(sets, set, side);
}

/* Returns the intersection of two sets. */
static inline int pattern_sets_common(struct pattern_sets *sets, int a, int b)
{
    uint32_t hash = (uint32_t)a * 0x9E3779B1U + (uint32_t)b * 0x85EBCA6BU;
    struct remembered_common *entry = &sets->cache[hash >> (32 - COMMON_CACHE_BITS)];
    if (entry->a != a || entry->b != b) /* A zeroed entry is true as it stands. */
        *entry = (struct remembered_common){a, b, pattern_sets_find_common(sets, a, b)};
    return entry->common;
}

#endif
