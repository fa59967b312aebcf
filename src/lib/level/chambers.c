/*
 * This is a watershed on the distance from the walls. Eroding the cave again and again gives its
 * tiles at each depth. Going from the deepest outward, a piece that holds no chamber yet begins
 * one, and then all chambers grow to fill that depth. Two chambers therefore meet where it is
 * narrowest.
 */
#include "level/chambers.h"

#include <stdlib.h>

#include "grid/automaton.h"
#include "grid/flood.h"
#include "grid/islands.h"

enum {
    DEPTHS = 5, /* deeper tiles count as this deep, so that a dent does not split a great hall */
    LEAST_CORE = 3, /* tiles with no wall beside them that the smallest chamber has */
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

/* The steps onto the tiles that have a label, in the order in which they got it. */
struct growth {
    struct fans fans;
    int *steps; /* a centre has two, and any other tile one */
    size_t count;
    size_t chambers; /* that have begun to grow */
};

/* Gives each tile of `plane` that can be reached from a chamber the label of the nearest one. */
static void grow_chambers(const struct grid *grid, const struct plane *plane,
                          struct chambers *chambers, struct growth *growth)
{
    for (; growth->chambers < chambers->centres.count; growth->chambers++) {
        int slot = grid_slot(grid, chambers->centres.items[growth->chambers]);
        chambers->labels[slot] = (int)growth->chambers;
        for (int half = 0; half < 2; half++)
            growth->steps[growth->count++] = fan_start(&growth->fans, slot, half);
    }
    uint8_t *unseen = plane_unpack(plane, grid);
    int *steps = growth->steps;
    size_t end = growth->count;
    for (size_t i = 0; i < end; i++)
        unseen[fan_slot(steps[i])] = 0;
    for (size_t done = 0; done < end;) {
        size_t found = fans_spread(&growth->fans, steps + done, end - done, unseen, steps + end);
        for (done = end; end < done + found; end++)
            chambers->labels[fan_slot(steps[end])] =
                chambers->labels[fan_origin(&growth->fans, steps[end])];
    }
    growth->count = end;
    free(unseen);
}

/* With no `labels` in *chambers, it finds only the centres. */
static void find(const struct grid *grid, const struct tile_map *map, bool with_walls,
                 struct chambers *chambers)
{
    struct plane planes[DEPTHS];
    int depths = erode_cave(grid, map, planes);
    struct growth growth = {.fans = fans_make(grid)};
    if (chambers->labels) /* Every centre is in plane 1. */
        growth.steps =
            alloc_array(grid_slots(grid) + (size_t)(depths > 1 ? plane_count(&planes[1]) : 0),
                        sizeof *growth.steps);
    for (int depth = depths - 1; depth >= 0; depth--) {
        if (depth > 0)
            begin_chambers(grid, &planes[depth], depth == 1 ? LEAST_CORE : 1, chambers);
        if (growth.steps)
            grow_chambers(grid, &planes[depth], chambers, &growth);
        plane_free(&planes[depth]);
    }
    if (growth.steps && with_walls) {
        struct plane interior = plane_make(grid);
        plane_invert(&interior);
        grow_chambers(grid, &interior, chambers, &growth);
        plane_free(&interior);
    }
    free(growth.steps);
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

/* Notes the chambers that a slot touches. Its other sides are seen from the slots beyond them. */
static inline void note_borders(const int *labels, int slot, const int offsets[MOST_SIDES],
                                int sides, struct chamber_facts *all)
{
    int label = labels[slot];
    UNROLL(3)
    for (int side = 0; side < sides / 2; side++) {
        int beside = labels[slot + offsets[side]];
        /* This is zero if it is the same chamber or none. Two tests would make a bad branch. */
        if (MIN((unsigned)(beside ^ label), (unsigned)(beside ^ NO_CHAMBER))) {
            add_neighbour(&all[label], beside);
            add_neighbour(&all[beside], label);
        }
    }
}

struct chamber_facts *chambers_describe(const struct chambers *chambers, const struct grid *grid,
                                        const int *distances)
{
    const int *labels = chambers->labels;
    struct chamber_facts *all = alloc_zeroed(chambers->centres.count, sizeof *all);
    for (size_t i = 0; i < chambers->centres.count; i++)
        all[i].distance = -1;
    /* It takes a run of one label at a time. The ring, which has none, ends each run. */
    for (int slot = 0, slots = (int)grid_slots(grid); slot < slots;) {
        int label = labels[slot], first = slot;
        if (label == NO_CHAMBER) {
            slot++;
            continue;
        }
        unsigned nearest = (unsigned)all[label].distance; /* -1 becomes the greatest */
        for (; labels[slot] == label; slot++) {
            nearest = MIN(nearest, (unsigned)distances[slot]);
            note_borders(labels, slot, grid->offsets[slot & 1], grid->facts->side_count, all);
        }
        all[label].distance = (int)nearest;
        all[label].size += slot - first;
    }
    return all;
}
