/*
 * This is a watershed on the distance from the walls. Eroding the cave again and again gives its
 * tiles at each depth. Going from the deepest outward, a piece that holds no chamber yet begins
 * one, and then all chambers grow to fill that depth. Two chambers therefore meet where it is
 * narrowest.
 */
#include "level/chambers.h"

#include <stdlib.h>

#include "grid/islands.h"
#include "grid/morphology.h"

enum {
    DEPTHS = 5, /* deeper tiles count as this deep, so that a dent does not split a great hall */
    LEAST_CORE = 3, /* tiles with no wall beside them that the smallest chamber has */
    UNLABELLED = -2,
};

/* Plane 0 has every tile that is not wall, and each later one those that lie a tile deeper. */
static int erode_cave(const struct grid *grid, const struct tile_map *map,
                      struct plane planes[DEPTHS])
{
    planes[0] = tile_map_open_tiles(map);
    for (int depth = 1; depth < DEPTHS; depth++) {
        planes[depth] = morphology_erode(grid, &planes[depth - 1]);
        if (plane_count(&planes[depth]) == 0) {
            plane_free(&planes[depth]);
            return depth;
        }
    }
    return DEPTHS;
}

/* Adds a chamber for each island of a depth that is large enough and has none. */
static void begin_chambers(const struct grid *grid, const struct plane *plane, int least,
                           struct chambers *chambers)
{
    struct islands islands = islands_find(grid, plane);
    bool *taken = alloc_zeroed((size_t)islands.count, sizeof *taken);
    for (size_t i = 0; i < chambers->centres.count; i++)
        taken[islands_at(&islands, chambers->centres.items[i])] = true;
    struct tile *centres = NULL; /* most depths begin no chamber, and need none */
    for (int island = 0; island < islands.count; island++) {
        if (taken[island] || islands.sizes[island] < least)
            continue;
        centres = centres ? centres : islands_centres(&islands, grid);
        LIST_ADD(chambers->centres, centres[island]);
    }
    free(centres);
    free(taken);
    islands_free(&islands);
}

/* The slots that have a label, in the order in which they got it. */
struct frontier {
    int *slots;
    int count;
};

/* Gives each tile of `plane` that can be reached from a chamber the label of the nearest one. */
static void grow_chambers(const struct grid *grid, const struct plane *plane, int *labels,
                          struct frontier *frontier)
{
    int count = 0, *slots = plane_slots(plane, grid, &count);
    for (int i = 0; i < count; i++)
        labels[slots[i]] = labels[slots[i]] == NO_CHAMBER ? UNLABELLED : labels[slots[i]];
    int *queue = frontier->slots, end = frontier->count, sides = grid->facts->side_count;
    for (int i = 0; i < end; i++) {
        int slot = queue[i], label = labels[slot];
        for (int side = 0; side < sides; side++) {
            int next = slot + grid->offsets[slot & 1][side], fresh = labels[next] == UNLABELLED;
            labels[next] = fresh ? label : labels[next];
            queue[end] = next;
            end += fresh;
        }
    }
    frontier->count = end;
    for (int i = 0; i < count; i++)
        labels[slots[i]] = MAX(labels[slots[i]], NO_CHAMBER);
    free(slots);
}

/* With no `labels` in *chambers, it finds only the centres. */
static void find(const struct grid *grid, const struct tile_map *map, bool with_walls,
                 struct chambers *chambers)
{
    struct plane planes[DEPTHS];
    int depths = erode_cave(grid, map, planes);
    struct frontier frontier = {
        chambers->labels ? alloc_array(grid_slots(grid), sizeof(int)) : NULL, 0};
    for (int depth = depths - 1; depth >= 0; depth--) {
        size_t before = chambers->centres.count;
        if (depth > 0)
            begin_chambers(grid, &planes[depth], depth == 1 ? LEAST_CORE : 1, chambers);
        for (size_t i = before; frontier.slots && i < chambers->centres.count; i++) {
            frontier.slots[frontier.count] = grid_slot(grid, chambers->centres.items[i]);
            chambers->labels[frontier.slots[frontier.count++]] = (int)i;
        }
        if (frontier.slots)
            grow_chambers(grid, &planes[depth], chambers->labels, &frontier);
        plane_free(&planes[depth]);
    }
    if (frontier.slots && with_walls) {
        struct plane interior = plane_make(grid);
        plane_invert(&interior);
        grow_chambers(grid, &interior, chambers->labels, &frontier);
        plane_free(&interior);
    }
    free(frontier.slots);
}

struct chambers chambers_find(const struct grid *grid, const struct tile_map *map, bool with_walls)
{
    struct chambers chambers = {.labels = alloc_array(grid_slots(grid), sizeof(int))};
    for (size_t slot = 0, slots = grid_slots(grid); slot < slots; slot++)
        chambers.labels[slot] = NO_CHAMBER;
    find(grid, map, with_walls, &chambers);
    return chambers;
}

int chambers_count(const struct grid *grid, const struct tile_map *map)
{
    struct chambers chambers = {0};
    find(grid, map, false, &chambers);
    int count = (int)chambers.centres.count;
    chambers_free(&chambers);
    return count;
}

void chambers_free(struct chambers *chambers)
{
    free(chambers->centres.items);
    free(chambers->labels);
    *chambers = (struct chambers){0};
}

static void add_neighbour(struct chamber_facts *facts, int neighbour)
{
    size_t at = 0;
    while (at < facts->neighbours.count && facts->neighbours.items[at] < neighbour)
        at++;
    if (at < facts->neighbours.count && facts->neighbours.items[at] == neighbour)
        return;
    LIST_ADD(facts->neighbours, neighbour);
    for (size_t i = facts->neighbours.count - 1; i > at; i--)
        facts->neighbours.items[i] = facts->neighbours.items[i - 1];
    facts->neighbours.items[at] = neighbour;
}

struct chamber_facts *chambers_describe(const struct chambers *chambers, const struct grid *grid,
                                        const int *distances)
{
    struct chamber_facts *all = alloc_zeroed(chambers->centres.count, sizeof *all);
    for (size_t i = 0; i < chambers->centres.count; i++)
        all[i].distance = -1;
    for (int slot = 0, slots = (int)grid_slots(grid); slot < slots; slot++) {
        int label = chambers->labels[slot];
        if (label == NO_CHAMBER)
            continue;
        struct chamber_facts *facts = &all[label];
        facts->size++;
        if (distances[slot] >= 0 && (facts->distance < 0 || distances[slot] < facts->distance))
            facts->distance = distances[slot];
        for (int side = 0; side < grid->facts->side_count; side++) {
            int beside = chambers->labels[slot + grid->offsets[slot & 1][side]];
            if (beside != label && beside != NO_CHAMBER)
                add_neighbour(facts, beside);
        }
    }
    return all;
}
