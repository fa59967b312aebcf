#include "level/start_room.h"

#include "base/macros.h"
#include "tiles/drawing.h"

enum { TRIES = 1000 };

bool start_room_allows(const struct start_room *room, const struct grid *grid, struct tile tile)
{
    for (int i = 0; i < room->count; i++)
        if (grid_moves(grid, tile, room->vaults[i].at) <= room->vaults[i].reach)
            return false;
    return grid_is_within_margin(grid, tile, room->margin);
}

struct tile start_room_pick(const struct start_room *room, const struct grid *grid, struct rng rng)
{
    int margin = MIN(room->margin, (MIN(grid->width, grid->height) - 3) / 2), tries = 0;
    struct grid inner = {.width = grid->width - 2 * margin, .height = grid->height - 2 * margin};
    struct tile tile;
    do
        tile = tile_moved(grid_random_tile(&inner, &rng), (struct tile){margin, margin});
    while (!start_room_allows(room, grid, tile) && ++tries < TRIES);
    return tile;
}

struct rng start_room_hash(const struct start_room *room, struct rng hash)
{
    for (int i = 0; i < room->count; i++) {
        hash = rng_branch_pair(hash, room->vaults[i].at.col, room->vaults[i].at.row);
        hash = rng_branch(hash, (uint64_t)room->vaults[i].reach);
    }
    return rng_branch(hash, (uint64_t)room->margin);
}
