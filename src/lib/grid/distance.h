/* Measures the walking distance from one tile to every other. */
#ifndef HEXCAVE_GRID_DISTANCE_H
#define HEXCAVE_GRID_DISTANCE_H

#include <stdint.h>

#include "grid/grid.h"
#include "grid/search.h"

#define UNREACHED UINT32_MAX

/* Whether one may move that way from `tile`: onto floor, and past a corner only between floors. */
bool distance_can_step(const struct grid *grid, const struct plane *floor, struct tile tile,
                       enum direction direction);

/* Returns the cost of a move to facts->neighbours[i]. */
static inline uint32_t distance_step_cost(const struct grid *grid, int i)
{
    return i < grid->facts->side_count ? COST_SIDE : COST_CORNER;
}

struct distances {
    uint32_t *costs; /* by slot */
    struct tile farthest;
};

/* Finds the cost of walking from the floor tile `from` to every tile, and the farthest of them. */
struct distances distances_measure(const struct grid *grid, const struct plane *floor,
                                   struct tile from);
void distances_free(struct distances *distances);

/* Returns only the farthest tile, which is quicker than measuring and keeping every cost. */
struct tile distances_farthest(const struct grid *grid, const struct plane *floor,
                               struct tile from);

#endif
