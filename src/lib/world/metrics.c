#include "world/metrics.h"

#include <stdlib.h>

#include "grid/islands.h"
#include "grid/morphology.h"
#include "level/chambers.h"
#include "level/walkthrough.h"

enum {
    LEAST_CIRCUIT = 8, /* tiles inside a loop that is worth walking round */
    NEED_ROUTE = METRIC_BIT(METRIC_ROUTE) | METRIC_BIT(METRIC_DETOUR) |
                 METRIC_BIT(METRIC_CHOKEPOINTS) | METRIC_BIT(METRIC_SOLVABLE),
    NEED_OBSTACLES = METRIC_BIT(METRIC_LOOPS) | METRIC_BIT(METRIC_CIRCUITS),
    NEED_BYTES = METRIC_BIT(METRIC_DEAD_ENDS) | METRIC_BIT(METRIC_CHOKEPOINTS),
};

/* Returns a quotient in the metric's unit, rounded to the nearest and halves up. */
static int64_t ratio(enum metric metric, int64_t over, int64_t under)
{
    return (2 * over * metric_table[metric].unit + under) / (2 * under);
}

static int64_t count_dead_ends(const struct grid *grid, const struct plane *walkable,
                               const uint8_t *open)
{
    struct plane edge = morphology_edge(grid, walkable);
    int count = 0, *slots = plane_slots(&edge, grid, &count), dead_ends = 0;
    for (int i = 0; i < count; i++) {
        int ways = 0;
        for (int side = 0; side < grid->facts->side_count; side++)
            ways += open[slots[i] + grid->offsets[slots[i] & 1][side]];
        dead_ends += ways == 1;
    }
    free(slots);
    plane_free(&edge);
    return dead_ends;
}

/* Each loop goes round one mass of unwalkable tiles that does not touch the ring. */
static void count_loops(const struct grid *grid, const struct plane *walkable, int64_t *values)
{
    struct plane blocked = plane_clone(walkable);
    plane_invert(&blocked);
    struct islands masses = islands_find_touching(grid, &blocked);
    ISLANDS_EACH_SPAN(&masses, grid, row, span)
        if (row == 1 || row == grid->height - 2 || span->first == 1 ||
            span->last == grid->width - 2)
            masses.sizes[span->island] = 0;
    values[METRIC_LOOPS] = values[METRIC_CIRCUITS] = 0;
    for (int mass = 0; mass < masses.count; mass++) {
        values[METRIC_LOOPS] += masses.sizes[mass] > 0;
        values[METRIC_CIRCUITS] += masses.sizes[mass] >= LEAST_CIRCUIT;
    }
    islands_free(&masses);
    plane_free(&blocked);
}

/*
 * Floods from each tile of the route in turn, stopping at the route's later tiles. A tile cannot be
 * avoided if no flood has got past it by the time its turn comes. This uses `open` up.
 */
static int64_t count_chokepoints(const struct grid *grid, const struct route *route, uint8_t *open)
{
    enum { CLOSED, OPEN, ON_ROUTE };
    for (int i = 1; i < route->count; i++)
        open[grid_slot(grid, route->tiles[i])] = ON_ROUTE;
    open[grid_slot(grid, route->tiles[0])] = CLOSED;

    LIST_OF(int) edge = {0};
    int64_t count = 0;
    int reached = 0; /* tiles of the route after the first */
    for (int i = 0; i < route->count - 1; i++) {
        count += i > 0 && reached == i;
        LIST_ADD(edge, grid_slot(grid, route->tiles[i]));
        while (edge.count) {
            int slot = edge.items[--edge.count];
            for (int side = 0; side < grid->facts->side_count; side++) {
                int next = slot + grid->offsets[slot & 1][side];
                if (open[next] == OPEN)
                    LIST_ADD(edge, next);
                reached += open[next] == ON_ROUTE;
                open[next] = CLOSED;
            }
        }
    }
    free(edge.items);
    return count;
}

/* Measures the way from the start to the exit. A layer that was left without floor has none. */
static void measure_route(const struct layer *layer, unsigned wanted, uint8_t *open,
                          int64_t *values)
{
    const struct grid *grid = &layer->grid;
    const struct tile_map *map = &layer->map;
    struct route route =
        layer_lacks_floor(layer) ? (struct route){0} : walkthrough_find(grid, map, map->start, 0);
    values[METRIC_SOLVABLE] = route.count > 0;
    if (route.count > 0)
        values[METRIC_ROUTE] = route.count - 1;
    if (route.count > 1)
        values[METRIC_DETOUR] =
            ratio(METRIC_DETOUR, route.count - 1, grid_moves(grid, map->start, map->exit));
    if (wanted & METRIC_BIT(METRIC_CHOKEPOINTS) && route.count > 0) {
        /* The count needs a route that never doubles back, as the one by the keys does. */
        if (things_locks(&map->things, THING_LOCK)) {
            route_free(&route);
            route = route_find(grid, &map->walkable, map->start, map->exit);
        }
        values[METRIC_CHOKEPOINTS] = count_chokepoints(grid, &route, open);
    }
    route_free(&route);
}

struct metrics metrics_measure(const struct layer *layer, unsigned wanted)
{
    const struct grid *grid = &layer->grid;
    const struct tile_map *map = &layer->map;
    struct metrics metrics;
    int64_t *values = metrics.values;
    for (int metric = 0; metric < METRICS; metric++)
        values[metric] = METRIC_ABSENT;

    values[METRIC_ISLANDS] = layer->islands;
    values[METRIC_LOCKS] = __builtin_popcount(things_locks(&map->things, THING_LOCK));
    if (wanted & METRIC_BIT(METRIC_FLOOR))
        values[METRIC_FLOOR] =
            ratio(METRIC_FLOOR, plane_count(&map->walkable), grid_interior(grid));
    if (wanted & METRIC_BIT(METRIC_CARVED))
        values[METRIC_CARVED] = tile_map_count(map, TILE_TUNNEL);
    if (wanted & METRIC_BIT(METRIC_CHAMBERS))
        values[METRIC_CHAMBERS] = chambers_count(grid, map);
    if (wanted & NEED_OBSTACLES)
        count_loops(grid, &map->walkable, values);
    uint8_t *open = wanted & NEED_BYTES ? plane_unpack(&map->walkable, grid) : NULL;
    if (wanted & METRIC_BIT(METRIC_DEAD_ENDS))
        values[METRIC_DEAD_ENDS] = count_dead_ends(grid, &map->walkable, open);
    if (wanted & NEED_ROUTE)
        measure_route(layer, wanted, open, values);
    free(open);

    for (int metric = 0; metric < METRICS; metric++)
        if (!(wanted & METRIC_BIT(metric)))
            values[metric] = METRIC_ABSENT;
    return metrics;
}
