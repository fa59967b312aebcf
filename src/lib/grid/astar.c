#include "grid/astar.h"

/* Of two tiles with the same f, the one nearer to the goal goes first. */
static bool goes_before(struct astar_entry a, struct astar_entry b)
{
    if (a.f != b.f)
        return a.f < b.f;
    return a.h != b.h ? a.h < b.h : a.slot < b.slot;
}

static void heap_push(struct astar *astar, struct astar_entry entry)
{
    LIST_ADD(astar->heap, entry);
    struct astar_entry *heap = astar->heap.items;
    size_t at = astar->heap.count - 1;
    for (; at > 0 && goes_before(entry, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static struct astar_entry heap_pop(struct astar *astar)
{
    struct astar_entry *heap = astar->heap.items;
    struct astar_entry first = heap[0], last = heap[--astar->heap.count];
    size_t at = 0;
    for (size_t child = 1; child < astar->heap.count; at = child, child = 2 * at + 1) {
        child += child + 1 < astar->heap.count && goes_before(heap[child + 1], heap[child]);
        if (!goes_before(heap[child], last))
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

uint32_t astar_cost(const struct astar *astar, struct tile tile)
{
    bool reached = plane_get(&astar->open, tile) || plane_get(&astar->closed, tile);
    return reached ? astar->costs[grid_slot(&astar->grid, tile)] : UNREACHED;
}

uint32_t astar_estimate(const struct astar *astar, struct tile tile)
{
    int moves = grid_moves(&astar->grid, tile, astar->goal), corners = 0;
    if (astar->grid.shape == SHAPE_SQUARE)
        corners = MIN(abs(tile.col - astar->goal.col), abs(tile.row - astar->goal.row));
    return (uint32_t)(COST_SIDE * (moves - corners) + COST_CORNER * corners);
}

/* Opens a tile at that cost, unless a way to it that is as good is known. */
static void offer(struct astar *astar, struct tile tile, uint32_t cost, enum direction direction)
{
    uint32_t known = astar_cost(astar, tile), estimate = astar_estimate(astar, tile);
    if (cost >= known)
        return;
    int slot = grid_slot(&astar->grid, tile);
    astar->open_count += known == UNREACHED;
    astar->costs[slot] = cost;
    astar->came_by[slot] = (uint8_t)direction;
    plane_put(&astar->open, tile, true);
    heap_push(astar, (struct astar_entry){cost + estimate, estimate, slot});
}

struct astar astar_start(const struct grid *grid, struct plane floor, struct tile from,
                         struct tile goal)
{
    struct astar astar = {
        .grid = *grid,
        .floor = floor,
        .from = from,
        .goal = goal,
        .open = plane_make(grid),
        .closed = plane_make(grid),
        .current = NO_TILE,
        .costs = alloc_array(grid_slots(grid), sizeof *astar.costs),
        .came_by = alloc_array(grid_slots(grid), sizeof *astar.came_by),
    };
    offer(&astar, from, 0, NORTH);
    return astar;
}

void astar_free(struct astar *astar)
{
    plane_free(&astar->floor);
    plane_free(&astar->open);
    plane_free(&astar->closed);
    free(astar->costs);
    free(astar->came_by);
    free(astar->heap.items);
    *astar = (struct astar){0};
}

bool astar_expand(struct astar *astar)
{
    const struct grid *grid = &astar->grid;
    if (!astar->open_count || astar_has_arrived(astar))
        return false;
    struct tile tile;
    do
        tile = grid_slot_tile(grid, heap_pop(astar).slot);
    while (!plane_get(&astar->open, tile));
    plane_put(&astar->open, tile, false);
    plane_put(&astar->closed, tile, true);
    astar->open_count--;
    astar->closed_count++;
    astar->current = tile;

    uint32_t cost = astar_cost(astar, tile);
    for (int i = 0; i < grid->facts->neighbour_count && !astar_has_arrived(astar); i++) {
        enum direction direction = grid->facts->neighbours[i];
        uint32_t step = i < grid->facts->side_count ? COST_SIDE : COST_CORNER;
        if (distance_can_step(grid, &astar->floor, tile, direction))
            offer(astar, grid_step(grid, tile, direction), cost + step, direction);
    }
    return true;
}

int astar_put_way(const struct astar *astar, struct plane *way)
{
    int moves = 0;
    for (struct tile at = astar->current; tile_exists(at); moves++) {
        plane_put(way, at, true);
        if (tile_same(at, astar->from))
            break;
        enum direction came_by = astar->came_by[grid_slot(&astar->grid, at)];
        at = grid_step(&astar->grid, at, direction_turn(came_by, DIRECTIONS / 2));
    }
    return moves;
}
