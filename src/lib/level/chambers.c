/*
 * This is a watershed on the distance from the walls. Eroding the cave again and again gives its
 * tiles at each depth. Going from the deepest outward, a piece that holds no chamber yet begins
 * one, and then all chambers grow to fill that depth. Two chambers therefore meet where it is
 * narrowest.
 */
#include "level/chambers.h"

#include "grid/flood.h"
#include "grid/islands.h"
#include "level/pass.h"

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
    SCOPED(islands_free) struct islands islands = islands_find(grid, plane);
    SCOPED_MEMORY bool *taken = alloc_zeroed((size_t)islands.count, sizeof *taken);
    LIST_EACH(chambers->centres, centre)
        taken[islands_at(&islands, *centre)] = true;
    SCOPED_MEMORY struct tile *centres = NULL; /* most depths begin no chamber, and need none */
    for (int island = 0; island < islands.count; island++) {
        if (taken[island] || islands.sizes[island] < least)
            continue;
        centres = centres ? centres : islands_centres(&islands, grid);
        LIST_ADD(chambers->centres, centres[island]);
    }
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
    SCOPED_MEMORY uint8_t *unseen = plane_unpack(plane, grid);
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
        SCOPED(plane_free) struct plane interior = plane_make(grid);
        plane_invert(&interior);
        grow_chambers(grid, &interior, chambers, &growth);
    }
    free(growth.steps);
}

struct chambers chambers_find(const struct grid *grid, const struct tile_map *map, bool with_walls)
{
    struct chambers chambers = {.labels = alloc_array(grid_slots(grid), sizeof(int))};
    memset(chambers.labels, NO_CHAMBER, grid_slots(grid) * sizeof(int)); /* All bits of it are 1. */
    find(grid, map, with_walls, &chambers);
    return chambers;
}

int chambers_count(const struct grid *grid, const struct tile_map *map)
{
    SCOPED(chambers_free) struct chambers chambers = {0};
    find(grid, map, false, &chambers);
    return (int)chambers.centres.count;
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

/*
 * The pass that moves the biomes. With `regions.follow: chambers`, each chamber takes the one at
 * its centre. A room of a plan may have its own.
 */

struct biomes_params {
    bool of_paths; /* whether any path has a biome */
};

/* No chamber grows into the ring, so each tile of it takes the biome of the tile inside it. */
static void extend_to_ring(const struct grid *grid, uint8_t *biomes)
{
    for (struct tile tile = {0, 0}; tile.row < grid->height; tile.row++) {
        bool whole_row = tile.row == 0 || tile.row == grid->height - 1;
        for (tile.col = 0; tile.col < grid->width; tile.col += whole_row ? 1 : grid->width - 1) {
            struct tile inside = {CLAMP(tile.col, 1, grid->width - 2),
                                  CLAMP(tile.row, 1, grid->height - 2)};
            biomes[grid_slot(grid, tile)] = biomes[grid_slot(grid, inside)];
        }
    }
}

static void follow_chambers(struct level *level)
{
    const struct grid *grid = level->grid;
    SCOPED(chambers_free) struct chambers chambers = chambers_find(grid, &level->map, true);
    if (!chambers.centres.count)
        return;
    SCOPED_MEMORY uint8_t *of_chamber = alloc_array(chambers.centres.count, 1);
    for (size_t i = 0; i < chambers.centres.count; i++)
        of_chamber[i] = level->biomes[grid_slot(grid, chambers.centres.items[i])];
    uint8_t *biomes = alloc_array(grid_slots(grid), 1);
    for (size_t slot = 0, slots = grid_slots(grid); slot < slots; slot++)
        biomes[slot] = of_chamber[MAX(chambers.labels[slot], 0)];
    extend_to_ring(grid, biomes);
    level->biomes = level->map.biomes = biomes;
    level->map.biome_count = grid_slots(grid);
}

static void follow_rooms(struct level *level)
{
    const struct graph *graph = level->graph;
    size_t slots = grid_slots(level->grid);
    for (size_t slot = 0; slot < slots; slot++) {
        int room = graph->owners[slot];
        if (room == NO_ROOM || graph->rooms.items[room].biome == NO_BIOME)
            continue;
        if (!level->map.biomes) {
            level->biomes = level->map.biomes = alloc_copy(level->biomes, slots, 1);
            level->map.biome_count = slots;
        }
        level->map.biomes[slot] = (uint8_t)graph->rooms.items[room].biome;
    }
}

static bool biomes_run(struct level *level, const void *params, struct error *error)
{
    (void)params, (void)error;
    if (level->biomes && level->follow_chambers)
        follow_chambers(level);
    if (level->biomes && level->graph)
        follow_rooms(level);
    return true;
}

static void biomes_prepare(void *params, struct config_view view, struct error *error)
{
    (void)error;
    *(struct biomes_params *)params = (struct biomes_params){0};
    CONFIG_EACH(view.config, given)
        if (strcmp(given->setting->key, "flow.paths") == 0)
            NODE_EACH(given->value.tree, path)
                ((struct biomes_params *)params)->of_paths |= node_find(path, "biome") != NULL;
}

static bool biomes_are_used(const void *params)
{
    return ((const struct biomes_params *)params)->of_paths;
}

const struct pass biomes_pass = {NULL, biomes_run, biomes_prepare, .uses_biomes = biomes_are_used};
