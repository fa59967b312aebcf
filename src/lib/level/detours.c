/*
 * Finds the other ways to the exit from two fields of distances, with no search for each. The sum
 * of a tile's distances from the origin and from the exit is the length of the best walk by way of
 * it. That sum has a valley along the far side of each loop, and a peak at the end of each spur.
 */
#include "level/errand.h"
#include "level/passes.h"

enum {
    LONGEST_TUNNEL = 9,
    LEAST_OBSTACLE = 8, /* tiles; to go round a smaller one is no choice of way */
    FORK_SLACK = 22,    /* the percentage by which a second way may be longer, or shorter */
    FORK_TRIES = 100,
};

struct detour_survey detour_survey_make(const struct level *level, struct plane open,
                                        struct tile origin, unsigned keys)
{
    const struct grid *grid = level->grid;
    const struct tile_map *map = &level->map;
    SCOPED(plane_free) struct plane allowed = tile_map_passable(map, keys);
    plane_keep(&allowed, &open);
    plane_put(&allowed, map->exit, false); /* Stepping on it would end the walk. */
    return (struct detour_survey){
        level, open, (int32_t *)distances_measure(grid, &allowed, origin).costs,
        (int32_t *)distances_measure(grid, &open, map->exit).costs, grid_slot(grid, origin)};
}

void detour_survey_free(struct detour_survey *survey)
{
    plane_free(&survey->open);
    free(survey->there);
    free(survey->onward);
}

static int cost_across(struct shortcut detour)
{
    return detour.length ? (detour.length + 1) * COST_SIDE : 0;
}

int detour_excess(const struct detour_survey *survey, struct shortcut detour)
{
    int cost = survey->there[detour.from] + cost_across(detour) + survey->onward[detour.to];
    return (cost - survey->onward[survey->origin]) / COST_SIDE;
}

int detour_rest(const struct detour_survey *survey, int slot)
{
    return (survey->onward[survey->origin] + survey->onward[slot] - survey->there[slot]) /
           (2 * COST_SIDE);
}

/* Returns the neighbour that route_descend() would step to. */
static inline int step_down(const struct grid *grid, const int32_t *costs, int slot)
{
    const int *offsets = grid->offsets[slot & 1];
    int sides = grid->facts->side_count, i = 0;
    for (; i < sides; i++)
        if (costs[slot + offsets[i]] == costs[slot] - COST_SIDE)
            return slot + offsets[i];
    while (costs[slot + offsets[i]] != costs[slot] - COST_CORNER ||
           costs[slot + offsets[i % sides]] < 0 || costs[slot + offsets[(i + 1) % sides]] < 0)
        i++;
    return slot + offsets[i];
}

struct walk detour_walk(const struct detour_survey *survey, struct shortcut detour)
{
    const struct grid *grid = survey->level->grid;
    int there = survey->there[detour.from], slot = detour.from, count = 0;
    int total = there + cost_across(detour) + survey->onward[detour.to];
    struct walk_step *steps = alloc_array((size_t)total / COST_SIDE + 1, sizeof *steps);
    for (; slot != survey->origin; slot = step_down(grid, survey->there, slot))
        steps[count++] = (struct walk_step){slot, survey->there[slot]};
    steps[count++] = (struct walk_step){slot, 0};
    for (int i = 0; i < count / 2; i++)
        SWAP(steps[i], steps[count - 1 - i]);

    struct walk walk = {steps, .from = count - 1};
    for (slot = detour.from; slot != detour.to;) {
        slot += grid->offsets[slot & 1][detour.side];
        steps[count++] = (struct walk_step){slot, there += COST_SIDE};
    }
    walk.to = count - 1;
    while (survey->onward[slot] > 0) {
        slot = step_down(grid, survey->onward, slot);
        steps[count++] = (struct walk_step){slot, total - survey->onward[slot]};
    }
    walk.count = count;
    return walk;
}

void walk_put(const struct grid *grid, const struct walk *walk, struct plane *plane)
{
    for (int i = 0; i < walk->count; i++)
        plane_put(plane, grid_slot_tile(grid, walk->steps[i].slot), true);
}

/* Whether the walk by way of a slot is no longer than by any beside it, or else no shorter. */
static bool is_valley_or_peak(const struct detour_survey *survey, int slot)
{
    const struct grid *grid = survey->level->grid;
    int own = survey->there[slot] + survey->onward[slot], lower = 0, higher = 0, ways = 0;
    for (int side = 0; side < grid->facts->side_count; side++) {
        int beside = slot + grid->offsets[slot & 1][side];
        int open = survey->there[beside] >= 0;
        int sum = survey->there[beside] + survey->onward[beside];
        lower |= open & (sum < own);
        higher |= open & (sum > own);
        ways += open;
    }
    return !lower || (!higher && ways <= grid->facts->side_count / 2);
}

void detours_add_natural(shortcut_list *detours, const struct detour_survey *survey,
                         const struct plane *ground, int least_excess)
{
    int count = 0, least = survey->onward[survey->origin] + least_excess * COST_SIDE;
    SCOPED_MEMORY int *slots = plane_slots(ground, survey->level->grid, &count);
    for (const int *slot = slots; slot < slots + count; slot++)
        if (survey->there[*slot] >= 0 && survey->there[*slot] + survey->onward[*slot] >= least &&
            is_valley_or_peak(survey, *slot))
            LIST_ADD(*detours, detour_by(*slot));
}

/* Returns a new plane of the rock and the pools that may be opened, where they do not touch. */
static struct plane find_diggable(const struct detour_survey *survey, const struct plane *spared)
{
    const struct level *level = survey->level;
    const struct tile_map *map = &level->map;
    SCOPED(plane_free) struct plane ends = tile_map_bare_ground(map);
    SCOPED(plane_free) struct plane shallows = tile_map_tiles_of(map, TILE_SHALLOWS);
    plane_add(&ends, &shallows);
    plane_keep(&ends, &survey->open);
    plane_put(&ends, map->exit, false);
    level_spare_kept(level, &ends);
    plane_remove(&ends, spared);
    SCOPED(plane_free) struct plane barred = plane_clone(&map->walkable);
    plane_remove(&barred, &ends);
    plane_morph(level->grid, &barred, morphology_dilate);
    SCOPED(plane_free) struct plane bridges = tile_map_tiles_like(map, TILE_BRIDGE);
    for (int i = 0; i < 3; i++) /* Two bridges side by side would look like a mistake. */
        plane_morph(level->grid, &bridges, morphology_dilate);

    SCOPED(plane_free) struct plane pools = tile_map_open_tiles(map);
    SCOPED(plane_free) struct plane clear_of_rock = morphology_erode(level->grid, &pools);
    plane_remove(&pools, &map->walkable);
    struct plane diggable = morphology_dilate(level->grid, &pools);
    plane_invert(&diggable);
    plane_remove(&clear_of_rock, &bridges);
    plane_add(&diggable, &clear_of_rock);
    plane_remove(&diggable, &map->walkable);
    plane_remove(&diggable, &barred);
    level_spare_kept(level, &diggable);
    return diggable;
}

/* Whether a way touches open tiles only with its ends, so that its length is what it seems. */
static bool is_enclosed(const struct detour_survey *survey, struct shortcut way)
{
    const struct grid *grid = survey->level->grid;
    int slot = way.from + grid->offsets[way.from & 1][way.side];
    for (int i = 2; i < way.length; i++) {
        slot += grid->offsets[slot & 1][way.side];
        for (int side = 0; side < grid->facts->side_count; side++)
            if (survey->onward[slot + grid->offsets[slot & 1][side]] >= 0)
                return false;
    }
    return true;
}

void detours_add_dug(shortcut_list *detours, const struct detour_survey *survey,
                     const struct plane *spared, int least_excess)
{
    const struct level *level = survey->level;
    SCOPED(plane_free) struct plane diggable = find_diggable(survey, spared);
    SCOPED_MEMORY shortcut_list ways = shortcuts_list(level, &diggable, LONGEST_TUNNEL);
    LIST_EACH(ways, found) {
        if (survey->there[found->from] < 0 || survey->there[found->to] < 0)
            continue;
        struct shortcut way = *found;
        if (detour_rest(survey, way.to) > detour_rest(survey, way.from)) {
            SWAP(way.from, way.to);
            way.side = (uint8_t)grid_opposite(level->grid, way.side);
        }
        if (detour_excess(survey, way) >= least_excess && is_enclosed(survey, way))
            LIST_ADD(*detours, way);
    }
}

void detour_dig(const struct grid *grid, struct tile_map *map, struct shortcut detour)
{
    struct tile at = grid_slot_tile(grid, detour.from);
    for (int i = 0; i < detour.length; i++) {
        at = grid_side(grid, at, detour.side);
        tile_map_set(map, at, kind_crossing(tile_map_kind(map, at)));
    }
}

/* The pass that gives a level a second way to its exit */

/* Whether some tiles lead all the way round a large piece of rock or pool. */
static bool surround_obstacle(const struct level *level, const struct plane *tiles)
{
    const struct grid *grid = level->grid;
    SCOPED(plane_free) struct plane rest = plane_clone(tiles);
    plane_invert(&rest);
    SCOPED(islands_free) struct islands pieces = islands_find_touching(grid, &rest);
    SCOPED_MEMORY int *solid = alloc_zeroed((size_t)pieces.count, sizeof *solid);
    ISLANDS_EACH_SPAN(&pieces, grid, row, span) {
        int *count = &solid[span->island];
        if (row == 1 || row == grid->height - 2 || span->first == 1 ||
            span->last == grid->width - 2)
            *count = INT32_MIN; /* It reaches the ring. */
        for (int col = span->first; *count >= 0 && col <= span->last; col++)
            *count += !plane_get(&level->map.walkable, (struct tile){col, row});
    }
    for (int piece = 0; piece < pieces.count; piece++)
        if (solid[piece] >= LEAST_OBSTACLE)
            return true;
    return false;
}

/* Digs the shortest way that goes round an obstacle together with the `fair` tiles, if any does. */
static bool dig_fork(struct level *level, const struct detour_survey *survey,
                     const struct plane *fair, int slack)
{
    SCOPED_MEMORY shortcut_list ways = {0};
    SCOPED_MEMORY ranked_list heap = {0};
    detours_add_dug(&ways, survey, &(struct plane){0}, -slack);
    if (!ways.count)
        return false;
    for (int i = 0; i < (int)ways.count; i++) {
        int excess = detour_excess(survey, ways.items[i]);
        if (excess <= slack)
            LIST_ADD(heap, ranked_by_score(2 * MIN(excess, 0) - ways.items[i].length, i));
    }
    heap_make(&heap);
    for (int try = 0; heap.count && try < FORK_TRIES; try++, heap_pop(&heap)) {
        struct shortcut way = ways.items[heap.items[0].item];
        SCOPED(walk_free) struct walk walk = detour_walk(survey, way);
        SCOPED(plane_free) struct plane both = plane_clone(fair);
        walk_put(level->grid, &walk, &both);
        if (surround_obstacle(level, &both)) {
            detour_dig(level->grid, &level->map, way);
            return true;
        }
    }
    return false;
}

/* A plan has its own ways, and a new one might lead round a drawn lock. */
static bool fork_run(struct level *level, const void *params, struct error *error)
{
    (void)params;
    const struct tile_map *map = &level->map;
    if (!level->join->fork || !level_is_joined(level) || level->graph ||
        things_locks(&map->things, THING_LOCK) || !reach_exit(level->grid, map, map->start, 0))
        return true;
    struct plane open = level_reach(level, 0, NO_TILE);
    SCOPED(detour_survey_free)
    struct detour_survey survey = detour_survey_make(level, open, map->start, 0);
    int slack = survey.onward[survey.origin] / COST_SIDE * FORK_SLACK / 100;
    SCOPED(plane_free) struct plane fair = plane_clone(&open); /* the ways that are no longer */
    PLANE_EACH(&fair, tile)
        if (detour_excess(&survey, detour_by(grid_slot(level->grid, tile))) > slack)
            plane_put(&fair, tile, false);
    if (surround_obstacle(level, &fair) || !dig_fork(level, &survey, &fair, slack))
        return true;
    return widen_pass.run(level, NULL, error);
}

const struct pass fork_pass = {.run = fork_run};
