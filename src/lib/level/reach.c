#include "level/reach.h"

#include "grid/islands.h"

struct plane reach_with_keys(const struct grid *grid, const struct tile_map *map, struct tile from,
                             unsigned keys, struct tile avoided)
{
    struct plane tiles = tile_map_passable(map, keys);
    if (tile_exists(avoided) && !tile_same(avoided, from))
        plane_put(&tiles, avoided, false);
    islands_keep_one(grid, &tiles, from);
    return tiles;
}

unsigned reach_keys_on(const struct tile_map *map, const struct plane *tiles)
{
    unsigned keys = 0;
    THINGS_EACH(map->things, thing)
        if (thing->type == THING_KEY && plane_get(tiles, thing->at))
            keys |= 1U << thing_lock(thing);
    return keys;
}

struct plane reach_tiles(const struct grid *grid, const struct tile_map *map, struct tile from,
                         unsigned keys)
{
    if (!tile_exists(from))
        return plane_make(grid);
    struct plane tiles = reach_with_keys(grid, map, from, keys, map->exit);
    for (unsigned found; (found = reach_keys_on(map, &tiles) & ~keys) != 0;) {
        keys |= found;
        plane_free(&tiles);
        tiles = reach_with_keys(grid, map, from, keys, map->exit);
    }
    if (!tile_exists(map->exit))
        return tiles;
    const struct kind_row *kind = tile_map_kind(map, map->exit);
    bool can_enter = kind->walkable && (!kind->optional || keys & KEY_TO_OPTIONAL);
    for (int side = 0; side < grid->facts->side_count; side++)
        if (plane_get(&tiles, grid_side(grid, map->exit, side)))
            plane_put(&tiles, map->exit, can_enter);
    return tiles;
}

bool reach_exit(const struct grid *grid, const struct tile_map *map, struct tile from,
                unsigned keys)
{
    struct plane tiles = reach_tiles(grid, map, from, keys);
    bool reached = tile_exists(map->exit) && plane_get(&tiles, map->exit);
    plane_free(&tiles);
    return reached;
}
