/*
 * A* without a heap. The tiles whose estimates lie within a band are all expanded, in waves and in
 * any order, before the band moves up. A few are expanded twice, but no branch depends on the map,
 * and that is worth far more.
 */
#include "grid/route.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

enum { BAND = 8 * COST_SIDE, LANES = 4, PREFETCH_AHEAD = 16 };

typedef int32_t lanes __attribute__((vector_size(LANES * sizeof(int32_t))));

/* A tile that waits to be expanded. The entry is out of date once its slot has a lower cost. */
struct visit {
    int slot;
    int32_t cost;
};

typedef LIST_OF(struct visit) visit_list;

struct search {
    struct grid grid;
    int32_t *costs;
    bool aimed;
    struct point goal;
    int32_t bound;
    visit_list found, ready, later;
};

/*
 * Returns the first costs. A wall's is lower than any other, so the search never improves on it and
 * needs no other test for walls.
 */
static int32_t *unseen_costs(const struct grid *grid, const struct plane *floor)
{
    int32_t *costs = alloc_array(grid_slots(grid) + PLANE_WORD_BITS, sizeof *costs), *at = costs;
    for (int row = 0; row < grid->height; row++) {
        int32_t *line = costs + grid_slot(grid, (struct tile){0, row});
        while (at < line)
            *at++ = SEARCH_WALL;
        at = line;
        for (int half = 0; half * 32 < grid->width; half++) {
            lanes bits = (lanes){0} + (int32_t)(plane_row(floor, row)[half / 2] >> half % 2 * 32);
            UNROLL(8)
            for (int i = 0; i < 32 / LANES; i++, bits >>= LANES, at += LANES) {
                lanes four = ((bits & (lanes){1, 2, 4, 8}) == 0) | SEARCH_UNSEEN;
                memcpy(at, &four, sizeof four);
            }
        }
    }
    while (at < costs + grid_slots(grid))
        *at++ = SEARCH_WALL;
    return costs;
}

/* Returns the cost of reaching the goal if there were no walls, which is the A* heuristic. */
static inline int32_t estimate(const struct search *search, int slot, bool squares)
{
    if (!search->aimed)
        return 0;
    struct point at = grid_point(&search->grid, grid_slot_tile(&search->grid, slot));
    int across = abs(search->goal.x - at.x), down = abs(search->goal.y - at.y);
    if (squares)
        return (COST_SIDE * abs(across - down) + COST_CORNER * MIN(across, down)) >> 1;
    return COST_SIDE *
           MAX(search->grid.shape == SHAPE_POINTY ? down : across, (across + down) >> 1);
}

/* Divides the newly found tiles into those within the band and those that wait for a later one. */
static inline void split_by_band(struct search *search, bool squares)
{
    search->ready.count = 0;
    LIST_RESERVE(search->ready, search->found.count);
    LIST_RESERVE(search->later, search->found.count);
    struct visit *ready = search->ready.items, *later = search->later.items + search->later.count;
    for (size_t i = 0; i < search->found.count; i++) {
        struct visit visit = search->found.items[i];
        bool current = search->costs[visit.slot] == visit.cost;
        bool within = visit.cost + estimate(search, visit.slot, squares) <= search->bound;
        *ready = *later = visit;
        ready += current & within;
        later += current & !within;
    }
    search->ready.count = (size_t)(ready - search->ready.items);
    search->later.count = (size_t)(later - search->later.items);
    search->found.count = 0;
}

static inline void expand(struct search *search, bool squares)
{
    LIST_RESERVE(search->found, DIRECTIONS * search->ready.count);
    int neighbours = squares ? DIRECTIONS : MOST_SIDES;
    int32_t *costs = search->costs;
    struct visit *found = search->found.items;
    for (size_t n = 0; n < search->ready.count; n++) {
        if (n + PREFETCH_AHEAD < search->ready.count)
            grid_prefetch_around(search->grid.pitch, search->ready.items[n + PREFETCH_AHEAD].slot,
                                 costs, sizeof *costs);
        struct visit from = search->ready.items[n];
        int slots[DIRECTIONS];
        int32_t old[DIRECTIONS];
        UNROLL(8)
        for (int i = 0; i < neighbours; i++) {
            slots[i] = from.slot + search->grid.offsets[from.slot & 1][i];
            old[i] = costs[slots[i]];
        }
        UNROLL(8)
        for (int i = 0; i < neighbours; i++) {
            bool corner = squares && i >= FEWEST_SIDES;
            struct visit to = {slots[i], from.cost + (corner ? COST_CORNER : COST_SIDE)};
            if (corner) /* beside a wall, the cost becomes one that improves on nothing */
                to.cost |= (old[i % FEWEST_SIDES] | old[(i + 1) % FEWEST_SIDES]) >> 31 & INT32_MAX;
            costs[to.slot] = MIN(old[i], to.cost);
            *found = to;
            found += to.cost < old[i];
        }
    }
    search->found.count = (size_t)(found - search->found.items);
}

static inline void run(struct search *search, int goal, bool squares)
{
    search->bound = estimate(search, search->found.items[0].slot, squares);
    for (;; search->bound += BAND) {
        while (search->found.count) {
            split_by_band(search, squares);
            expand(search, squares);
        }
        if (!search->later.count || (search->aimed && search->costs[goal] <= search->bound))
            return;
        visit_list empty = search->found;
        search->found = search->later;
        search->later = empty;
    }
}

__attribute__((flatten)) int32_t *search_costs(const struct grid *grid, const struct plane *floor,
                                               struct tile from, struct tile goal)
{
    struct search search = {*grid, unseen_costs(grid, floor), tile_exists(goal),
                            .goal = grid_point(grid, goal)};
    LIST_ADD(search.found, (struct visit){grid_slot(grid, from), 0});
    search.costs[grid_slot(grid, from)] = 0;
    if (grid->shape == SHAPE_SQUARE) /* with a constant, each gets loops of its own */
        run(&search, grid_slot(grid, goal), true);
    else
        run(&search, grid_slot(grid, goal), false);
    free(search.found.items);
    free(search.ready.items);
    free(search.later.items);
    return search.costs;
}
