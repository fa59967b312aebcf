/*
 * Wave function collapse: gives each tile a pattern, so that all neighbours agree. Each tile holds
 * the set of patterns that it could still have. In reading order, a tile picks one at random, and
 * whatever that rules out is removed from the tiles around it.
 */
#ifndef HEXCAVE_ALGORITHMS_SAMPLE_WAVE_H
#define HEXCAVE_ALGORITHMS_SAMPLE_WAVE_H

#include "algorithms/sample/patterns.h"
#include "base/progress.h"

/* A tile is given a kind that it should have if the patterns allow, or else one of these. */
enum { WAVE_ANY_KIND = MAX_KINDS, WAVE_LEFT_OUT };

enum wave_result { WAVE_SOLVED, WAVE_STUCK, WAVE_EXHAUSTED, WAVE_CANCELLED };

struct wave_job {
    const struct grid *grid;
    const struct patterns *patterns;
    struct rng rng;
    bool free_ring; /* otherwise the ring is wall, unless that plainly rules some pattern out */
    const struct progress *progress;

    /* On entry a wish for each interior tile, by slot; once solved, the kind of each that is in. */
    uint8_t *kinds;

    /* The wave fills in the rest. */
    int *uses;       /* by pattern: how many interior tiles have it; the caller zeroes them */
    int choices;     /* the tiles at which it had more than one pattern to pick from */
    int64_t effort;  /* a measure of the work, which is the same on any machine */
    int64_t *wasted; /* the effort of repairs, which adds up over the jobs of one map */
};

/* Only a cancellation is reported to `error`. */
enum wave_result wave_solve(struct wave_job *job, struct error *error);

#endif
