#include "world/metrics.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "base/text.h"
#include "grid/islands.h"
#include "grid/route.h"

const struct metric_facts metric_table[METRICS] = {
    [METRIC_FLOOR] = {"floor", 10000},   [METRIC_ISLANDS] = {"islands", 1},
    [METRIC_CARVED] = {"carved", 1},     [METRIC_ROUTE] = {"route", 1},
    [METRIC_DETOUR] = {"detour", 1000},  [METRIC_DEAD_ENDS] = {"dead_ends", 1},
    [METRIC_LOOPS] = {"loops", 1},       [METRIC_CHOKEPOINTS] = {"chokepoints", 1},
    [METRIC_SOLVABLE] = {"solvable", 1},
};

enum {
    NEED_ROUTE = METRIC_BIT(METRIC_ROUTE) | METRIC_BIT(METRIC_DETOUR) |
                 METRIC_BIT(METRIC_CHOKEPOINTS) | METRIC_BIT(METRIC_SOLVABLE),
    NEED_CENSUS = METRIC_BIT(METRIC_DEAD_ENDS) | METRIC_BIT(METRIC_LOOPS),
    NEED_BYTES = NEED_CENSUS | METRIC_BIT(METRIC_CHOKEPOINTS),
};

/* Rounded to the nearest, halves up. */
static int64_t ratio(enum metric metric, int64_t over, int64_t under)
{
    return (2 * over * metric_table[metric].unit + under) / (2 * under);
}

/* How many floor tiles have each pattern of floor around them: bit i is facts->neighbours[i]. */
struct census {
    int tiles[1 << DIRECTIONS];
};

static struct census take_census(const struct grid *grid, const uint8_t *open)
{
    struct census census = {{0}};
    for (int row = 1; row < grid->height - 1; row++) {
        int first = grid_slot(grid, (struct tile){1, row});
        for (int slot = first; slot < first + grid->width - 2; slot++) {
            if (!open[slot])
                continue;
            const int *offsets = grid->offsets[slot & 1];
            int pattern = 0;
            for (int i = 0; i < grid->facts->neighbour_count; i++)
                pattern |= open[slot + offsets[i]] << i;
            census.tiles[pattern]++;
        }
    }
    return census;
}

static int open_sides(const struct shape_facts *facts, int pattern)
{
    return __builtin_popcount((unsigned)pattern & ((1U << facts->side_count) - 1));
}

/* The corners of a tile at which every tile that meets there is floor. */
static int open_corners(const struct shape_facts *facts, int pattern)
{
    int corners = 0;
    for (int side = 0; side < facts->side_count; side++) {
        int meeting = 1 << side | 1 << (side + 1) % facts->side_count;
        for (int i = facts->side_count; i < facts->neighbour_count; i++)
            if (facts->neighbours[i] == direction_turn(facts->neighbours[side], 1))
                meeting |= 1 << i;
        corners += (pattern & meeting) == meeting;
    }
    return corners;
}

static int64_t count_dead_ends(const struct shape_facts *facts, const struct census *census)
{
    int64_t count = 0;
    for (int pattern = 0; pattern < COUNT_OF(census->tiles); pattern++)
        if (census->tiles[pattern] && open_sides(facts, pattern) == 1)
            count += census->tiles[pattern];
    return count;
}

/* By Euler's formula, tiles - shared sides + shared corners = pieces - holes. */
static int64_t count_loops(const struct layer *layer, const struct census *census)
{
    const struct shape_facts *facts = layer->grid.facts;
    int64_t tiles = 0, sides = 0, corners = 0;
    for (int pattern = 0; pattern < COUNT_OF(census->tiles); pattern++) {
        int64_t count = census->tiles[pattern];
        if (!count)
            continue;
        tiles += count;
        sides += count * open_sides(facts, pattern);
        corners += count * open_corners(facts, pattern);
    }
    int tiles_at_a_corner = 2 * facts->side_count / (facts->side_count - 2);
    struct islands pieces = islands_find(&layer->grid, &layer->map.walkable);
    int64_t holes = pieces.count - (tiles - sides / 2 + corners / tiles_at_a_corner);
    islands_free(&pieces);
    return holes;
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

/* The way from start to exit. A layer that the algorithm left without floor has none. */
static struct route find_route(const struct layer *layer)
{
    struct error ignored = {0};
    if (!layer_check_floor(layer, &ignored))
        return (struct route){0};
    return route_find(&layer->grid, &layer->map.walkable, layer->map.start, layer->map.exit);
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
    if (wanted & METRIC_BIT(METRIC_FLOOR))
        values[METRIC_FLOOR] =
            ratio(METRIC_FLOOR, plane_count(&map->walkable), grid_interior(grid));
    if (wanted & METRIC_BIT(METRIC_CARVED))
        values[METRIC_CARVED] = tile_map_count(map, TILE_TUNNEL);

    struct route route = wanted & NEED_ROUTE ? find_route(layer) : (struct route){0};
    values[METRIC_SOLVABLE] = route.count > 0;
    if (route.count > 0)
        values[METRIC_ROUTE] = route.count - 1;
    if (route.count > 1)
        values[METRIC_DETOUR] =
            ratio(METRIC_DETOUR, route.count - 1, grid_moves(grid, map->start, map->exit));

    uint8_t *open = wanted & NEED_BYTES ? plane_unpack(&map->walkable, grid) : NULL;
    if (wanted & NEED_CENSUS) {
        struct census census = take_census(grid, open);
        values[METRIC_DEAD_ENDS] = count_dead_ends(grid->facts, &census);
        if (wanted & METRIC_BIT(METRIC_LOOPS))
            values[METRIC_LOOPS] = count_loops(layer, &census);
    }
    if (wanted & METRIC_BIT(METRIC_CHOKEPOINTS) && route.count > 0)
        values[METRIC_CHOKEPOINTS] = count_chokepoints(grid, &route, open);
    free(open);
    route_free(&route);

    for (int metric = 0; metric < METRICS; metric++)
        if (!(wanted & METRIC_BIT(metric)))
            values[metric] = METRIC_ABSENT;
    return metrics;
}

bool metric_find(const char *name, struct location location, enum metric *metric,
                 struct error *error)
{
    const char *names[METRICS + 1] = {0};
    for (int i = 0; i < METRICS; i++)
        names[i] = metric_table[i].name;
    int found = text_find_name(names, name);
    if (found >= 0) {
        *metric = (enum metric)found;
        return true;
    }
    char advice[256] = "";
    text_append_advice(advice, sizeof advice, names, name);
    return error_add(error, location, "no metric is called '%s'; %s", name, advice);
}

int metric_format(enum metric metric, int64_t value, char text[METRIC_TEXT_SIZE])
{
    int unit = metric_table[metric].unit, places = 0;
    for (int rest = unit; rest > 1; rest /= 10)
        places++;
    text[0] = '\0';
    if (value == METRIC_ABSENT)
        return 0;
    if (!places)
        return snprintf(text, METRIC_TEXT_SIZE, "%" PRId64, value);
    return snprintf(text, METRIC_TEXT_SIZE, "%" PRId64 ".%0*" PRId64, value / unit, places,
                    value % unit);
}

void metric_format_brief(enum metric metric, int64_t value, char text[METRIC_TEXT_SIZE])
{
    int unit = metric_table[metric].unit;
    int hundredths = (int)((value * 100 + unit / 2) / unit);
    if (value == METRIC_ABSENT)
        snprintf(text, METRIC_TEXT_SIZE, "-");
    else if (metric == METRIC_SOLVABLE)
        snprintf(text, METRIC_TEXT_SIZE, "%s", value ? "yes" : "no");
    else if (metric == METRIC_FLOOR)
        snprintf(text, METRIC_TEXT_SIZE, "%d%%", hundredths);
    else if (unit > 1)
        snprintf(text, METRIC_TEXT_SIZE, "%d.%02d", hundredths / 100, hundredths % 100);
    else
        metric_format(metric, value, text);
}
