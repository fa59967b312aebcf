/*
 * States that a timeline keeps so that it need not replay from the beginning. They stay within a
 * budget of memory, by being dense near the latest one and ever sparser away from it.
 */
#pragma once

#include "algorithms/state.h"

struct checkpoint {
    struct state state;
    uint64_t edits; /* a hash of the edits that went into it */
};

struct checkpoints {
    size_t budget;                    /* bytes */
    LIST_OF(struct checkpoint) saved; /* in the order of their moments */
};

/* Keeps a copy of the state, in place of any checkpoint at the same moment. */
void checkpoints_add(struct checkpoints *checkpoints, const struct state *state, uint64_t edits);

/* Returns the last checkpoint that is not after `moment`, or NULL. */
struct checkpoint *checkpoints_find(const struct checkpoints *checkpoints, struct moment moment);

void checkpoints_drop(struct checkpoints *checkpoints, struct checkpoint *checkpoint);
void checkpoints_clear(struct checkpoints *checkpoints);
