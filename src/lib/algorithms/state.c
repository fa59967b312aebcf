#include "algorithms/state.h"

struct state state_clone(const struct state *state)
{
    struct state clone = *state;
    clone.floor = plane_clone(&state->floor);
    clone.live = plane_clone(&state->live);
    clone.unmasked = plane_clone(&state->unmasked);
    return clone;
}

void state_free(struct state *state)
{
    plane_free(&state->floor);
    plane_free(&state->live);
    plane_free(&state->unmasked);
    *state = (struct state){0};
}

static bool same_or_both_empty(const struct plane *a, const struct plane *b)
{
    return a->words && b->words ? plane_same(a, b) : a->words == b->words;
}

bool state_same_tiles(const struct state *a, const struct state *b)
{
    return same_or_both_empty(&a->live, &b->live) &&
           same_or_both_empty(&a->unmasked, &b->unmasked) && plane_same(&a->floor, &b->floor);
}
