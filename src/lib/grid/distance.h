/* What walking costs, and how far it is from one tile to every other. */
#ifndef HEXCAVE_GRID_DISTANCE_H
#define HEXCAVE_GRID_DISTANCE_H

#include <stdint.h>

#include "grid/grid.h"
#include "grid/plane.h"

/* Every move on hexes costs COST_SIDE. 99 / 70 is the square root of two, near enough. */
enum { COST_SIDE = 70, COST_CORNER = 99 };

#define UNREACHED UINT32_MAX

/* Whether one may move that way from `tile`: onto floor, and past a corner only between floors. */
bool distance_can_step(const struct grid *grid, const struct plane *floor, struct tile tile,
                       enum direction direction);

/* The cost of a move to facts->neighbours[i]. */
static inline uint32_t distance_step_cost(const struct grid *grid, int i)
{
    return i < grid->facts->side_count ? COST_SIDE : COST_CORNER;
}

struct distances {
    uint32_t *costs; /* by slot */
    struct tile farthest;
};

/* `from` is floor. */
struct distances distances_measure(const struct grid *grid, const struct plane *floor,
                                   struct tile from);
void distances_free(struct distances *distances);

/* The same `farthest` alone, which is quicker. */
struct tile distances_farthest(const struct grid *grid, const struct plane *floor,
                               struct tile from);

#endif
