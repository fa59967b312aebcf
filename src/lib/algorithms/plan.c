#include "algorithms/plan.h"

void plan_free(struct plan *plan)
{
    free(plan->tiles.items);
    free(plan->step_ends.items);
    plane_free(&plan->undecided);
    shared_release(plan->graph);
    notes_free(&plan->notes);
    free(plan->things.items);
    shared_release(plan->record);
    *plan = (struct plan){0};
}

/* Returns how many tiles are set up to a step, which in an edited file may be past the last. */
static size_t tiles_until(const struct plan *plan, int step)
{
    step = MIN(step, plan_length(plan));
    return step > 0 ? plan->step_ends.items[step - 1] : plan->opening;
}

static void set_tiles(const struct plan *plan, struct state *state, size_t first, size_t end)
{
    /* Until there is any other kind, wall and floor need only one bit to be set. */
    bool plain = kind_planes_next(&state->kinds, TILE_FLOOR) == NO_KIND;
    struct plane floor = state->floor, undecided = state->undecided;
    const struct planned_tile *tiles = plan->tiles.items;
    for (size_t i = first; i < end; i++) {
        struct tile tile = {tiles[i].col, tiles[i].row};
        enum tile_kind kind = tiles[i].kind;
        if (undecided.words) {
            if (!plane_get(&undecided, tile))
                continue;
            plane_put(&undecided, tile, false);
        }
        plain = plain && kind <= TILE_FLOOR;
        if (plain || (kind <= TILE_FLOOR && !kind_planes_get(&state->kinds, tile)))
            plane_put(&floor, tile, kind == TILE_FLOOR);
        else
            state_put_span(state, tile.row, tile.col, tile.col, kind);
    }
    if (first < end)
        state->head = (struct tile){tiles[end - 1].col, tiles[end - 1].row};
}

static bool is_replaced(const void *things, const struct thing *thing)
{
    return things_at(things, thing->at) != NULL;
}

static void put_things(const struct plan *plan, struct state *state)
{
    if (!plan->things.count)
        return;
    things_remove(&state->things, is_replaced, &plan->things);
    things_add_all(&state->things, plan->things.items, plan->things.count);
}

void plan_begin(const struct plan *plan, struct state *state)
{
    set_tiles(plan, state, 0, plan->opening);
    if (plan_length(plan) == 0)
        put_things(plan, state);
}

void plan_play(const struct plan *plan, struct state *state, int until)
{
    set_tiles(plan, state, tiles_until(plan, state->at.step), tiles_until(plan, until));
    if (until >= plan_length(plan))
        put_things(plan, state);
    state->at.step = until;
}
