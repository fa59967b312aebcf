#include "grid/distance.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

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
    LIST_OF(int) waves[2] = {0};
    LIST_ADD(waves[0], grid_slot(grid, from));
    unseen[waves[0].items[0]] = 0;

    uint32_t moves = 0;
    for (;; moves++) {
        const int *wave = waves[moves % 2].items, *end = wave + waves[moves % 2].count;
        waves[1 - moves % 2].count = 0;
        LIST_RESERVE(waves[1 - moves % 2], MOST_SIDES * waves[moves % 2].count);
        int *restrict next = waves[1 - moves % 2].items;
        size_t count = 0;
        for (; wave < end; wave++) {
            int slot = *wave;
            if (costs)
                costs[slot] = moves * COST_SIDE;
#pragma GCC unroll 6
            for (int side = 0; side < MOST_SIDES; side++) {
                int neighbour = slot + grid->offsets[slot & 1][side];
                next[count] = neighbour;
                count += unseen[neighbour];
                unseen[neighbour] = 0;
            }
        }
        if (count == 0)
            break;
        waves[1 - moves % 2].count = count;
    }
    int farthest = INT32_MAX;
    for (size_t i = 0; i < waves[moves % 2].count; i++)
        farthest = MIN(farthest, waves[moves % 2].items[i]);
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
