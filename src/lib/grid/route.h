/* Measures the cost of walking between tiles, and finds the cheapest routes. */
#pragma once

#include "grid/plane.h"

/* Every move on hexes costs COST_SIDE. 99 / 70 is the square root of two, near enough. */
enum { COST_SIDE = 70, COST_CORNER = 99 };

#define UNREACHED UINT32_MAX

/* Whether one may move that way from `tile`: onto floor, and past a corner only between floors. */
bool distance_can_step(const struct grid *grid, const struct plane *floor, struct tile tile,
                       enum direction direction);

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

/* A route includes both ends, so it takes count - 1 moves. The count is 0 if there is no way. */
struct route {
    struct tile *tiles;
    int count;
};

/* Finds a route by A*. Either tile may be wall or NO_TILE, and then there is none. */
struct route route_find(const struct grid *grid, const struct plane *floor, struct tile from,
                        struct tile to);

/*
 * Follows falling distances from `from` to the tile that they were measured from. The time is
 * proportional to the route's length.
 */
struct route route_descend(const struct grid *grid, const struct plane *floor,
                           const struct distances *distances, struct tile from);

void route_free(struct route *route);

/*
 * Cost fields: the cost of the cheapest way from any sources to every tile, where tiles differ in
 * what they cost to enter. Where they all cost the same, the functions above are quicker.
 */

/* No way may cost more than FIELD_MOST, and no source may begin further than that from 0. */
enum { FIELD_MOST = 10000000 * COST_SIDE };

/* What it costs to move about a grid. Its fields may be changed until it is searched. */
struct cost_map {
    const struct grid *grid;
    uint8_t *costs;  /* by slot: a move onto the tile costs so many moves; 0 if it is barred */
    int open_flanks; /* how many of the two squares beside a corner move must not be barred */
    int corner_cost; /* of a corner move, from COST_SIDE to twice that */
};

/* The `open_flanks` that no corner move has. */
enum { NO_CORNER_MOVES = 3 };

/* Makes a cost map whose every tile is barred, and whose corner moves are as above. */
struct cost_map cost_map_make(const struct grid *grid);
void cost_map_free(struct cost_map *map);

/* Returns the costs of a row's tiles. Those of the ring must stay 0. */
static inline uint8_t *cost_map_row(const struct cost_map *map, int row)
{
    return map->costs + grid_slot(map->grid, (struct tile){0, row});
}

/* Whether a move to facts->neighbours[i] is allowed, given the costs of the neighbours in order. */
static inline bool cost_map_allows(const uint8_t around[DIRECTIONS], int i, bool corner,
                                   int open_flanks)
{
    return around[i] &&
           (!corner ||
            (around[i % FEWEST_SIDES] != 0) + (around[(i + 1) % FEWEST_SIDES] != 0) >= open_flanks);
}

/* A source may be any tile of the grid, even a barred one. A move of cost 1 adds COST_SIDE. */
struct field_source {
    struct tile at;
    int32_t cost;
};

/*
 * Writes each tile's cost, row by row and with 1 for such a move. A tile that cannot be reached for
 * `most` or less gets infinity.
 */
void field_measure(const struct cost_map *map, const struct field_source *sources, size_t count,
                   int32_t most, float *costs);

/*
 * Turns those costs into ones that fall away from the sources. Following them leads to the farthest
 * tiles, and not merely into the nearest corner. It bars the tiles that were not reached.
 */
void field_reverse(struct cost_map *map, float *costs);

/* Finds a cheapest route. There is none if either end is barred. */
struct route field_route(const struct cost_map *map, struct tile from, struct tile to);
