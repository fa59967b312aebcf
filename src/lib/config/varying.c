#include "config/varying.h"

#include <stdlib.h>

/* Returns the number that is `step` of `steps` on the way, rounded to the nearest. */
static int on_the_way(int from, int to, int step, int steps)
{
    int64_t sum = (int64_t)abs(from) * (steps - step) + (int64_t)abs(to) * step;
    return steps ? (int)((sum + steps / 2) / steps) : abs(from);
}

/* A share or a decimal is drawn in a hundred to a thousand steps, so that it is short to read. */
static int draw(struct interval range, bool whole, struct rng rng)
{
    int step = 1, width = range.high - range.low;
    while (!whole && width / step >= 1000)
        step *= 10;
    return range.low + step * rng_between(&rng, 0, width / step);
}

union value varying_on_layer(const struct setting *setting, struct varying varying, int layer,
                             uint64_t layers, struct rng rng)
{
    layers &= varying.layers ? varying.layers : EVERY_LAYER;
    int first = layers ? __builtin_ctzll(layers) : 0;
    int steps = layers ? MAX_LAYERS - 1 - __builtin_clzll(layers) - first : 0;
    int step = CLAMP(layer - first, 0, steps);
    struct interval range = {on_the_way(varying.from.low, varying.to.low, step, steps),
                             on_the_way(varying.from.high, varying.to.high, step, steps)};
    if (setting->type == VALUE_RANGE)
        return (union value){.range = range};
    bool negative = varying.from.high < 0 || varying.to.high < 0; /* a share in place of a count */
    int number = draw(range, setting->type == VALUE_COUNT && !negative, rng);
    return (union value){.number = negative ? -number : number};
}
