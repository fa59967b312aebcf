#include "algorithms/state.h"

struct state state_clone(const struct state *state)
{
    struct state clone = *state;
    clone.floor = plane_clone(&state->floor);
    clone.live = plane_clone(&state->live);
    return clone;
}

void state_free(struct state *state)
{
    plane_free(&state->floor);
    plane_free(&state->live);
    *state = (struct state){0};
}
