/*
 * Dijkstra's search with buckets in place of a heap. A bucket spans the cost of the cheapest move,
 * so no tile in it can improve on another. They are all expanded together, and no branch depends on
 * the map. The buckets form a wheel, on which a source that begins far ahead waits for its turn.
 */
#include "grid/route.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/simd.h"

/* The dearest move, 255 times twice COST_SIDE, goes less than once round. */
enum { BUCKETS = 512, NO_ENTRY = 0, NO_GOAL = -1, BATCH = 16, LANES = 4, ROWS = 3 };

typedef int32_t lanes __attribute__((vector_size(LANES * sizeof(int32_t))));

/*
 * While a field spreads, its levels are its costs plus FIELD_MOST, and so are never negative. A
 * barred tile's level is lower than any, so the search never improves on it and needs no other
 * test.
 */
enum { LEVEL_BARRED = -1, LEVEL_UNSEEN = INT32_MAX };

/* A tile that waits to be expanded. If its slot is lowered meanwhile, that just has no effect. */
struct entry {
    int slot;
    int32_t level;
    int next; /* in its bucket, or among the spare entries */
};

struct search {
    const struct cost_map *map;
    int32_t *levels;
    int32_t highest; /* no tile above this level is expanded */
    int goal;
    LIST_OF(struct entry) entries;
    LIST_OF(int) found;
    int spare, waiting;
    unsigned bucket; /* this counts on through every turn of the wheel */
    int buckets[BUCKETS];
};

/* A source in the ring has neighbours off the grid, so arrays by slot have a margin at each end. */
static size_t margin(const struct grid *grid)
{
    return (size_t)grid->pitch + LANES;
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

/* Makes sure that so many more entries are spare. */
SIMD_INLINE void reserve(struct search *search, int count)
{
    while (search->entries.count <= (size_t)search->waiting + (size_t)count) {
        LIST_ADD(search->entries, (struct entry){.next = search->spare});
        search->spare = (int)search->entries.count - 1;
    }
    search->waiting += count;
}

/* Puts an entry in its bucket, in the place of the first spare one. Returns the next spare one. */
SIMD_INLINE int file_entry(struct search *search, int spare, int slot, int32_t level)
{
    int *bucket = &search->buckets[(unsigned)level / COST_SIDE % BUCKETS];
    int next = search->entries.items[spare].next;
    search->entries.items[spare] = (struct entry){slot, level, *bucket};
    *bucket = spare;
    return next;
}

SIMD_INLINE void enqueue(struct search *search, const int *slots, int count)
{
    reserve(search, count);
    int spare = search->spare;
    for (int i = 0; i < count; i++)
        spare = file_entry(search, spare, slots[i], search->levels[slots[i]]);
    search->spare = spare;
}

/* Lowers the levels around a hex, and lists the slots that it lowered. Returns their end. */
SIMD_INLINE int *expand_hex(const struct cost_map *map, int32_t *levels, struct entry from,
                            int *found)
{
    const int *offsets = map->grid->offsets[from.slot & 1];
    int slots[MOST_SIDES];
    int32_t old[MOST_SIDES], level[MOST_SIDES];
    UNROLL(6)
    for (int i = 0; i < MOST_SIDES; i++) {
        slots[i] = from.slot + offsets[i];
        old[i] = levels[slots[i]];
        level[i] = from.level + map->costs[slots[i]] * COST_SIDE;
    }
    UNROLL(6)
    for (int i = 0; i < MOST_SIDES; i++) {
        levels[slots[i]] = MIN(old[i], level[i]);
        *found = slots[i];
        found += level[i] < old[i];
    }
    return found;
}

/*
 * Lowers the levels around a square. Each of the three rows is a vector, whose last lane is not
 * used. Returns a byte for each row, with a bit for each lane that was lowered.
 */
SIMD_INLINE unsigned lower_around(const struct cost_map *map, int32_t *levels, struct entry from,
                                  ptrdiff_t pitch, int open_flanks)
{
    const lanes corners = {INT32_MAX, 0, INT32_MAX, 0}, unused = {0, 0, 0, INT32_MAX};
    const lanes inner = {COST_SIDE, 0, COST_SIDE},
                outer = {map->corner_cost, COST_SIDE, map->corner_cost};
    lanes old[ROWS], lowered = {0};
    UNROLL(3)
    for (int row = 0; row < ROWS; row++)
        memcpy(&old[row], levels + from.slot + (row - 1) * pitch - 1, sizeof *old);
    UNROLL(3)
    for (int row = 0; row < ROWS; row++) {
        ptrdiff_t slot = from.slot + (row - 1) * pitch - 1;
        const uint8_t *costs = map->costs + slot;
        lanes level = from.level +
                      (lanes){costs[0], costs[1], costs[2], costs[3]} * (row == 1 ? inner : outer);
        if (row != 1 && open_flanks == NO_CORNER_MOVES)
            level |= corners; /* such a level improves on nothing */
        else if (row != 1 && open_flanks)
            level |=
                corners & (open_flanks == 2 ? old[1] | old[row][1] : old[1] & old[row][1]) >> 31;
        lanes lower = (level | unused) < old[row];
        level = (level & lower) | (old[row] & ~lower);
        memcpy(levels + slot, &level, sizeof level);
        lowered |= lower & (lanes){1, 2, 4} << 8 * row;
    }
    return (unsigned)(lowered[0] | lowered[1] | lowered[2]);
}

/* Lists the slots around one that lower_around() says were lowered. Returns their end. */
SIMD_INLINE int *list_lowered(int slot, int pitch, unsigned lowered, int *found)
{
    /* The numbers of the lanes in each set of the three. */
    static const lanes sets[] = {{0}, {0}, {1}, {0, 1}, {2}, {0, 2}, {1, 2}, {0, 1, 2}};
    lanes slots[ROWS];
    UNROLL(3)
    for (int row = 0; row < ROWS; row++)
        slots[row] = sets[lowered >> 8 * row & 0xFF] + (slot + (row - 1) * pitch - 1);
    UNROLL(3)
    for (int row = 0; row < ROWS; row++) {
        memcpy(found, &slots[row], sizeof *slots);
        found += __builtin_popcount(lowered >> 8 * row & 0xFF);
    }
    return found;
}

/* Expands the entries of the next bucket that are due, and makes them spare. */
SIMD_INLINE int *expand_bucket(struct search *search, bool squares, int open_flanks, int *found)
{
    const struct cost_map map = *search->map;
    struct entry *entries = search->entries.items;
    int32_t *levels = search->levels, next_bucket = (int32_t)(search->bucket + 1) * COST_SIDE;
    int *link = &search->buckets[search->bucket % BUCKETS], pitch = map.grid->pitch;
    int spare = search->spare, waiting = search->waiting;
    for (int index = *link, next; index != NO_ENTRY; index = next) {
        struct entry from = entries[index];
        next = from.next;
        if (from.level >= next_bucket) {
            *link = index;
            link = &entries[index].next;
            continue;
        }
        if (squares)
            found = list_lowered(from.slot, pitch,
                                 lower_around(&map, levels, from, pitch, open_flanks), found);
        else
            found = expand_hex(&map, levels, from, found);
        entries[index].next = spare;
        spare = index;
        waiting--;
    }
    *link = NO_ENTRY;
    search->spare = spare;
    search->waiting = waiting;
    return found;
}

SIMD_INLINE void run(struct search *search, bool squares, int open_flanks)
{
    unsigned last = (unsigned)search->highest / COST_SIDE;
    for (; search->waiting && search->bucket <= last; search->bucket++) {
        if (search->goal != NO_GOAL &&
            (unsigned)search->levels[search->goal] / COST_SIDE <= search->bucket)
            return;
        size_t room = DIRECTIONS * (size_t)search->waiting + LANES;
        if (room >= search->found.capacity)
            LIST_RESERVE(search->found, room);
        int *found = search->found.items;
        enqueue(search, found, (int)(expand_bucket(search, squares, open_flanks, found) - found));
    }
}

/* With constants, each way of moving gets loops of its own. */
SIMD_INLINE void run_kernel(struct search *search)
{
    int open_flanks = search->map->open_flanks;
    if (search->map->grid->shape != SHAPE_SQUARE)
        run(search, false, 0);
    else if (open_flanks == NO_CORNER_MOVES)
        run(search, true, NO_CORNER_MOVES);
    else if (open_flanks == 2)
        run(search, true, 2);
    else if (open_flanks == 1)
        run(search, true, 1);
    else
        run(search, true, 0);
}

SIMD_DISPATCH(run_search, run_kernel, struct search *)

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
    return levels + margin(map->grid);
}

/* Returns the level of every slot. With a goal, only those on the cheapest ways to it are sure. */
static int32_t *find_levels(const struct cost_map *map, const struct field_source *sources,
                            size_t count, int32_t highest, int goal)
{
    struct search search = {map, unseen_levels(map), highest, goal, .bucket = UINT32_MAX};
    LIST_ADD(search.entries, (struct entry){0}); /* NO_ENTRY */
    for (size_t i = 0; i < count; i++) {
        int slot = grid_slot(map->grid, sources[i].at);
        int32_t level = sources[i].cost + FIELD_MOST;
        search.levels[slot] = MIN(search.levels[slot], level);
        search.bucket = MIN(search.bucket, (unsigned)level / COST_SIDE);
        reserve(&search, 1);
        search.spare = file_entry(&search, search.spare, slot, level);
    }
    run_search(&search);
    for (size_t i = 0; i < count; i++) { /* a barred source gets its level only now */
        int32_t *level = &search.levels[grid_slot(map->grid, sources[i].at)];
        *level = (int32_t)MIN((uint32_t)*level, (uint32_t)(sources[i].cost + FIELD_MOST));
    }
    free(search.entries.items);
    free(search.found.items);
    return search.levels;
}

static void free_levels(const struct cost_map *map, int32_t *levels)
{
    free(levels - margin(map->grid));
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

void field_measure(const struct cost_map *map, const struct field_source *sources, size_t count,
                   int32_t most, float *costs)
{
    int32_t *levels = find_levels(map, sources, count, most + FIELD_MOST, NO_GOAL);
    write_costs(map->grid, levels, most + FIELD_MOST, costs);
    free_levels(map, levels);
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
    LIST_OF(struct field_source) sources = {0};
    for (struct tile at = {0, 0}; at.row < grid->height; at.row++) {
        for (at.col = 0; at.col < grid->width; at.col++) {
            if (!isfinite(costs[at.row * grid->width + at.col]))
                cost_map_row(map, at.row)[at.col] = 0;
            else if (!is_outdone(map, costs, at))
                LIST_ADD(sources, (struct field_source){at, fleeing_cost(grid, costs, at)});
        }
    }
    field_measure(map, sources.items, sources.count, FIELD_MOST, costs);
    free(sources.items);
}

/* Returns the neighbour from which the cheapest way comes to a slot. It prefers a side. */
static int step_back(const struct cost_map *map, const int32_t *levels, int slot)
{
    const int *offsets = map->grid->offsets[slot & 1];
    uint8_t around[DIRECTIONS] = {0};
    for (int i = 0;; i++) {
        bool corner = i >= map->grid->facts->side_count;
        int32_t move = map->costs[slot] * (corner ? map->corner_cost : COST_SIDE);
        around[i] = map->costs[slot + offsets[i]];
        if (levels[slot + offsets[i]] == levels[slot] - move &&
            cost_map_allows(around, i, corner, map->open_flanks))
            return slot + offsets[i];
    }
}

struct route field_route(const struct cost_map *map, struct tile from, struct tile to)
{
    int first = grid_slot(map->grid, from), last = grid_slot(map->grid, to);
    struct route route = {0};
    if (!map->costs[first] || !map->costs[last])
        return route;
    int32_t *levels =
        find_levels(map, &(struct field_source){from, -FIELD_MOST}, 1, 2 * FIELD_MOST, last);
    if (levels[last] <= 2 * FIELD_MOST) {
        route.count = 1;
        for (int slot = last; slot != first; slot = step_back(map, levels, slot))
            route.count++;
        route.tiles = alloc_array((size_t)route.count, sizeof *route.tiles);
        route.tiles[0] = from;
        for (int slot = last, i = route.count; slot != first; slot = step_back(map, levels, slot))
            route.tiles[--i] = grid_slot_tile(map->grid, slot);
    }
    free_levels(map, levels);
    return route;
}
