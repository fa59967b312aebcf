#include "grid/route.h"

#include <stdlib.h>

#include "base/alloc.h"

struct route route_find(const struct grid *grid, const struct plane *floor, struct tile from,
                        struct tile to)
{
    if (!tile_exists(from) || !tile_exists(to) || !plane_get(floor, from) || !plane_get(floor, to))
        return (struct route){0};

    int32_t *costs = search_costs(grid, floor, to, from);
    struct route route = {0};
    if (costs[grid_slot(grid, from)] != SEARCH_UNSEEN)
        route = route_descend(grid, floor, &(struct distances){.costs = (uint32_t *)costs}, from);
    free(costs);
    return route;
}

static struct tile step_down(const struct grid *grid, const struct plane *floor,
                             const uint32_t *costs, struct tile tile)
{
    int slot = grid_slot(grid, tile), i = 0;
    while (costs[slot + grid->offsets[slot & 1][i]] != costs[slot] - distance_step_cost(grid, i) ||
           !distance_can_step(grid, floor, tile, grid->facts->neighbours[i]))
        i++;
    return grid_step(grid, tile, grid->facts->neighbours[i]);
}

struct route route_descend(const struct grid *grid, const struct plane *floor,
                           const struct distances *distances, struct tile from)
{
    uint32_t cost = distances->costs[grid_slot(grid, from)];
    if (cost == UNREACHED)
        return (struct route){0};

    struct route route = {alloc_array(cost / COST_SIDE + 1, sizeof *route.tiles), 1};
    route.tiles[0] = from;
    while (distances->costs[grid_slot(grid, from)] > 0) {
        from = step_down(grid, floor, distances->costs, from);
        route.tiles[route.count++] = from;
    }
    return route;
}

void route_free(struct route *route)
{
    free(route->tiles);
    *route = (struct route){0};
}
