#include "world/walks.h"

int *walks_measure(const struct layer *layer)
{
    size_t slots = grid_slots(&layer->grid);
    int *walks = alloc_array(slots, sizeof *walks);
    struct distances distances = {0};
    if (tile_exists(layer->map.start))
        distances = distances_measure(&layer->grid, &layer->map.walkable, layer->map.start);
    for (size_t slot = 0; slot < slots; slot++) {
        uint32_t cost = distances.costs ? distances.costs[slot] : UNREACHED;
        walks[slot] = cost == UNREACHED ? -1 : (int)((cost + COST_SIDE / 2) / COST_SIDE);
    }
    distances_free(&distances);
    return walks;
}
