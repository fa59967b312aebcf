/*
 * A candidate is a straight line between two walkable tiles. Whether the walk round is long is
 * found by a search of limited depth from one end. Each search also shows that the way round is
 * short for most candidates near it, so few need a search of their own, and the time grows only
 * with the map.
 */
#include "level/inside.h"

enum {
    LONGEST_TUNNEL = 6,
    LOTS = 32,
    BAND = 1 << 14, /* candidates; the part of the map that so many cover stays in the cache */
};

struct search {
    const struct grid *grid;
    shortcut_list candidates; /* in the order of `from` */
    int *first;               /* by slot: 1 + the index of its first candidate, or 0 */
    LIST_OF(int) near;        /* room for note_walks() to list candidates in */
    struct flood flood;
    struct plane walkable; /* with the shortcuts so far */
    int opened;
};

static int next_slot(const struct grid *grid, int slot, int side)
{
    return slot + grid->offsets[slot & 1][side];
}

static bool is_mostly_on(const struct grid *grid, const struct plane *tiles,
                         const struct shortcut *line)
{
    int count = 0;
    for (int i = 0, slot = line->from; i < line->length; i++) {
        slot = next_slot(grid, slot, line->side);
        count += plane_get(tiles, grid_slot_tile(grid, slot));
    }
    return 2 * count >= line->length;
}

shortcut_list shortcuts_list(const struct level *level, const struct plane *through, int longest)
{
    enum { THROUGH = 1, WALKABLE };
    const struct grid *grid = level->grid;
    SCOPED(plane_free) struct plane shores = morphology_dilate(grid, through);
    plane_keep(&shores, &level->map.walkable);
    int count = 0;
    SCOPED_MEMORY int *slots = plane_slots(&shores, grid, &count);
    SCOPED_MEMORY uint8_t *ground = plane_unpack(through, grid);
    for (int i = 0; i < count; i++)
        ground[slots[i]] |= WALKABLE;
    shortcut_list lines = {0};
    for (int i = 0; i < count; i++) {
        /* Half of the sides are enough, since the other half give the same lines backwards. */
        for (uint8_t side = 0; side < grid->facts->side_count / 2; side++) {
            int end = next_slot(grid, slots[i], side), length = 0;
            for (; ground[end] & THROUGH && length < longest; length++)
                end = next_slot(grid, end, side);
            if (length && ground[end] & WALKABLE)
                LIST_ADD(lines,
                         (struct shortcut){slots[i], end, UINT16_MAX, side, (uint8_t)length});
        }
    }
    return lines;
}

static void find_candidates(struct search *search, const struct level *level,
                            const struct shortcut_params *params)
{
    shortcut_list lines = search->candidates =
        shortcuts_list(level, params->through, params->longest);
    search->candidates.count = 0;
    LIST_EACH(lines, line) {
        if (params->shunned && is_mostly_on(search->grid, params->shunned, line))
            continue;
        search->candidates.items[search->candidates.count++] = *line;
        if (!search->first[line->from])
            search->first[line->from] = (int)search->candidates.count;
    }
}

/* Rules out each candidate that would bring one of its ends nearer to the start. */
static void keep_distances(struct search *search, struct tile start)
{
    struct flood *flood = &search->flood;
    flood_add(flood, start);
    flood_spread(flood, FLOOD_NO_LIMIT, FLOOD_NO_GOAL);
    LIST_EACH(search->candidates, line)
        if (abs(flood->steps[line->from] - flood->steps[line->to]) > line->length + 1)
            line->walk = 0;
    flood_reset(flood, FLOOD_UNSEEN);
}

static int rank_of(const struct shortcut *candidate, struct rng rng)
{
    return (candidate->length - 1) * LOTS + (int)(level_lot(rng, candidate->from) % LOTS);
}

/* Returns the indices of a band's candidates, the shortest first and otherwise by lot. */
static int *order_candidates(const struct shortcut *band, int count, struct rng rng)
{
    int starts[SHORTCUT_LONGEST * LOTS + 1] = {0}; /* for a counting sort */
    for (int i = 0; i < count; i++)
        starts[rank_of(&band[i], rng) + 1]++;
    for (int rank = 1; rank < COUNT_OF(starts); rank++)
        starts[rank] += starts[rank - 1];
    int *order = alloc_zeroed((size_t)count, sizeof *order);
    for (int i = 0; i < count; i++)
        order[starts[rank_of(&band[i], rng)]++] = i;
    return order;
}

/*
 * Notes, for each candidate with both ends in the flood, the walk between them by way of its
 * source. To avoid branches, it lists the first candidate of each slot, and each adds the next.
 */
static void note_walks(struct search *search)
{
    const struct flood *flood = &search->flood;
    struct shortcut *candidates = search->candidates.items;
    LIST_RESERVE(search->near, (size_t)flood->count * MOST_SIDES / 2);
    int *near = search->near.items, count = 0, last = (int)search->candidates.count - 1;
    for (int i = 0; i < flood->count; i++) {
        near[count] = search->first[flood_slot(flood, i)] - 1;
        count += near[count] >= 0;
    }
    for (int i = 0; i < count; i++) {
        struct shortcut *candidate = &candidates[near[i]];
        uint16_t beyond = (uint16_t)flood->steps[candidate->to]; /* huge if it was not reached */
        candidate->walk = (uint16_t)MIN(candidate->walk, flood->steps[candidate->from] + beyond);
        near[count] = near[i] + 1;
        count += near[i] < last && candidate[1].from == candidate->from;
    }
}

static bool saves_more_than(struct search *search, const struct shortcut *candidate, int walk)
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

static void open_line(struct search *search, const struct shortcut *candidate)
{
    for (int slot = candidate->from; slot != candidate->to;
         slot = next_slot(search->grid, slot, candidate->side)) {
        search->flood.steps[slot] = FLOOD_UNSEEN;
        plane_put(&search->walkable, grid_slot_tile(search->grid, slot), true);
    }
    search->opened++;
}

/* Opens the best of some candidates, until `most` shortcuts are open on the whole map. */
static void open_band(struct search *search, const struct shortcut_params *params,
                      const struct shortcut *band, int count, int most)
{
    SCOPED_MEMORY int *order = order_candidates(band, count, params->rng);
    for (const int *least = params->walks; *least; least++) {
        for (int i = 0; search->opened < most && i < count; i++) {
            const struct shortcut *candidate = &band[order[i]];
            int walk = *least + params->walk_per_tile * candidate->length;
            if (candidate->walk > walk && saves_more_than(search, candidate, walk))
                open_line(search, candidate);
        }
    }
}

/* A large map is done in bands from the top down, and each band gets its share of the count. */
bool shortcuts_open(struct level *level, const struct shortcut_params *params, struct error *error)
{
    struct search search = {level->grid,
                            .first = alloc_zeroed(grid_slots(level->grid), sizeof(int)),
                            .flood = flood_make(level->grid, &level->map.walkable),
                            .walkable = plane_clone(&level->map.walkable)};
    find_candidates(&search, level, params);
    if (params->keep_distances)
        keep_distances(&search, level->map.start);

    int64_t total = (int64_t)search.candidates.count, bands = (total + BAND - 1) / BAND;
    bool ok = true;
    for (int64_t band = 0; ok && band < bands; band++) {
        int64_t first = total * band / bands, end = total * (band + 1) / bands;
        int64_t rounding = (int64_t)(params->rng.state % (uint64_t)bands);
        open_band(&search, params, search.candidates.items + first, (int)(end - first),
                  (int)((params->count * (band + 1) + rounding) / bands));
        ok = progress_report(level->progress, "shortcuts", end, total, error);
    }
    if (search.opened)
        tile_map_reshape(&level->map, &search.walkable);
    free(search.candidates.items);
    free(search.first);
    free(search.near.items);
    flood_free(&search.flood);
    plane_free(&search.walkable);
    return ok;
}

/* The pass that digs extra tunnels, so that there is more than one way through the cave */

static bool loops_run(struct level *level, const void *params, struct error *error)
{
    (void)params;
    if (!level->join->loops || !level_is_joined(level))
        return true;
    SCOPED(plane_free) struct plane rock = tile_map_open_tiles(&level->map);
    plane_invert(&rock);
    level_spare_kept(level, &rock);
    struct shortcut_params tunnels = {.through = &rock,
                                      .longest = LONGEST_TUNNEL,
                                      .count = level->join->loops,
                                      .walks = (const int[]){40, 16, 0},
                                      .walk_per_tile = 2,
                                      .rng = rng_branch_text(level->rng, "loops"),
                                      .keep_distances = level->keep_route_long};
    return shortcuts_open(level, &tunnels, error);
}

const struct pass loops_pass = {.run = loops_run};
