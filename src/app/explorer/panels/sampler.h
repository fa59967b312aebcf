/* Makes one layer of a world in short slices of time, so that a panel can take keys meanwhile. */
#ifndef HEXCAVE_EXPLORER_PANELS_SAMPLER_H
#define HEXCAVE_EXPLORER_PANELS_SAMPLER_H

#include "world/world.h"

enum { SAMPLER_SLICE_MS = 10 };

/* A zeroed sampler is valid, and idle. */
struct sampler {
    struct world world;
    int layer;
    struct timeline *timeline; /* it remembers how far a slice got */
    int64_t deadline, overtime;
    int64_t done, total;
};

/* Takes over the world, and drops any that was under way. */
void sampler_begin(struct sampler *sampler, struct world world, int layer);

static inline bool sampler_is_busy(const struct sampler *sampler)
{
    return sampler->world.layers != NULL;
}

/*
 * Works until about `deadline`. Once the layer is made, returns true and hands the world over. If
 * the layer cannot be made, it returns false and the sampler is idle.
 */
bool sampler_work(struct sampler *sampler, int64_t deadline, struct world *world);

/* Returns how far the current algorithm has come, in percent. */
int sampler_percent(const struct sampler *sampler);

void sampler_free(struct sampler *sampler);

#endif
