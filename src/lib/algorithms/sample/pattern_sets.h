/*
 * Sets of patterns. Each different set is stored once and known by its number, and the results of
 * operations on sets are remembered. The same few sets turn up all over a map, so a tile takes four
 * bytes however many patterns there are, and most operations take one look-up.
 */
#pragma once

#include "algorithms/sample/sample.h"

enum { NO_SET = -1, COMMON_CACHE_BITS = 12, FEW_WORDS = 4 };
enum { WORD_BITS = 64, WORD_NIBBLES = 16, MOST_WORDS = MAX_PATTERNS / WORD_BITS };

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
    int lasting;            /* the sets so far are below this number, and are never dropped */
    int round;              /* counts the changes of the weights */
    int64_t effort;         /* a measure of the work that has been done, the same on any machine */

    /* For sets of few words: by side, place and value, what may lie beside four of their bits. */
    uint64_t (*by_nibble)[FEW_WORDS * WORD_NIBBLES][16][FEW_WORDS];

    struct interner bits;
    LIST_OF(struct pattern_set) sets;
    struct remembered_common {
        int a, b, common;
    } cache[1 << COMMON_CACHE_BITS];
};

/* The result borrows the patterns. */
struct pattern_sets *pattern_sets_make(const struct patterns *patterns);
void pattern_sets_free(struct pattern_sets *sets);

/*
 * If the sets take more than `*most` bytes, drops those that none of `count` numbers refers to, and
 * renumbers the rest. It raises the limit if they still take half of it.
 */
void pattern_sets_trim(struct pattern_sets *sets, int *used, size_t count, size_t *most);
/* These return the union of two sets, and a set less one of its patterns. */
int pattern_sets_union(struct pattern_sets *sets, int a, int b);
int pattern_sets_without(struct pattern_sets *sets, int set, int pattern);

/* Picks a pattern from a set that is not empty, in proportion to the `weights` of this round. */
int pattern_sets_pick(struct pattern_sets *sets, int set, const int *weights, struct rng *rng);

/* Does the work of pattern_sets_beside() when the result is not remembered. */
int pattern_sets_find_beside(struct pattern_sets *sets, int set, int side);

/* Does the same for pattern_sets_common(). */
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
