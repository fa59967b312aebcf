/*
 * Random streams: SplitMix64 (Steele, Lea and Flood, 2014). This file defines what a seed means,
 * so any change to it changes every map.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct rng {
    uint64_t state;
};

static inline uint64_t rng_next(struct rng *rng)
{
    uint64_t z = rng->state += 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return z ^ z >> 31;
}

/*
 * Returns a number from 0 to bound - 1. The bias, at most bound / 2^32, is far below anything that
 * a map can show.
 */
static inline int rng_below(struct rng *rng, int bound)
{
    return (int)((rng_next(rng) >> 32) * (uint64_t)bound >> 32);
}

/* Returns a number from `low` to `high`, both included. */
static inline int rng_between(struct rng *rng, int low, int high)
{
    return low + rng_below(rng, high - low + 1);
}

/*
 * Returns a stream that is independent of `parent` and of its branches with other labels. It also
 * serves as a hash function.
 */
static inline struct rng rng_branch(struct rng parent, uint64_t label)
{
    struct rng child = {rng_next(&parent) ^ label};
    return (struct rng){rng_next(&child)};
}

/* These work like rng_branch(), with two numbers or a text as the label. */
static inline struct rng rng_branch_pair(struct rng parent, int a, int b)
{
    return rng_branch(parent, (uint64_t)(uint32_t)a << 32 | (uint32_t)b);
}

struct rng rng_branch_text(struct rng parent, const char *label);

/* Returns a random number from the operating system, for a seed that nobody chose. */
uint64_t rng_entropy(void);
