#include "algorithms/plan.h"

#include <stdlib.h>

void plan_free(struct plan *plan)
{
    free(plan->tiles.items);
    free(plan->step_ends.items);
    plane_free(&plan->undecided);
    graph_release(plan->graph);
    notes_free(&plan->notes);
    *plan = (struct plan){0};
}

/* Returns how many tiles are set up to a step, which in an edited file may be past the last. */
static size_t tiles_until(const struct plan *plan, int step)
{
    step = MIN(step, plan_length(plan));
    return step > 0 ? plan->step_ends.items[step - 1] : 0;
}

void plan_play(const struct plan *plan, struct state *state, int until)
{
    size_t end = tiles_until(plan, until);
    for (size_t i = tiles_until(plan, state->at.step); i < end; i++) {
        struct planned_tile planned = plan->tiles.items[i];
        struct tile tile = state->head = (struct tile){planned.col, planned.row};
        if (state->undecided.words) {
            if (!plane_get(&state->undecided, tile))
                continue;
            plane_put(&state->undecided, tile, false);
        }
        /* The rock has no other kinds, so wall and floor need only one bit to be set. */
        if (planned.kind <= TILE_FLOOR)
            plane_put(&state->floor, tile, planned.kind == TILE_FLOOR);
        else
            state_put_span(state, tile.row, tile.col, tile.col, planned.kind);
    }
    state->at.step = until;
}
