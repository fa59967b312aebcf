/*
 * Dijkstra's search with buckets in place of a heap. A bucket spans the cost of the cheapest move,
 * so no tile in it can improve on another, and they are expanded in any order. The buckets form a
 * wheel, on which a source that begins far ahead waits for its turn to come round.
 */
#include "grid/field.h"

#include <stdlib.h>

#include "base/alloc.h"

/* The dearest move, 255 times twice COST_SIDE, goes less than once round. */
enum { BUCKETS = 512, NO_ENTRY = 0, NO_GOAL = -1 };

/* An entry is out of date once its slot has a lower cost. */
struct entry {
    int slot;
    int32_t cost;
    int next; /* in its bucket, or among the spare entries */
};

struct field_queue {
    LIST_OF(struct entry) entries;
    int spare, waiting;
    int32_t lowest; /* the lowest cost of any source */
    int buckets[BUCKETS];
};

/* A source in the ring has neighbours off the grid, so arrays by slot have a margin at each end. */
static size_t margin(const struct grid *grid)
{
    return (size_t)grid->pitch + 2;
}

struct terrain terrain_make(const struct grid *grid)
{
    uint8_t *costs = alloc_zeroed(grid_slots(grid) + 2 * margin(grid), 1);
    return (struct terrain){grid, costs + margin(grid), .open_flanks = 2, COST_CORNER};
}

void terrain_free(struct terrain *terrain)
{
    free(terrain->costs - margin(terrain->grid));
}

struct field field_make(const struct terrain *terrain)
{
    size_t slots = grid_slots(terrain->grid) + 2 * margin(terrain->grid);
    int32_t *costs = alloc_array(slots, sizeof *costs);
    for (size_t slot = 0; slot < slots; slot++)
        costs[slot] = FIELD_UNREACHED;
    struct field_queue *queue = alloc_zeroed(1, sizeof *queue);
    LIST_ADD(queue->entries, (struct entry){0}); /* NO_ENTRY */
    return (struct field){terrain, costs + margin(terrain->grid), queue};
}

void field_free(struct field *field)
{
    free(field->costs - margin(field->terrain->grid));
    free(field->queue->entries.items);
    free(field->queue);
}

/* Returns the number of a cost's bucket, which counts on through every turn of the wheel. */
static inline unsigned bucket_of(int32_t cost)
{
    return (unsigned)(cost + FIELD_MOST) / COST_SIDE;
}

static inline void enqueue(struct field_queue *queue, int slot, int32_t cost)
{
    if (queue->spare == NO_ENTRY) {
        queue->spare = (int)queue->entries.count;
        LIST_ADD(queue->entries, (struct entry){0});
    }
    int index = queue->spare, *bucket = &queue->buckets[bucket_of(cost) % BUCKETS];
    queue->spare = queue->entries.items[index].next;
    queue->entries.items[index] = (struct entry){slot, cost, *bucket};
    *bucket = index;
    queue->waiting++;
}

static void add_slot(struct field *field, int slot, int32_t cost)
{
    field->costs[slot] = cost;
    field->queue->lowest = field->queue->waiting ? MIN(field->queue->lowest, cost) : cost;
    enqueue(field->queue, slot, cost);
}

void field_add(struct field *field, struct tile source, int32_t cost)
{
    int slot = grid_slot(field->terrain->grid, source);
    if (cost < field->costs[slot])
        add_slot(field, slot, cost);
}

/* Which neighbours improve is worked out without a branch, since a processor cannot guess it. */
static inline void expand(struct field *field, struct entry from, int32_t most, bool squares)
{
    const struct terrain *terrain = field->terrain;
    const int *offsets = terrain->grid->offsets[from.slot & 1];
    uint8_t around[DIRECTIONS];
    int32_t costs[DIRECTIONS];
    unsigned better = 0;
    int neighbours = squares ? DIRECTIONS : MOST_SIDES;
    UNROLL(8)
    for (int i = 0; i < neighbours; i++) {
        int slot = from.slot + offsets[i];
        bool corner = squares && i >= FEWEST_SIDES;
        around[i] = terrain->costs[slot];
        costs[i] = from.cost + around[i] * (corner ? terrain->corner_cost : COST_SIDE);
        better |= (unsigned)(terrain_allows(around, i, corner, terrain->open_flanks) &
                             (costs[i] < field->costs[slot]))
                  << i;
    }
    for (; better; better &= better - 1) {
        int i = __builtin_ctz(better), slot = from.slot + offsets[i];
        if (costs[i] <= most) {
            field->costs[slot] = costs[i];
            enqueue(field->queue, slot, costs[i]);
        }
    }
}

static inline void empty_bucket(struct field *field, unsigned bucket, int32_t most, bool squares)
{
    struct field_queue *queue = field->queue;
    int index = queue->buckets[bucket % BUCKETS];
    queue->buckets[bucket % BUCKETS] = NO_ENTRY;
    while (index != NO_ENTRY) {
        struct entry entry = queue->entries.items[index];
        queue->entries.items[index].next = queue->spare;
        queue->spare = index;
        queue->waiting--;
        index = entry.next;
        if (entry.cost != field->costs[entry.slot])
            continue;
        if (bucket_of(entry.cost) == bucket)
            expand(field, entry, most, squares);
        else
            enqueue(queue, entry.slot, entry.cost);
    }
}

/* With a goal, the search stops once nothing that waits could make the way to it cheaper. */
__attribute__((flatten)) static void spread(struct field *field, int32_t most, int goal)
{
    for (unsigned bucket = bucket_of(field->queue->lowest); field->queue->waiting; bucket++) {
        if (goal != NO_GOAL && bucket_of(MIN(field->costs[goal], FIELD_MOST)) <= bucket)
            return;
        if (field->terrain->grid->shape == SHAPE_SQUARE) /* with a constant, each gets its loops */
            empty_bucket(field, bucket, most, true);
        else
            empty_bucket(field, bucket, most, false);
    }
}

void field_spread(struct field *field, int32_t most)
{
    spread(field, MIN(most, FIELD_MOST), NO_GOAL);
}

/*
 * Every tile becomes a source, at minus a little more than its cost. Being far away is then worth
 * more than the walk there costs, so a way out of a dead end is worth taking.
 */
void field_reverse(struct field *field)
{
    enum { LEFT_OUT = INT32_MIN }; /* no way improves on it */
    int slots = (int)grid_slots(field->terrain->grid);
    for (int slot = 0; slot < slots; slot++) {
        int32_t cost = field->costs[slot];
        if (cost == FIELD_UNREACHED)
            field->costs[slot] = LEFT_OUT;
        else
            add_slot(field, slot, CLAMP(-cost - cost / 5, -FIELD_MOST, FIELD_MOST));
    }
    spread(field, FIELD_MOST, NO_GOAL);
    for (int slot = 0; slot < slots; slot++)
        if (field->costs[slot] == LEFT_OUT)
            field->costs[slot] = FIELD_UNREACHED;
}

/* Returns the neighbour from which the cheapest way comes to a slot. It prefers a side. */
static int step_back(const struct field *field, int slot)
{
    const struct terrain *terrain = field->terrain;
    const int *offsets = terrain->grid->offsets[slot & 1];
    uint8_t around[DIRECTIONS];
    for (int i = 0;; i++) {
        bool corner = i >= terrain->grid->facts->side_count;
        int32_t move = terrain->costs[slot] * (corner ? terrain->corner_cost : COST_SIDE);
        around[i] = terrain->costs[slot + offsets[i]];
        if (field->costs[slot + offsets[i]] == field->costs[slot] - move &&
            terrain_allows(around, i, corner, terrain->open_flanks))
            return slot + offsets[i];
    }
}

struct route field_route(const struct terrain *terrain, struct tile from, struct tile to)
{
    int first = grid_slot(terrain->grid, from), last = grid_slot(terrain->grid, to);
    struct route route = {0};
    if (!terrain->costs[first] || !terrain->costs[last])
        return route;
    struct field field = field_make(terrain);
    field_add(&field, from, 0);
    spread(&field, FIELD_MOST, last);
    if (field.costs[last] != FIELD_UNREACHED) {
        route.count = 1;
        for (int slot = last; slot != first; slot = step_back(&field, slot))
            route.count++;
        route.tiles = alloc_array((size_t)route.count, sizeof *route.tiles);
        route.tiles[0] = from;
        for (int slot = last, i = route.count; slot != first; slot = step_back(&field, slot))
            route.tiles[--i] = grid_slot_tile(terrain->grid, slot);
    }
    field_free(&field);
    return route;
}
