#include "tiles/snapshot.h"

#include <stdlib.h>
#include <string.h>

#include "tiles/catalogue.h"

struct snapshot *snapshot_make(const struct grid *grid)
{
    struct snapshot *snapshot = alloc_zeroed(1, sizeof *snapshot);
    atomic_init(&snapshot->users, 1);
    snapshot->grid = *grid;
    snapshot->map = tile_map_make(&builtin_catalogue, plane_make(grid));
    snapshot->relief = memset(alloc_array(grid_slots(grid), 1), 1, grid_slots(grid));
    snapshot->biomes = memset(alloc_array(grid_slots(grid), 1), BIOME_ROCK, grid_slots(grid));
    snapshot->tallest = snapshot->islands = 1;
    return snapshot;
}

void snapshot_add_vault(struct snapshot *snapshot, const char *name, struct tile at)
{
    LIST_ADD(snapshot->map.vaults, (struct placed_vault){(int)snapshot->vault_names.count, at});
    LIST_ADD(snapshot->vault_names, alloc_text(name));
}

/* The slots between the rows belong to no tile, and are left out. */
static struct rng hash_rows(const struct grid *grid, const uint8_t *values, struct rng hash)
{
    for (int row = 0; row < grid->height; row++) {
        const uint8_t *first = values + grid_slot(grid, (struct tile){0, row});
        for (size_t col = 0; col < (size_t)grid->width; col += sizeof(uint64_t)) {
            uint64_t word = 0;
            memcpy(&word, first + col, MIN(sizeof word, (size_t)grid->width - col));
            hash = rng_branch(hash, word);
        }
    }
    return hash;
}

static struct rng hash_tile(struct tile tile, struct rng hash)
{
    return rng_branch_pair(hash, tile.col, tile.row);
}

void snapshot_seal(struct snapshot *snapshot)
{
    const struct tile_map *map = &snapshot->map;
    struct rng hash =
        rng_branch_pair((struct rng){0}, (int)snapshot->grid.shape, snapshot->islands);
    hash = rng_branch_pair(hash, snapshot->tallest, snapshot->raised_floor);
    hash = tile_map_hash(map, hash_tile(map->start, hash_tile(map->exit, hash)));
    for (size_t i = 0; i < map->vaults.count; i++)
        hash = hash_tile(map->vaults.items[i].at,
                         rng_branch_text(hash, snapshot->vault_names.items[i]));
    hash = hash_rows(&snapshot->grid, snapshot->relief, hash);
    snapshot->hash = hash_rows(&snapshot->grid, snapshot->biomes, hash).state;
}

const struct snapshot *snapshot_share(const struct snapshot *snapshot)
{
    atomic_fetch_add(&((struct snapshot *)snapshot)->users, 1);
    return snapshot;
}

void snapshot_release(const struct snapshot *snapshot)
{
    struct snapshot *own = (struct snapshot *)snapshot;
    if (!own || atomic_fetch_sub(&own->users, 1) > 1)
        return;
    tile_map_free(&own->map);
    for (size_t i = 0; i < own->vault_names.count; i++)
        free(own->vault_names.items[i]);
    free(own->vault_names.items);
    free(own->relief);
    free(own->biomes);
    free(own);
}

size_t snapshot_size(const struct snapshot *snapshot)
{
    return tile_map_size(&snapshot->map) + 2 * grid_slots(&snapshot->grid);
}

struct tile snapshot_offset(const struct snapshot *snapshot, const struct grid *grid)
{
    return tile_map_centring(&snapshot->map, grid);
}

struct tile_map snapshot_map(const struct snapshot *snapshot, const struct grid *grid)
{
    return grid_same(&snapshot->grid, grid) ? tile_map_clone(&snapshot->map)
                                            : tile_map_centre(&snapshot->map, grid);
}

void snapshot_spread(const struct snapshot *snapshot, const uint8_t *values,
                     const struct grid *grid, uint8_t *spread)
{
    const struct grid *own = &snapshot->grid;
    struct tile by = snapshot_offset(snapshot, grid);
    for (int row = 0; row < grid->height; row++) {
        struct tile first = {0, CLAMP(row - by.row, 0, own->height - 1)};
        const uint8_t *from = values + grid_slot(own, first);
        uint8_t *to = spread + grid_slot(grid, (struct tile){0, row});
        memset(to, from[0], (size_t)by.col);
        memcpy(to + by.col, from, (size_t)own->width);
        memset(to + by.col + own->width, from[own->width - 1],
               (size_t)(grid->width - by.col - own->width));
    }
}
