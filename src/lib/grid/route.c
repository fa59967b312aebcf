/*
 * One search finds every cost: A* without a heap. The tiles whose estimates lie within a band are
 * all expanded, in waves and in any order, before the band moves up. A few are expanded twice, but
 * no branch depends on the map, and that is worth far more.
 */
#include "grid/route.h"

#include <math.h>

#include "grid/flood.h"

enum { NARROWEST_BAND = 6 * COST_SIDE, WIDEST_BAND = 512 * COST_SIDE };
enum { LANES = 4, BATCH = 16, PREFETCH_AHEAD = 16 };

typedef int32_t lanes __attribute__((vector_size(LANES * sizeof(int32_t))));

/*
 * A slot's level is the least cost that is known for it, and is never negative. A barred tile's is
 * lower than any, so the search never improves on it and needs no other test.
 */
enum { LEVEL_BARRED = -1, LEVEL_UNSEEN = INT32_MAX };

/* A tile that waits to be expanded. The entry is out of date once its slot has a lower level. */
struct visit {
    int slot;
    int32_t level;
};

typedef LIST_OF(struct visit) visit_list;

struct search {
    struct cost_map map; /* without `costs`, every tile that is not barred costs 1 */
    int32_t *levels;
    struct tile goal; /* or NO_TILE; with one, only levels on the cheapest ways to it are sure */
    int32_t highest;  /* no level above this is sure */
    int32_t bound;    /* the top of the band */
    visit_list found, ready, later;
};

/* Returns the cost of reaching the goal if there were no walls, which is the A* heuristic. */
static inline int32_t estimate(const struct search *search, const struct grid *grid, int slot,
                               bool squares)
{
    if (!tile_exists(search->goal))
        return 0;
    struct point at = grid_point(grid, grid_slot_tile(grid, slot)),
                 goal = grid_point(grid, search->goal);
    int across = abs(goal.x - at.x), down = abs(goal.y - at.y);
    if (squares)
        return (COST_SIDE * abs(across - down) + search->map.corner_cost * MIN(across, down)) >> 1;
    return COST_SIDE * MAX(grid->shape == SHAPE_POINTY ? down : across, (across + down) >> 1);
}

/* Divides the newly found tiles into those within the band and those that wait for a later one. */
static inline void split_by_band(struct search *search, const struct grid *grid, bool squares)
{
    size_t count = search->found.count;
    if (count >= search->ready.capacity || search->later.count + count >= search->later.capacity) {
        LIST_RESERVE(search->ready, count);
        LIST_RESERVE(search->later, count);
    }
    const struct search copy = *search; /* No store can change a copy. */
    struct visit *ready = copy.ready.items, *later = copy.later.items + copy.later.count;
    for (size_t i = 0; i < count; i++) {
        struct visit visit = copy.found.items[i];
        /* Without a sign, a barred source counts as up to date too. */
        bool current = (uint32_t)copy.levels[visit.slot] >= (uint32_t)visit.level;
        bool within = visit.level + estimate(&copy, grid, visit.slot, squares) <= copy.bound;
        *ready = *later = visit;
        ready += current & within;
        later += current & !within;
    }
    search->ready.count = (size_t)(ready - copy.ready.items);
    search->later.count = (size_t)(later - copy.later.items);
    search->found.count = 0;
}

/* Lowers the level of a slot if it can, and lists it if it did. Returns the level that it had. */
static inline int32_t offer(int32_t *levels, ptrdiff_t slot, int32_t level, struct visit **found)
{
    int32_t old = levels[slot];
    levels[slot] = MIN(old, level);
    **found = (struct visit){(int)slot, level};
    *found += level < old;
    return old;
}

/* Expands one wave: those of the tiles that were last found which are within the band. */
static inline void expand(struct search *search, bool squares, bool plain, int open_flanks)
{
    const struct grid copy = *search->map.grid, *grid = &copy;
    split_by_band(search, grid, squares);
    size_t count = search->ready.count;
    if (DIRECTIONS * count >= search->found.capacity)
        LIST_RESERVE(search->found, DIRECTIONS * count);
    const uint8_t *costs = search->map.costs;
    int32_t *levels = search->levels, corner_cost = plain ? COST_CORNER : search->map.corner_cost;
    const ptrdiff_t pitch = grid->pitch, square[] = {-pitch, 1, pitch, -1};
    const int sides = squares ? FEWEST_SIDES : MOST_SIDES,
              corners = squares && open_flanks != NO_CORNER_MOVES ? FEWEST_SIDES : 0;
    struct visit *found = search->found.items;
    for (const struct visit *next = search->ready.items, *end = next + count; next < end; next++) {
        if (end - next > PREFETCH_AHEAD)
            grid_prefetch_around(grid->pitch, next[PREFETCH_AHEAD].slot, levels, sizeof *levels);
        struct visit from = *next;
        int32_t old[MOST_SIDES];
        UNROLL(6)
        for (int i = 0; i < sides; i++) {
            ptrdiff_t slot = from.slot + (squares ? square[i] : grid->offsets[from.slot & 1][i]);
            old[i] =
                offer(levels, slot, from.level + (plain ? 1 : costs[slot]) * COST_SIDE, &found);
        }
        UNROLL(4)
        for (int i = 0; i < corners; i++) {
            int other = (i + 1) % FEWEST_SIDES;
            ptrdiff_t slot = from.slot + square[i] + square[other];
            int32_t barred = open_flanks == 2 ? old[i] | old[other]
                             : open_flanks    ? old[i] & old[other]
                                              : 0;
            int32_t level = from.level + (plain ? 1 : costs[slot]) * corner_cost;
            offer(levels, slot, level | (barred >> 31 & INT32_MAX), &found);
        }
    }
    search->found.count = (size_t)(found - search->found.items);
}

/* With constants, each common way of moving gets loops of its own. */
__attribute__((flatten, noinline)) static void expand_wave(struct search *search)
{
    bool squares = search->map.grid->shape == SHAPE_SQUARE;
    if (!search->map.costs && squares)
        expand(search, true, true, 2);
    else if (!search->map.costs)
        expand(search, false, true, 0);
    else if (!squares)
        expand(search, false, false, 0);
    else if (search->map.open_flanks == 2)
        expand(search, true, false, 2);
    else if (search->map.open_flanks == 0)
        expand(search, true, false, 0);
    else
        expand(search, true, false, search->map.open_flanks);
}

/*
 * Sources join in as the band reaches them, so they must be in the order of their levels. The band
 * widens while most tiles only wait, as they do where moves are dear.
 */
static void run(struct search search, const struct visit *sources, size_t count)
{
    const struct grid *grid = search.map.grid;
    const struct visit *end = sources + count;
    bool squares = grid->shape == SHAPE_SQUARE;
    for (int band = NARROWEST_BAND; search.found.count || sources < end;) {
        if (!search.found.count)
            search.bound = sources->level + estimate(&search, grid, sources->slot, squares);
        search.bound += band;
        for (; sources < end && sources->level <= search.bound; sources++) {
            search.levels[sources->slot] = MIN(search.levels[sources->slot], sources->level);
            LIST_ADD(search.found, *sources);
        }
        size_t expanded = 0;
        for (; search.found.count; expanded += search.ready.count)
            expand_wave(&search);
        if (search.bound >= search.highest ||
            (tile_exists(search.goal) &&
             search.bound >= search.levels[grid_slot(grid, search.goal)]))
            break;
        band = CLAMP(4 * expanded < search.later.count ? 2 * band : band / 2, NARROWEST_BAND,
                     WIDEST_BAND);
        SWAP(search.found, search.later);
    }
    free(search.found.items);
    free(search.ready.items);
    free(search.later.items);
}

/* Follows falling levels from a tile to level 0. Where it has a choice, it prefers a side. */
static struct route descend(const struct cost_map *map, const int32_t *levels, struct tile from)
{
    const struct grid *grid = map->grid;
    LIST_OF(struct tile) tiles = {0};
    int slot = grid_slot(grid, from);
    if (levels[slot] < 0 || levels[slot] > 2 * FIELD_MOST)
        return (struct route){0};
    LIST_ADD(tiles, from);
    while (levels[slot] > 0) {
        uint8_t around[DIRECTIONS] = {0};
        int cost = map->costs ? map->costs[slot] : 1, i = 0;
        for (;; i++) {
            bool corner = i >= grid->facts->side_count;
            int32_t level = levels[slot + grid->offsets[slot & 1][i]];
            around[i] = level != LEVEL_BARRED;
            if (level == levels[slot] - cost * (corner ? map->corner_cost : COST_SIDE) &&
                cost_map_allows(around, i, corner, map->open_flanks))
                break;
        }
        slot += grid->offsets[slot & 1][i];
        LIST_ADD(tiles, from = grid_side(grid, from, i));
    }
    return (struct route){tiles.items, (int)tiles.count};
}

void route_free(struct route *route)
{
    free(route->tiles);
    *route = (struct route){0};
}

/* Where every tile costs the same */

bool distance_can_step(const struct grid *grid, const struct plane *floor, struct tile tile,
                       enum direction direction)
{
    struct tile next = grid_step(grid, tile, direction);
    if (!grid_has_direction(grid, direction) || !plane_get(floor, next))
        return false;
    return grid->shape != SHAPE_SQUARE || (plane_get(floor, (struct tile){next.col, tile.row}) &&
                                           plane_get(floor, (struct tile){tile.col, next.row}));
}

#define PLAIN_MAP(grid) ((struct cost_map){grid, NULL, .open_flanks = 2, COST_CORNER})

/* Returns a new array of the levels of a walk from a floor tile. */
static int32_t *walk_levels(const struct grid *grid, const struct plane *floor, struct tile from,
                            struct tile goal)
{
    int32_t *levels = alloc_array(grid_slots(grid) + PLANE_WORD_BITS, sizeof *levels), *at = levels;
    for (int row = 0; row < grid->height; row++) {
        int32_t *line = levels + grid_slot(grid, (struct tile){0, row});
        while (at < line)
            *at++ = LEVEL_BARRED;
        at = line;
        for (int half = 0; half * 32 < grid->width; half++) {
            lanes bits = (lanes){0} + (int32_t)(plane_row(floor, row)[half / 2] >> half % 2 * 32);
            UNROLL(8)
            for (int i = 0; i < 32 / LANES; i++, bits >>= LANES, at += LANES) {
                lanes four = ((bits & (lanes){1, 2, 4, 8}) == 0) | LEVEL_UNSEEN;
                memcpy(at, &four, sizeof four);
            }
        }
    }
    while (at < levels + grid_slots(grid))
        *at++ = LEVEL_BARRED;
    run((struct search){PLAIN_MAP(grid), levels, goal, .highest = 2 * FIELD_MOST},
        &(struct visit){grid_slot(grid, from), 0}, 1);
    return levels;
}

/* Returns the farthest tile, where no move passes a corner. `costs` may be NULL. */
static struct tile search_breadth_first(const struct grid *grid, const struct plane *floor,
                                        struct tile from, uint32_t *costs)
{
    SCOPED_MEMORY uint8_t *unseen = plane_unpack(floor, grid);
    SCOPED_MEMORY LIST_OF(int) wave = {0}, next = {0};
    const struct fans fans = fans_make(grid);
    for (int half = 0; half < 2; half++)
        LIST_ADD(next, fan_start(&fans, grid_slot(grid, from), half));
    unseen[grid_slot(grid, from)] = 0;
    for (uint32_t cost = 0; next.count; cost += COST_SIDE) {
        SWAP(wave, next);
        for (size_t i = 0; costs && i < wave.count; i++)
            costs[fan_slot(wave.items[i])] = cost;
        next.count = 0;
        if (FAN_WAYS * wave.count >= next.capacity)
            LIST_RESERVE(next, FAN_WAYS * wave.count);
        next.count = fans_spread(&fans, wave.items, wave.count, unseen, next.items);
    }
    int farthest = INT32_MAX;
    LIST_EACH(wave, step)
        farthest = MIN(farthest, fan_slot(*step));
    return grid_slot_tile(grid, farthest);
}

/* Whether some move passes a corner. That takes four squares of floor, which no maze has. */
static bool has_corner_moves(const struct grid *grid, const struct plane *floor)
{
    if (grid->shape != SHAPE_SQUARE)
        return false;
    const uint64_t *upper = plane_row(floor, 0), *lower = plane_row(floor, 1);
    uint64_t before = 0;
    for (size_t i = 0, words = plane_words(floor) - (size_t)floor->stride; i < words; i++) {
        uint64_t pairs = upper[i] & lower[i];
        if (pairs & (pairs << 1 | before >> 63))
            return true;
        before = pairs;
    }
    return false;
}

struct distances distances_measure(const struct grid *grid, const struct plane *floor,
                                   struct tile from)
{
    if (!has_corner_moves(grid, floor)) {
        uint32_t *costs = alloc_array(grid_slots(grid), sizeof *costs);
        memset(costs, 0xFF, grid_slots(grid) * sizeof *costs);
        return (struct distances){costs, search_breadth_first(grid, floor, from, costs)};
    }
    int32_t *levels = walk_levels(grid, floor, from, NO_TILE), most = -1;
    int farthest = 0;
    for (int slot = 0, slots = (int)grid_slots(grid); slot < slots; slot++) {
        int32_t level = levels[slot] = levels[slot] == LEVEL_UNSEEN ? LEVEL_BARRED : levels[slot];
        if (level > most) {
            most = level;
            farthest = slot;
        }
    }
    return (struct distances){(uint32_t *)levels, grid_slot_tile(grid, farthest)};
}

struct tile distances_farthest(const struct grid *grid, const struct plane *floor, struct tile from)
{
    if (!has_corner_moves(grid, floor))
        return search_breadth_first(grid, floor, from, NULL);
    SCOPED(distances_free) struct distances distances = distances_measure(grid, floor, from);
    return distances.farthest;
}

void distances_free(struct distances *distances)
{
    free(distances->costs);
    *distances = (struct distances){0};
}

struct route route_find(const struct grid *grid, const struct plane *floor, struct tile from,
                        struct tile to)
{
    if (!tile_exists(from) || !tile_exists(to) || !plane_get(floor, from) || !plane_get(floor, to))
        return (struct route){0};
    SCOPED_MEMORY int32_t *levels = walk_levels(grid, floor, to, from);
    return descend(&PLAIN_MAP(grid), levels, from);
}

struct route route_descend(const struct grid *grid, const struct plane *floor,
                           const struct distances *distances, struct tile from)
{
    const int32_t *levels = (const int32_t *)distances->costs;
    return plane_get(floor, from) ? descend(&PLAIN_MAP(grid), levels, from) : (struct route){0};
}

/* Cost fields */

/* A source in the ring has neighbours off the grid, so arrays by slot have a margin at each end. */
static size_t margin(const struct grid *grid)
{
    return (size_t)grid->pitch + 2;
}

static size_t padded_slots(const struct grid *grid)
{
    return (grid_slots(grid) + 2 * margin(grid) + BATCH - 1) / BATCH * BATCH;
}

struct cost_map cost_map_make(const struct grid *grid)
{
    uint8_t *costs = alloc_zeroed(padded_slots(grid), 1);
    return (struct cost_map){grid, costs + margin(grid), .open_flanks = 2, COST_CORNER};
}

void cost_map_free(struct cost_map *map)
{
    free(map->costs - margin(map->grid));
}

/* Returns a new array of the first levels. Its slot 0 lies after the margin. */
static int32_t *unseen_levels(const struct cost_map *map)
{
    size_t count = padded_slots(map->grid);
    int32_t *restrict levels = alloc_array(count, sizeof *levels);
    const uint8_t *costs = map->costs - margin(map->grid);
    for (size_t first = 0; first < count; first += BATCH) {
        uint8_t batch[BATCH];
        memcpy(batch, costs + first, BATCH);
        for (size_t i = 0; i < BATCH; i++)
            levels[first + i] = batch[i] ? LEVEL_UNSEEN : LEVEL_BARRED;
    }
    return levels;
}

static int compare_levels(const void *first, const void *second)
{
    const struct visit *a = first, *b = second;
    return (a->level > b->level) - (a->level < b->level);
}

/* It converts four levels at a time, and the last four of a row may overlap those before. */
static void write_costs(const struct grid *grid, const int32_t *levels, int32_t highest,
                        float *costs)
{
    typedef float real __attribute__((vector_size(sizeof(lanes))));
    const lanes infinite = (lanes)((real){0} + INFINITY);
    for (int row = 0; row < grid->height; row++, costs += grid->width) {
        const int32_t *line = levels + grid_slot(grid, (struct tile){0, row});
        for (int next = 0, width = grid->width; next < width; next += LANES) {
            int col = MIN(next, width - LANES);
            lanes four;
            memcpy(&four, line + col, sizeof four);
            lanes left_out = (four < 0) | (four > highest);
            four = (lanes)(__builtin_convertvector(four - FIELD_MOST, real) / COST_SIDE);
            four = (four & ~left_out) | (infinite & left_out);
            memcpy(costs + col, &four, sizeof four);
        }
    }
}

/* A field's levels are its costs plus FIELD_MOST. The order of equal sources has no effect. */
void field_measure(const struct cost_map *map, const struct field_source *sources, size_t count,
                   int32_t most, float *costs)
{
    SCOPED_MEMORY int32_t *padded = unseen_levels(map);
    SCOPED_MEMORY struct visit *visits = alloc_array(count, sizeof *visits);
    int32_t *levels = padded + margin(map->grid);
    for (size_t i = 0; i < count; i++)
        visits[i] =
            (struct visit){grid_slot(map->grid, sources[i].at), sources[i].cost + FIELD_MOST};
    qsort(visits, count, sizeof *visits, compare_levels);
    run((struct search){*map, levels, NO_TILE, .highest = most + FIELD_MOST}, visits, count);
    for (size_t i = 0; i < count; i++) /* a barred source gets its level only now */
        if (levels[visits[i].slot] == LEVEL_BARRED)
            levels[visits[i].slot] = visits[i].level;
    write_costs(map->grid, levels, most + FIELD_MOST, costs);
}

/*
 * To flee, every tile begins at minus a little more than its cost. Being far away is then worth
 * more than the walk there costs, so a way out of a dead end is worth taking.
 */
static int32_t fleeing_cost(const struct grid *grid, const float *costs, struct tile tile)
{
    double cost = -1.2 * COST_SIDE * costs[tile.row * grid->width + tile.col];
    return (int32_t)CLAMP(cost, -FIELD_MOST, FIELD_MOST);
}

/* Most tiles need not be sources, since a move from one of their neighbours does as well. */
static bool is_outdone(const struct cost_map *map, const float *costs, struct tile tile)
{
    const struct grid *grid = map->grid;
    int32_t move = cost_map_row(map, tile.row)[tile.col] * COST_SIDE;
    int32_t enough = fleeing_cost(grid, costs, tile) - move;
    for (int side = 0; move && side < grid->facts->side_count; side++) {
        struct tile next = grid_side(grid, tile, side);
        if (isfinite(costs[next.row * grid->width + next.col]) &&
            fleeing_cost(grid, costs, next) <= enough)
            return true;
    }
    return false;
}

void field_reverse(struct cost_map *map, float *costs)
{
    const struct grid *grid = map->grid;
    SCOPED_MEMORY LIST_OF(struct field_source) sources = {0};
    EACH_TILE(grid, 0, at) {
        if (!isfinite(costs[at.row * grid->width + at.col]))
            cost_map_row(map, at.row)[at.col] = 0;
        else if (!is_outdone(map, costs, at))
            LIST_ADD(sources, (struct field_source){at, fleeing_cost(grid, costs, at)});
    }
    field_measure(map, sources.items, sources.count, FIELD_MOST, costs);
}

struct route field_route(const struct cost_map *map, struct tile from, struct tile to)
{
    struct visit source = {grid_slot(map->grid, from), 0};
    if (!map->costs[source.slot] || !map->costs[grid_slot(map->grid, to)])
        return (struct route){0};
    SCOPED_MEMORY int32_t *padded = unseen_levels(map);
    int32_t *levels = padded + margin(map->grid);
    run((struct search){*map, levels, to, .highest = 2 * FIELD_MOST}, &source, 1);
    struct route route = descend(map, levels, to);
    for (int i = 0; i < route.count / 2; i++)
        SWAP(route.tiles[i], route.tiles[route.count - 1 - i]);
    return route;
}
