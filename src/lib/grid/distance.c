#include "grid/route.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "grid/flood.h"

bool distance_can_step(const struct grid *grid, const struct plane *floor, struct tile tile,
                       enum direction direction)
{
    struct tile next = grid_step(grid, tile, direction);
    if (!grid_has_direction(grid, direction) || !plane_get(floor, next))
        return false;
    return grid->shape != SHAPE_SQUARE || (plane_get(floor, (struct tile){next.col, tile.row}) &&
                                           plane_get(floor, (struct tile){tile.col, next.row}));
}

typedef LIST_OF(int) step_list;

/*
 * A breadth-first search, for maps where every move costs the same. Returns the farthest tile.
 * `costs` may be NULL.
 */
static struct tile search_breadth_first(const struct grid *grid, const struct plane *floor,
                                        struct tile from, uint32_t *costs)
{
    uint8_t *unseen = plane_unpack(floor, grid);
    const struct fans fans = fans_make(grid);
    step_list waves[2] = {0}, *wave = &waves[0];
    for (int half = 0; half < 2; half++)
        LIST_ADD(*wave, fan_start(&fans, grid_slot(grid, from), half));
    unseen[grid_slot(grid, from)] = 0;

    for (uint32_t moves = 0;; moves++) {
        for (size_t i = 0; costs && i < wave->count; i++)
            costs[fan_slot(wave->items[i])] = moves * COST_SIDE;
        step_list *next = &waves[1 - moves % 2];
        next->count = 0;
        LIST_RESERVE(*next, FAN_WAYS * wave->count);
        next->count = fans_spread(&fans, wave->items, wave->count, unseen, next->items);
        if (next->count == 0)
            break;
        wave = next;
    }
    int farthest = INT32_MAX;
    for (size_t i = 0; i < wave->count; i++)
        farthest = MIN(farthest, fan_slot(wave->items[i]));
    free(waves[0].items);
    free(waves[1].items);
    free(unseen);
    return grid_slot_tile(grid, farthest);
}

static struct distances spread_by_cost(const struct grid *grid, const struct plane *floor,
                                       struct tile from)
{
    int32_t *costs = search_costs(grid, floor, from, NO_TILE), most = -1;
    int farthest = 0;
    for (int slot = 0, slots = (int)grid_slots(grid); slot < slots; slot++) {
        int32_t cost = costs[slot] = costs[slot] == SEARCH_UNSEEN ? SEARCH_WALL : costs[slot];
        if (cost > most) {
            most = cost;
            farthest = slot;
        }
    }
    return (struct distances){(uint32_t *)costs, grid_slot_tile(grid, farthest)};
}

/* Whether some move passes a corner. That takes four squares of floor, which no maze has. */
static bool has_corner_moves(const struct grid *grid, const struct plane *floor)
{
    if (grid->shape != SHAPE_SQUARE)
        return false;
    const uint64_t *upper = plane_row(floor, 0), *lower = plane_row(floor, 1);
    uint64_t before = 0;
    for (size_t i = 0, words = plane_words(floor) - (size_t)floor->stride; i < words; i++) {
        uint64_t pairs = upper[i] & lower[i];
        if (pairs & (pairs << 1 | before >> 63))
            return true;
        before = pairs;
    }
    return false;
}

struct distances distances_measure(const struct grid *grid, const struct plane *floor,
                                   struct tile from)
{
    if (has_corner_moves(grid, floor))
        return spread_by_cost(grid, floor, from);
    uint32_t *costs = alloc_array(grid_slots(grid), sizeof *costs);
    memset(costs, 0xFF, grid_slots(grid) * sizeof *costs);
    return (struct distances){costs, search_breadth_first(grid, floor, from, costs)};
}

struct tile distances_farthest(const struct grid *grid, const struct plane *floor, struct tile from)
{
    if (!has_corner_moves(grid, floor))
        return search_breadth_first(grid, floor, from, NULL);
    struct distances distances = spread_by_cost(grid, floor, from);
    free(distances.costs);
    return distances.farthest;
}

void distances_free(struct distances *distances)
{
    free(distances->costs);
    *distances = (struct distances){0};
}
