/* Saved states within a budget: dense near the latest, and ever sparser away from it. */
#ifndef HEXCAVE_WORLD_CHECKPOINTS_H
#define HEXCAVE_WORLD_CHECKPOINTS_H

#include "algorithms/state.h"
#include "base/alloc.h"

struct checkpoint {
    struct state state;
    uint64_t strokes; /* a digest of those that went into it */
};

struct checkpoints {
    size_t budget;                    /* bytes */
    LIST_OF(struct checkpoint) saved; /* in the order of their moments */
};

/* Keeps a copy, in place of any at the same moment. */
void checkpoints_add(struct checkpoints *checkpoints, const struct state *state, uint64_t strokes);

/* The last that is not after `moment`, or NULL. */
struct checkpoint *checkpoints_find(const struct checkpoints *checkpoints, struct moment moment);

void checkpoints_drop(struct checkpoints *checkpoints, struct checkpoint *checkpoint);
void checkpoints_clear(struct checkpoints *checkpoints);

#endif
