#include "support/oracle.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/simd.h"

void oracle_use_simd(int level)
{
    static const char *const names[ORACLE_SIMD_LEVELS] = {"baseline", "avx2", "widest"};
    simd_set_limit(names[level]);
}

struct tile oracle_step(const struct grid *grid, struct tile tile, enum direction direction)
{
    static const int across[] = {0, 1, 1, 1, 0, -1, -1, -1}, down[] = {-1, -1, 0, 1, 1, 1, 0, -1};
    int cols = across[direction], rows = down[direction];
    if (grid->shape == SHAPE_POINTY && rows != 0) {
        bool shifted_right = tile.row % 2 != 0;
        rows = cols == 0 ? 0 : rows;
        cols = (cols > 0) == shifted_right ? cols : 0;
    } else if (grid->shape == SHAPE_FLAT && cols != 0) {
        bool lowered = tile.col % 2 == 0;
        cols = rows == 0 ? 0 : cols;
        rows = (rows > 0) == lowered ? rows : 0;
    }
    return (struct tile){tile.col + cols, tile.row + rows};
}

double oracle_distance(const struct grid *grid, struct tile a, struct tile b)
{
    double across = a.col - b.col, down = a.row - b.row;
    if (grid->shape == SHAPE_POINTY)
        return hypot(across + (abs(a.row % 2) - abs(b.row % 2)) / 2.0, down * sqrt(0.75));
    if (grid->shape == SHAPE_FLAT)
        return hypot(across * sqrt(0.75), down - (abs(a.col % 2) - abs(b.col % 2)) / 2.0);
    return hypot(across, down);
}

bool oracle_touch(const struct grid *grid, struct tile a, struct tile b)
{
    return fabs(oracle_distance(grid, a, b) - 1) < 1e-9;
}

int oracle_move_cost(const struct grid *grid, const struct plane *floor, struct tile tile,
                     enum direction direction)
{
    struct tile next = oracle_step(grid, tile, direction);
    if (tile_same(next, tile) || !plane_get(floor, next))
        return 0;
    if (grid->shape != SHAPE_SQUARE || next.col == tile.col || next.row == tile.row)
        return 70;
    bool clear = plane_get(floor, (struct tile){next.col, tile.row}) &&
                 plane_get(floor, (struct tile){tile.col, next.row});
    return clear ? 99 : 0;
}

static int *all_unknown(const struct grid *grid)
{
    return memset(alloc_array(grid_slots(grid), sizeof(int)), 0xFF, grid_slots(grid) * sizeof(int));
}

/* Dijkstra's search, which looks through the whole frontier for the nearest tile. */
int *oracle_costs(const struct grid *grid, const struct plane *floor, struct tile from)
{
    int *costs = all_unknown(grid);
    LIST_OF(struct tile) frontier = {0};
    LIST_ADD(frontier, from);
    costs[grid_slot(grid, from)] = 0;
    while (frontier.count > 0) {
        struct tile *nearest = frontier.items;
        for (struct tile *tile = frontier.items; tile < frontier.items + frontier.count; tile++)
            if (costs[grid_slot(grid, *tile)] < costs[grid_slot(grid, *nearest)])
                nearest = tile;
        struct tile tile = *nearest;
        *nearest = frontier.items[--frontier.count];

        for (enum direction direction = NORTH; direction <= NORTH_WEST; direction++) {
            struct tile next = oracle_step(grid, tile, direction);
            int step = oracle_move_cost(grid, floor, tile, direction);
            int *known = &costs[grid_slot(grid, next)], cost = costs[grid_slot(grid, tile)] + step;
            if (step && *known < 0)
                LIST_ADD(frontier, next);
            if (step && (*known < 0 || cost < *known))
                *known = cost;
        }
    }
    free(frontier.items);
    return costs;
}

static void flood(const struct grid *grid, const struct plane *floor, struct tile from, int island,
                  int *islands)
{
    LIST_OF(struct tile) wet = {0};
    LIST_ADD(wet, from);
    islands[grid_slot(grid, from)] = island;
    while (wet.count > 0) {
        struct tile tile = wet.items[--wet.count];
        for (enum direction direction = NORTH; direction <= NORTH_WEST; direction++) {
            struct tile next = oracle_step(grid, tile, direction);
            if (islands[grid_slot(grid, next)] < 0 &&
                oracle_move_cost(grid, floor, tile, direction)) {
                islands[grid_slot(grid, next)] = island;
                LIST_ADD(wet, next);
            }
        }
    }
    free(wet.items);
}

int *oracle_islands(const struct grid *grid, const struct plane *floor, int *count)
{
    int *islands = all_unknown(grid);
    *count = 0;
    EACH_TILE(grid, 0, tile)
        if (plane_get(floor, tile) && islands[grid_slot(grid, tile)] < 0)
            flood(grid, floor, tile, (*count)++, islands);
    return islands;
}

int oracle_count_islands(const struct grid *grid, const struct plane *floor)
{
    int count = 0;
    free(oracle_islands(grid, floor, &count));
    return count;
}

bool oracle_connected(const struct grid *grid, const struct plane *floor, struct tile a,
                      struct tile b)
{
    if (!tile_exists(a) || !tile_exists(b) || !plane_get(floor, a))
        return false;
    int *islands = all_unknown(grid);
    flood(grid, floor, a, 0, islands);
    bool connected = islands[grid_slot(grid, b)] == 0;
    free(islands);
    return connected;
}

struct grid oracle_random_grid(enum shape shape, int longest_side, struct rng *rng)
{
    int width = GRID_MIN_SIDE + rng_below(rng, longest_side - GRID_MIN_SIDE + 1);
    int height = GRID_MIN_SIDE + rng_below(rng, longest_side - GRID_MIN_SIDE + 1);
    return grid_make(shape, width, height);
}

struct plane oracle_random_plane(const struct grid *grid, int percent, struct rng *rng)
{
    struct plane plane = plane_make(grid);
    EACH_TILE(grid, 1, tile)
        plane_put(&plane, tile, rng_below(rng, 100) < percent);
    return plane;
}
