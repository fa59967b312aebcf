#include "world/checkpoints.h"

enum { MOST_KEPT = 128, STAGE_BITS = 26 };

/* Puts all moments on one scale, on which stages are far apart. */
static int64_t time_of(const struct checkpoint *checkpoint)
{
    return ((int64_t)checkpoint->state.at.stage << STAGE_BITS) + checkpoint->state.at.step;
}

/* Returns the checkpoint whose loss would leave the smallest gap for its distance from `newest`. */
static struct checkpoint *least_missed(const struct checkpoints *checkpoints, size_t newest)
{
    struct checkpoint *items = checkpoints->saved.items, *choice = &items[newest];
    size_t last = checkpoints->saved.count - 1;
    int64_t least = INT64_MAX;
    for (size_t i = 0; i <= last; i++) {
        int64_t gap = time_of(&items[MIN(i + 1, last)]) - (i ? time_of(&items[i - 1]) : 0);
        int64_t distance = llabs(time_of(&items[i]) - time_of(&items[newest]));
        if (distance > 0 && (gap << 16) / distance < least) {
            least = (gap << 16) / distance;
            choice = &items[i];
        }
    }
    return choice;
}

void checkpoints_add(struct checkpoints *checkpoints, const struct state *state, uint64_t edits)
{
    /* Other states may have a second plane where this one has none. */
    size_t room = checkpoints->budget /
                  MAX(state_size(state), 2 * plane_words(&state->floor) * sizeof(uint64_t));
    if (room == 0)
        return;
    struct checkpoint *same = checkpoints_find(checkpoints, state->at);
    if (same && moment_same(same->state.at, state->at))
        checkpoints_drop(checkpoints, same);

    struct checkpoint added = {state_clone(state), edits};
    LIST_ADD(checkpoints->saved, added);
    struct checkpoint *items = checkpoints->saved.items;
    size_t index = checkpoints->saved.count - 1;
    for (; index > 0 && moment_before(state->at, items[index - 1].state.at); index--)
        items[index] = items[index - 1];
    items[index] = added;

    if (checkpoints->saved.count > MIN(room, MOST_KEPT))
        checkpoints_drop(checkpoints, least_missed(checkpoints, index));
}

struct checkpoint *checkpoints_find(const struct checkpoints *checkpoints, struct moment moment)
{
    for (size_t i = checkpoints->saved.count; i > 0; i--)
        if (!moment_before(moment, checkpoints->saved.items[i - 1].state.at))
            return &checkpoints->saved.items[i - 1];
    return NULL;
}

void checkpoints_drop(struct checkpoints *checkpoints, struct checkpoint *checkpoint)
{
    state_free(&checkpoint->state);
    const struct checkpoint *last = checkpoints->saved.items + --checkpoints->saved.count;
    memmove(checkpoint, checkpoint + 1, (size_t)(last - checkpoint) * sizeof *checkpoint);
}

void checkpoints_clear(struct checkpoints *checkpoints)
{
    LIST_EACH(checkpoints->saved, checkpoint)
        state_free(&checkpoint->state);
    free(checkpoints->saved.items);
    *checkpoints = (struct checkpoints){.budget = checkpoints->budget};
}
