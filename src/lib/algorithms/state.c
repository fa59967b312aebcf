#include "algorithms/state.h"

enum { FIRST_KIND = TILE_FLOOR + 1, FIRST_AGE = STATE_PLANES - AGE_PLANES };

struct plane *state_plane(const struct state *state, int index)
{
    const struct plane *named[] = {&state->floor, &state->live, &state->unmasked,
                                   &state->undecided};
    _Static_assert(COUNT_OF(named) + TILE_KINDS == FIRST_AGE, "every plane has a number");
    if (index >= FIRST_AGE)
        return (struct plane *)&state->ages[index - FIRST_AGE];
    return (struct plane *)(index < TILE_KINDS ? &state->kinds[index] : named[index - TILE_KINDS]);
}

struct state state_from_map(const struct tile_map *map)
{
    struct state state = {.floor = tile_map_open_tiles(map)};
    for (int kind = FIRST_KIND; kind < TILE_KINDS; kind++)
        state.kinds[kind] = plane_clone(&map->kinds[kind]);
    return state;
}

struct tile_map state_to_map(const struct state *state)
{
    struct tile_map map = tile_map_make(plane_clone(&state->floor));
    for (int kind = FIRST_KIND; kind < TILE_KINDS; kind++) {
        if (!state->kinds[kind].words)
            continue;
        struct plane tiles = plane_clone(&state->kinds[kind]);
        plane_keep(&tiles, &state->floor);
        tile_map_paint(&map, &tiles, (enum tile_kind)kind);
        plane_free(&tiles);
    }
    return map;
}

struct state state_clone(const struct state *state)
{
    struct state clone = *state;
    for (int i = 0; i < STATE_PLANES; i++)
        *state_plane(&clone, i) = plane_clone(state_plane(state, i));
    return clone;
}

void state_free(struct state *state)
{
    for (int i = 0; i < STATE_PLANES; i++)
        plane_free(state_plane(state, i));
    *state = (struct state){0};
}

size_t state_size(const struct state *state)
{
    size_t words = 0;
    for (int i = 0; i < STATE_PLANES; i++)
        words += plane_words(state_plane(state, i));
    return words * sizeof(uint64_t);
}

enum tile_kind state_get(const struct state *state, struct tile tile)
{
    if (!plane_get(&state->floor, tile))
        return TILE_WALL;
    for (int kind = FIRST_KIND; kind < TILE_KINDS; kind++)
        if (state->kinds[kind].words && plane_get(&state->kinds[kind], tile))
            return (enum tile_kind)kind;
    return TILE_FLOOR;
}

void state_put_span(struct state *state, int row, int first, int last, enum tile_kind kind)
{
    if (kind > TILE_FLOOR && !state->kinds[kind].words)
        state->kinds[kind] = plane_make_like(&state->floor);
    for (int i = 0; i < STATE_PLANES; i++) {
        struct plane *plane = state_plane(state, i);
        bool follows_floor = i < FIRST_AGE && plane != &state->undecided;
        bool value = i < TILE_KINDS ? i == (int)kind : kind != TILE_WALL && follows_floor;
        if (plane->words)
            plane_put_span(plane, row, first, last, value);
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
