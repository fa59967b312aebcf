/*
 * A candidate is a straight line between two walkable tiles. Whether the walk round is long is
 * found by a search of limited depth from one end. Each search also shows that the way round is
 * short for most candidates near it, so few need a search of their own, and the time grows only
 * with the map.
 */
#include "level/shortcuts.h"

#include <stdlib.h>

#include "grid/flood.h"
#include "grid/morphology.h"

enum { LOTS = 32, SEARCHES_PER_REPORT = 256 };

struct candidate {
    int from, to;  /* slots */
    uint16_t walk; /* the way round is known to be no longer than this */
    uint8_t side, length;
};

struct search {
    const struct grid *grid;
    LIST_OF(struct candidate) candidates; /* in the order of `from` */
    int *first;                           /* by slot: 1 + the index of its first candidate, or 0 */
    struct flood flood;
};

static int next_slot(const struct grid *grid, int slot, int side)
{
    return slot + grid->offsets[slot & 1][side];
}

static void find_candidates(struct search *search, const struct plane *walkable,
                            const struct shortcut_params *params)
{
    const struct grid *grid = search->grid;
    struct plane shores = morphology_dilate(grid, params->through);
    plane_keep(&shores, walkable);
    int count = 0, *slots = plane_slots(&shores, grid, &count);
    uint8_t *through = plane_unpack(params->through, grid);
    for (int i = 0; i < count; i++) {
        /* Half of the sides are enough, since the other half give the same lines backwards. */
        for (int side = 0; side < grid->facts->side_count / 2; side++) {
            int end = next_slot(grid, slots[i], side), length = 0;
            for (; through[end] && length < params->longest; length++)
                end = next_slot(grid, end, side);
            if (length == 0 || search->flood.steps[end] == FLOOD_CLOSED)
                continue;
            LIST_ADD(search->candidates,
                     (struct candidate){slots[i], end, UINT16_MAX, (uint8_t)side, (uint8_t)length});
            if (!search->first[slots[i]])
                search->first[slots[i]] = (int)search->candidates.count;
        }
    }
    free(through);
    free(slots);
    plane_free(&shores);
}

/* Rules out each candidate that would bring one of its ends nearer to the start. */
static void keep_distances(struct search *search, struct tile start)
{
    struct flood *flood = &search->flood;
    flood_add(flood, start);
    flood_spread(flood, FLOOD_NO_LIMIT, FLOOD_NO_GOAL);
    for (size_t i = 0; i < search->candidates.count; i++) {
        struct candidate *candidate = &search->candidates.items[i];
        if (abs(flood->steps[candidate->from] - flood->steps[candidate->to]) >
            candidate->length + 1)
            candidate->walk = 0;
    }
    flood_reset(flood, FLOOD_UNSEEN);
}

static int rank_of(const struct candidate *candidate, struct rng rng)
{
    return (candidate->length - 1) * LOTS + (int)(level_lot(rng, candidate->from) % LOTS);
}

/*
 * Returns the candidates' indices, the shortest first and otherwise by lot. It is a counting sort.
 */
static int *order_candidates(const struct search *search, struct rng rng)
{
    int starts[SHORTCUT_LONGEST * LOTS + 1] = {0}, count = (int)search->candidates.count;
    for (int i = 0; i < count; i++)
        starts[rank_of(&search->candidates.items[i], rng) + 1]++;
    for (int rank = 1; rank < COUNT_OF(starts); rank++)
        starts[rank] += starts[rank - 1];
    int *order = alloc_zeroed((size_t)count, sizeof *order);
    for (int i = 0; i < count; i++)
        order[starts[rank_of(&search->candidates.items[i], rng)]++] = i;
    return order;
}

/*
 * Notes, for each candidate with both ends in the flood, the walk between them by way of its
 * source.
 */
static void note_walks(struct search *search)
{
    const struct flood *flood = &search->flood;
    const struct candidate *end = search->candidates.items + search->candidates.count;
    for (int i = 0; i < flood->count; i++) {
        int slot = flood->reached[i];
        if (!search->first[slot])
            continue;
        for (struct candidate *near = &search->candidates.items[search->first[slot] - 1];
             near < end && near->from == slot; near++)
            if (flood->steps[near->to] >= 0)
                near->walk = (uint16_t)MIN(near->walk, flood->steps[slot] + flood->steps[near->to]);
    }
}

static bool saves_more_than(struct search *search, const struct candidate *candidate, int walk)
{
    struct flood *flood = &search->flood;
    flood_add(flood, grid_slot_tile(search->grid, candidate->from));
    flood_spread(flood, walk, candidate->to);
    bool saves = flood->steps[candidate->to] < 0;
    if (!saves) {
        flood_spread(flood, walk / 2, FLOOD_NO_GOAL);
        note_walks(search);
    }
    flood_reset(flood, FLOOD_UNSEEN);
    return saves;
}

static void open_line(struct search *search, const struct candidate *candidate,
                      struct plane *walkable)
{
    for (int slot = candidate->from; slot != candidate->to;
         slot = next_slot(search->grid, slot, candidate->side)) {
        search->flood.steps[slot] = FLOOD_UNSEEN;
        plane_put(walkable, grid_slot_tile(search->grid, slot), true);
    }
}

bool shortcuts_open(struct level *level, const struct shortcut_params *params, struct error *error)
{
    struct plane walkable = plane_clone(&level->map.walkable);
    struct search search = {level->grid,
                            .first = alloc_zeroed(grid_slots(level->grid), sizeof(int)),
                            .flood = flood_make(level->grid, &walkable)};
    find_candidates(&search, &walkable, params);
    if (params->keep_distances)
        keep_distances(&search, level->map.start);
    int *order = order_candidates(&search, params->rng);
    int opened = 0, searches = 0;
    bool ok = true;
    for (const int *least = params->walks; *least; least++) {
        for (size_t i = 0; ok && opened < params->count && i < search.candidates.count; i++) {
            struct candidate *candidate = &search.candidates.items[order[i]];
            int walk = *least + params->walk_per_tile * candidate->length;
            if (candidate->walk <= walk)
                continue;
            if (saves_more_than(&search, candidate, walk)) {
                open_line(&search, candidate, &walkable);
                opened++;
            }
            if (++searches % SEARCHES_PER_REPORT == 0)
                ok = progress_report(level->progress, "shortcuts", (int64_t)i,
                                     (int64_t)search.candidates.count, error);
        }
    }
    if (opened)
        tile_map_reshape(&level->map, &walkable);
    free(order);
    free(search.candidates.items);
    free(search.first);
    flood_free(&search.flood);
    plane_free(&walkable);
    return ok;
}
