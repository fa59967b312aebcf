#include "world/walks.h"

#include <string.h>

int *walks_measure(const struct layer *layer)
{
    size_t slots = grid_slots(&layer->grid);
    if (!tile_exists(layer->map.start))
        return memset(alloc_array(slots, sizeof(int)), -1, slots * sizeof(int));

    /* The costs turn into tiles where they are. An unreached one has all bits set, as -1 has. */
    uint32_t *costs = distances_measure(&layer->grid, &layer->map.walkable, layer->map.start).costs;
    for (size_t slot = 0; slot < slots; slot++)
        costs[slot] =
            (costs[slot] + COST_SIDE / 2) / COST_SIDE | -(uint32_t)(costs[slot] == UNREACHED);
    return (int *)costs;
}
