/* Makes one layer of a world a slice of time at a go, so that a panel can take keys meanwhile. */
#ifndef HEXCAVE_EXPLORER_PANELS_SAMPLER_H
#define HEXCAVE_EXPLORER_PANELS_SAMPLER_H

#include "world/world.h"

enum { SAMPLER_SLICE_MS = 10 };

/* All zeros is idle. */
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

/* Works until about `deadline`. Once the layer is made, without scenery, hands the world over. */
bool sampler_work(struct sampler *sampler, int64_t deadline, struct world *world);

/* Of the algorithm at work. */
int sampler_percent(const struct sampler *sampler);

void sampler_free(struct sampler *sampler);

#endif
