#include "grid/distance.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "grid/fan.h"

bool distance_can_step(const struct grid *grid, const struct plane *floor, struct tile tile,
                       enum direction direction)
{
    struct tile next = grid_step(grid, tile, direction);
    if (!grid_has_direction(grid, direction) || !plane_get(floor, next))
        return false;
    return grid->shape != SHAPE_SQUARE || (plane_get(floor, (struct tile){next.col, tile.row}) &&
                                           plane_get(floor, (struct tile){tile.col, next.row}));
}

/*
 * A breadth-first search, for grids where every move costs the same. To avoid branches, every
 * neighbour is written to the queue, but only new ones are counted. Returns the farthest tile.
 * `costs` may be NULL.
 */
static struct tile search_breadth_first(const struct grid *grid, const struct plane *floor,
                                        struct tile from, uint32_t *restrict costs)
{
    uint8_t *restrict unseen = plane_unpack(floor, grid);
    const struct fans fans = fans_make(grid);
    LIST_OF(int) waves[2] = {0};
    for (int half = 0; half < 2; half++)
        LIST_ADD(waves[0], fan_start(&fans, grid_slot(grid, from), half));
    unseen[grid_slot(grid, from)] = 0;

    uint32_t moves = 0;
    for (;; moves++) {
        const int *wave = waves[moves % 2].items, *end = wave + waves[moves % 2].count;
        waves[1 - moves % 2].count = 0;
        LIST_RESERVE(waves[1 - moves % 2], FAN_WAYS * waves[moves % 2].count);
        int *restrict next = waves[1 - moves % 2].items;
        size_t count = 0;
        for (; wave < end; wave++) {
            fan_prefetch(&fans, wave, end, unseen, 1);
            int arrival = *wave;
            if (costs)
                costs[fan_slot(arrival)] = moves * COST_SIDE;
#pragma GCC unroll 3
            for (int way = 0; way < FAN_WAYS; way++) {
                int step = fan_onward(&fans, arrival, way);
                next[count] = step;
                count += unseen[fan_slot(step)];
                unseen[fan_slot(step)] = 0;
            }
        }
        if (count == 0)
            break;
        waves[1 - moves % 2].count = count;
    }
    int farthest = INT32_MAX;
    for (size_t i = 0; i < waves[moves % 2].count; i++)
        farthest = MIN(farthest, fan_slot(waves[moves % 2].items[i]));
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

struct distances distances_measure(const struct grid *grid, const struct plane *floor,
                                   struct tile from)
{
    if (grid->shape == SHAPE_SQUARE)
        return spread_by_cost(grid, floor, from);
    uint32_t *costs = alloc_array(grid_slots(grid), sizeof *costs);
    memset(costs, 0xFF, grid_slots(grid) * sizeof *costs);
    return (struct distances){costs, search_breadth_first(grid, floor, from, costs)};
}

struct tile distances_farthest(const struct grid *grid, const struct plane *floor, struct tile from)
{
    if (grid->shape != SHAPE_SQUARE)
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
