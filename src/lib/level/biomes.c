/*
 * The pass that moves the biomes. With `regions.follow: chambers`, each chamber takes the one at
 * its centre. A room of a plan may have its own.
 */
#include <stdlib.h>

#include "level/chambers.h"
#include "level/pass.h"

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
    struct chambers chambers = chambers_find(grid, &level->map, true);
    if (chambers.centres.count) {
        uint8_t *of_chamber = alloc_array(chambers.centres.count, 1);
        for (size_t i = 0; i < chambers.centres.count; i++)
            of_chamber[i] = level->biomes[grid_slot(grid, chambers.centres.items[i])];
        uint8_t *biomes = alloc_array(grid_slots(grid), 1);
        for (size_t slot = 0, slots = grid_slots(grid); slot < slots; slot++)
            biomes[slot] = of_chamber[MAX(chambers.labels[slot], 0)];
        extend_to_ring(grid, biomes);
        level->biomes = level->map.biomes = biomes;
        level->map.biome_count = grid_slots(grid);
        free(of_chamber);
    }
    chambers_free(&chambers);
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

const struct pass biomes_pass = {.run = biomes_run};
