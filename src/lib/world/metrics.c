#include "world/metrics.h"

#include "grid/islands.h"
#include "level/chambers.h"
#include "level/walkthrough.h"

enum {
    LEAST_CIRCUIT = 8, /* tiles inside a loop that is worth walking round */
    NEED_ROUTE = METRIC_BIT(METRIC_ROUTE) | METRIC_BIT(METRIC_DETOUR) |
                 METRIC_BIT(METRIC_CHOKEPOINTS) | METRIC_BIT(METRIC_SOLVABLE),
    NEED_OBSTACLES = METRIC_BIT(METRIC_LOOPS) | METRIC_BIT(METRIC_CIRCUITS),
};

/* Returns a quotient in the metric's unit, rounded to the nearest and halves up. */
static int64_t ratio(enum metric metric, int64_t over, int64_t under)
{
    return (2 * over * metric_table[metric].unit + under) / (2 * under);
}

/* A dead end has floor across just one of its sides. */
static int64_t count_dead_ends(const struct grid *grid, const struct plane *walkable)
{
    unsigned sides = grid->shape == SHAPE_SQUARE ? NEIGHBOURS_FOUR : NEIGHBOURS_SIX;
    struct outcomes outcomes = {0};
    for (int side = 0; side < grid->facts->side_count; side++) {
        unsigned way = neighbourhood_bit(grid, grid->facts->neighbours[side]);
        outcomes_add(&outcomes, NEIGHBOURHOOD_SELF | way, sides & ~way);
    }
    SCOPED(plane_free) struct plane ends = plane_make(grid);
    automaton_table(grid, &outcomes, walkable, &ends);
    return plane_count(&ends);
}

/* Each loop goes round one mass of unwalkable tiles that does not touch the ring. */
static void count_loops(const struct grid *grid, const struct plane *walkable, int64_t *values)
{
    SCOPED(plane_free) struct plane blocked = plane_clone(walkable);
    plane_invert(&blocked);
    SCOPED(islands_free) struct islands masses = islands_find_touching(grid, &blocked);
    ISLANDS_EACH_SPAN(&masses, grid, row, span)
        if (row == 1 || row == grid->height - 2 || span->first == 1 ||
            span->last == grid->width - 2)
            masses.sizes[span->island] = 0;
    values[METRIC_LOOPS] = values[METRIC_CIRCUITS] = 0;
    for (int mass = 0; mass < masses.count; mass++) {
        values[METRIC_LOOPS] += masses.sizes[mass] > 0;
        values[METRIC_CIRCUITS] += masses.sizes[mass] >= LEAST_CIRCUIT;
    }
}

/*
 * A shortest route cuts the rest of the floor into islands. A tile of the route can be avoided if
 * one of those touches the route both before and after it.
 */
static int64_t count_chokepoints(const struct grid *grid, const struct plane *walkable,
                                 const struct route *route)
{
    SCOPED(plane_free) struct plane rest = plane_clone(walkable);
    for (int i = 0; i < route->count; i++)
        plane_put(&rest, route->tiles[i], false);
    SCOPED(islands_free) struct islands islands = islands_find(grid, &rest);
    SCOPED_MEMORY int *first_touches = alloc_array((size_t)islands.count, sizeof *first_touches);
    for (int island = 0; island < islands.count; island++)
        first_touches[island] = route->count;

    /* The tiles so far that cannot be avoided, as places in the route. */
    SCOPED_MEMORY LIST_OF(int) chokepoints = {0};
    for (int i = 0; i < route->count; i++) {
        for (int side = 0; side < grid->facts->side_count; side++) {
            struct tile beside = grid_side(grid, route->tiles[i], side);
            if (!plane_get(&rest, beside))
                continue;
            int *first = &first_touches[islands_at(&islands, beside)];
            *first = MIN(*first, i);
            while (chokepoints.count && LIST_LAST(chokepoints) > *first)
                chokepoints.count--;
        }
        if (i > 0 && i < route->count - 1)
            LIST_ADD(chokepoints, i);
    }
    return (int64_t)chokepoints.count;
}

/* Measures the way from the start to the exit. A layer that was left without floor has none. */
static void measure_route(const struct layer *layer, const struct route *route, unsigned wanted,
                          int64_t *values)
{
    const struct grid *grid = &layer->grid;
    const struct tile_map *map = &layer->map;
    values[METRIC_SOLVABLE] = route->count > 0 && !layer_lacks_floor(layer);
    if (!values[METRIC_SOLVABLE])
        return;
    values[METRIC_ROUTE] = route->count - 1;
    if (route->count > 1)
        values[METRIC_DETOUR] =
            ratio(METRIC_DETOUR, route->count - 1, grid_moves(grid, map->start, map->exit));
    if (!(wanted & METRIC_BIT(METRIC_CHOKEPOINTS)))
        return;
    /* The count needs a route that is a shortest one, which neither keys nor costs have bent. */
    SCOPED(route_free) struct route direct = {0};
    if (things_locks(&map->things, THING_LOCK) || walkthrough_has_costs(map))
        direct = route_find(grid, &map->walkable, map->start, map->exit);
    values[METRIC_CHOKEPOINTS] =
        count_chokepoints(grid, &map->walkable, direct.count ? &direct : route);
}

struct metrics metrics_measure(const struct layer *layer, unsigned wanted)
{
    SCOPED(route_free) struct route route = {0};
    if (wanted & NEED_ROUTE)
        route = walkthrough_find(&layer->grid, &layer->map, layer->map.start, 0);
    return metrics_measure_along(layer, &route, wanted);
}

struct metrics metrics_measure_along(const struct layer *layer, const struct route *route,
                                     unsigned wanted)
{
    const struct grid *grid = &layer->grid;
    const struct tile_map *map = &layer->map;
    struct metrics metrics;
    int64_t *values = metrics.values;
    for (int metric = 0; metric < METRIC_SLOTS; metric++)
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
    if (wanted & METRIC_BIT(METRIC_DEAD_ENDS))
        values[METRIC_DEAD_ENDS] = count_dead_ends(grid, &map->walkable);
    if (wanted & NEED_ROUTE)
        measure_route(layer, route, wanted, values);

    for (int metric = 0; metric < METRICS; metric++)
        if (!(wanted & METRIC_BIT(metric)))
            values[metric] = METRIC_ABSENT;
    return metrics;
}

/* Counts things, vaults or tiles. The outer ring is left out. */
static int64_t count_tally(const struct layer *layer, const struct metric_tally *tally)
{
    const struct tile_map *map = &layer->map;
    const char *name = tally_name(tally);
    int64_t count = 0;
    if (tally->of == TALLY_TILES) {
        enum tile_kind kind = catalogue_kind_by_name(map->catalogue, name);
        return kind == NO_KIND ? 0 : tile_map_count(map, kind);
    }
    for (size_t i = 0; tally->of == TALLY_VAULTS && i < map->vaults.count; i++)
        count += text_same_name(map->vaults.items[i].name, name);
    for (size_t i = 0; tally->of == TALLY_THINGS && i < map->things.count; i++)
        count += text_same_name(map->things.items[i].name, name);
    return count;
}

struct metrics metrics_measure_for(const struct layer *layer, const struct filter *filter,
                                   unsigned more)
{
    struct metrics metrics = metrics_measure(layer, filter->metrics | more);
    for (int i = 0; i < filter->tallies.count; i++)
        metrics.values[METRICS + i] = count_tally(layer, &filter->tallies.items[i]);
    return metrics;
}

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
