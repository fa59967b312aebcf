#include "grid/flood.h"

#include <stdlib.h>

#include "base/alloc.h"

struct flood flood_make(const struct grid *grid, const struct plane *open)
{
    size_t slots = grid_slots(grid);
    struct flood flood = {grid, alloc_array(slots, sizeof *flood.steps),
                          .reached = alloc_array(slots, sizeof *flood.reached)};
    uint8_t *bytes = plane_unpack(open, grid);
    for (size_t slot = 0; slot < slots; slot++)
        flood.steps[slot] = FLOOD_CLOSED + bytes[slot];
    free(bytes);
    return flood;
}

void flood_free(struct flood *flood)
{
    free(flood->steps);
    free(flood->reached);
    *flood = (struct flood){0};
}

void flood_add(struct flood *flood, struct tile source)
{
    int slot = grid_slot(flood->grid, source);
    if (flood->steps[slot] == FLOOD_UNSEEN) {
        flood->steps[slot] = 0;
        flood->reached[flood->count++] = slot;
    }
}

/* No branch depends on the map: every neighbour is queued, but only a new one is counted. */
static inline void spread(struct flood *flood, int most, int goal, int sides)
{
    int32_t *restrict steps = flood->steps;
    int *restrict reached = flood->reached;
    int count = flood->count, at = flood->spread;
    for (; at < count && steps[reached[at]] < most && steps[goal] < 0; at++) {
        int slot = reached[at], beyond = steps[slot] + 1 - FLOOD_UNSEEN;
        const int *offsets = flood->grid->offsets[slot & 1];
#pragma GCC unroll 6
        for (int side = 0; side < sides; side++) {
            int next = slot + offsets[side], fresh = steps[next] == FLOOD_UNSEEN;
            steps[next] += beyond & -fresh;
            reached[count] = next;
            count += fresh;
        }
    }
    flood->count = count;
    flood->spread = at;
}

void flood_spread(struct flood *flood, int most, int goal)
{
    if (flood->grid->facts->side_count == MOST_SIDES) /* as constants, the sides are unrolled */
        spread(flood, most, goal, MOST_SIDES);
    else
        spread(flood, most, goal, FEWEST_SIDES);
}

void flood_reset(struct flood *flood, int mark)
{
    for (int i = 0; i < flood->count; i++)
        flood->steps[flood->reached[i]] = mark;
    flood->count = flood->spread = 0;
}
