#include "algorithms/state.h"

enum { FIRST_NAMED = KIND_BITS, FIRST_AGE = STATE_PLANES - AGE_PLANES };

struct plane *state_plane(const struct state *state, int index)
{
    const struct plane *named[] = {&state->floor, &state->live, &state->unmasked,
                                   &state->undecided};
    _Static_assert(FIRST_NAMED + COUNT_OF(named) == FIRST_AGE, "every plane has a number");
    if (index >= FIRST_AGE)
        return (struct plane *)&state->ages[index - FIRST_AGE];
    return (struct plane *)(index < FIRST_NAMED ? &state->kinds.bits[index]
                                                : named[index - FIRST_NAMED]);
}

struct state state_make(const struct catalogue *catalogue, struct plane floor)
{
    return (struct state){.head = NO_TILE, .catalogue = shared_keep(catalogue), .floor = floor};
}

static bool is_open(const struct state *state, enum tile_kind kind)
{
    return state->catalogue->kinds[kind].like != TILE_WALL;
}

struct tile_map state_to_map(const struct state *state, const struct catalogue *catalogue)
{
    struct tile_map map = tile_map_make(catalogue, plane_clone(&state->floor));
    KIND_PLANES_EACH(&state->kinds, kind) {
        SCOPED(plane_free) struct plane tiles = plane_make_like(&state->floor);
        kind_planes_mark(&state->kinds, kind, &tiles, true);
        (is_open(state, kind) ? plane_keep : plane_remove)(&tiles, &state->floor);
        tile_map_paint(&map, &tiles, kind);
    }
    LIST_EACH(state->things, thing)
        if (plane_get(&map.walkable, thing->at))
            LIST_ADD(map.things, *thing);
    return map;
}

struct state state_clone(const struct state *state)
{
    struct state clone = *state;
    shared_keep(state->catalogue);
    for (int i = 0; i < STATE_PLANES; i++)
        *state_plane(&clone, i) = plane_clone(state_plane(state, i));
    LIST_UNSHARE(clone.things);
    shared_keep(state->graph);
    clone.notes = notes_clone(&state->notes);
    return clone;
}

void state_free(struct state *state)
{
    shared_release(state->catalogue);
    for (int i = 0; i < STATE_PLANES; i++)
        plane_free(state_plane(state, i));
    free(state->things.items);
    shared_release(state->graph);
    notes_free(&state->notes);
    *state = (struct state){0};
}

size_t state_size(const struct state *state)
{
    size_t words = 0;
    for (int i = 0; i < STATE_PLANES; i++)
        words += plane_words(state_plane(state, i));
    return words * sizeof(uint64_t) + state->things.count * sizeof(struct thing);
}

enum tile_kind state_get(const struct state *state, struct tile tile)
{
    enum tile_kind kind = kind_planes_get(&state->kinds, tile);
    bool open = plane_get(&state->floor, tile);
    return kind != TILE_WALL && is_open(state, kind) == open ? kind : open ? TILE_FLOOR : TILE_WALL;
}

void state_put_span(struct state *state, int row, int first, int last, enum tile_kind kind)
{
    kind_planes_reserve(&state->kinds, kind, &state->floor);
    kind_planes_put_span(&state->kinds, row, first, last, kind);
    for (int i = FIRST_NAMED; i < STATE_PLANES; i++) {
        struct plane *plane = state_plane(state, i);
        bool follows_floor = i < FIRST_AGE && plane != &state->undecided;
        if (plane->words)
            plane_put_span(plane, row, first, last, follows_floor && is_open(state, kind));
    }
}

void state_fill(struct state *state, const struct plane *tiles)
{
    for (int i = 0; i < STATE_PLANES; i++)
        if (state_plane(state, i)->words)
            plane_remove(state_plane(state, i), tiles);
}

bool state_same_tiles(const struct state *a, const struct state *b)
{
    for (int i = 0; i < STATE_PLANES; i++) {
        const struct plane *first = state_plane(a, i), *second = state_plane(b, i);
        if (first->words && second->words ? !plane_same(first, second)
                                          : first->words != second->words)
            return false;
    }
    return true;
}
