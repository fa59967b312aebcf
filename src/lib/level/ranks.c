/* Ranks tiles as places for things, and keeps the best of many on a heap. */
#include "level/inside.h"

enum {
    NEAR = 3,             /* steps; what is so near the route is noticed from it */
    LEAST_NOOK_DEPTH = 3, /* steps from the route to the end of a side passage */
};

static struct flood flood_from_route(const struct level *level, const struct route *route)
{
    struct flood flood = flood_make(level->grid, &level->map.walkable);
    for (int i = 0; i < route->count; i++)
        flood_add(&flood, route->tiles[i]);
    flood_spread(&flood, FLOOD_NO_LIMIT, FLOOD_NO_GOAL);
    return flood;
}

/* A true dead end has one way out. A cave has few of those, so its farthest nooks count too. */
static bool is_dead_end(const struct flood *from_route, int slot)
{
    const struct grid *grid = from_route->grid;
    int ways = 0, steps = from_route->steps[slot];
    bool farthest = steps >= LEAST_NOOK_DEPTH;
    for (int side = 0; side < grid->facts->side_count; side++) {
        int beside = from_route->steps[slot + grid->offsets[slot & 1][side]];
        ways += beside != FLOOD_CLOSED;
        farthest = farthest && beside <= steps;
    }
    return ways == 1 || (farthest && ways <= grid->facts->side_count / 2);
}

/*
 * Walks from a dead end toward the route until it comes beside the way of a deeper one, and returns
 * how many steps that took. So two nooks of one pocket do not both get credit for its depth.
 */
static int walk_own_branch(const struct flood *from_route, bool *walked, int slot)
{
    const struct grid *grid = from_route->grid;
    int length = 0;
    for (int last = slot, met = 0; !met && from_route->steps[slot] > 0; length++) {
        int next = slot;
        for (int side = 0; side < grid->facts->side_count; side++) {
            int beside = slot + grid->offsets[slot & 1][side];
            met |= walked[beside] && beside != last;
            next = from_route->steps[beside] == from_route->steps[slot] - 1 ? beside : next;
        }
        walked[slot] = true;
        last = slot;
        slot = next;
    }
    return length;
}

uint8_t *ranks_of_dead_ends(const struct level *level, const struct route *route)
{
    SCOPED(flood_free) struct flood flood = flood_from_route(level, route);
    uint8_t *ranks = alloc_zeroed(grid_slots(level->grid), 1);
    SCOPED_MEMORY bool *walked = alloc_zeroed(grid_slots(level->grid), sizeof *walked);
    for (int i = flood.count - 1; i >= 0; i--) {
        int slot = flood_slot(&flood, i);
        if (is_dead_end(&flood, slot)) {
            int depth = walk_own_branch(&flood, walked, slot);
            ranks[slot] = (uint8_t)CLAMP(depth, 1, UINT8_MAX);
        }
    }
    return ranks;
}

/* Ranks the middle of the route's tiles from `first` to before `end`, and then each half. */
static void rank_stretch(const struct grid *grid, const struct route *route, int first, int end,
                         uint8_t *ranks)
{
    if (end - first < 2)
        return;
    int middle = (first + end) / 2;
    for (int i = middle - 1; i <= middle; i++) /* The first is in case the second is taken. */
        ranks[grid_slot(grid, route->tiles[i])] =
            (uint8_t)(MIN(end - first, UINT8_MAX) - (middle - i));
    rank_stretch(grid, route, first, middle - NEAR, ranks);
    rank_stretch(grid, route, middle + NEAR + 1, end, ranks);
}

uint8_t *ranks_along_route(const struct level *level, const struct route *route)
{
    SCOPED(plane_free) struct plane sights = tile_map_open_tiles(&level->map);
    SCOPED(plane_free) struct plane bare = tile_map_bare_ground(&level->map);
    SCOPED(flood_free) struct flood flood = flood_make(level->grid, &sights);
    plane_remove(&sights, &bare);
    PLANE_EACH(&sights, tile)
        flood_add(&flood, tile);
    flood_spread(&flood, NEAR, FLOOD_NO_GOAL);

    uint8_t *ranks = alloc_zeroed(grid_slots(level->grid), 1);
    for (int i = 0; i < route->count; i++)
        ranks[grid_slot(level->grid, route->tiles[i])] = 1;
    for (int first = 0, end = 0; end <= route->count; end++) {
        if (end == route->count || flood_has_reached(&flood, route->tiles[end])) {
            rank_stretch(level->grid, route, first, end, ranks);
            first = end + 1;
        }
    }
    return ranks;
}

uint8_t *ranks_of_prizes(const struct level *level, const struct route *route)
{
    enum { BY_ROUTE = 1, OFF_ROUTE, IN_POCKET, AT_END_OF_POCKET };
    SCOPED(flood_free) struct flood flood = flood_from_route(level, route);
    SCOPED(plane_free) struct plane bare = tile_map_bare_ground(&level->map);
    SCOPED(plane_free)
    struct plane behind = plane_make(level->grid);
    plane_add(&behind, &level->pockets);
    SCOPED(islands_free) struct islands pockets = islands_find(level->grid, &behind);
    SCOPED_MEMORY bool *has_end = alloc_zeroed((size_t)pockets.count, sizeof *has_end);
    uint8_t *ranks = alloc_zeroed(grid_slots(level->grid), 1);
    for (int i = flood.count - 1; i >= 0; i--) {
        int slot = flood_slot(&flood, i);
        struct tile tile = grid_slot_tile(level->grid, slot);
        ranks[slot] = flood.steps[slot] > NEAR ? OFF_ROUTE : BY_ROUTE;
        if (plane_get(&behind, tile) && plane_get(&bare, tile)) {
            int pocket = islands_at(&pockets, tile);
            ranks[slot] = has_end[pocket] ? IN_POCKET : AT_END_OF_POCKET;
            has_end[pocket] = true;
        }
    }
    return ranks;
}

/* Restores the heap below one node. */
static void sift_down(ranked_list *heap, size_t at)
{
    struct ranked sinking = heap->items[at];
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && heap->items[child + 1].rank > heap->items[child].rank;
        if (heap->items[child].rank <= sinking.rank)
            break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = sinking;
}

void heap_make(ranked_list *heap)
{
    for (size_t at = heap->count / 2; at-- > 0;)
        sift_down(heap, at);
}

void heap_replace(ranked_list *heap, struct ranked other)
{
    heap->items[0] = other;
    sift_down(heap, 0);
}

void heap_pop(ranked_list *heap)
{
    heap_replace(heap, heap->items[--heap->count]);
}
