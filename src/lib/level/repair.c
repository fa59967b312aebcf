#include "level/repair.h"

#include "grid/tunnel.h"
#include "level/reach.h"

/* Opens a way from a tile to the exit and to every key, without opening a `barred` tile. */
static void dig_from(const struct grid *grid, struct tile_map *map, struct tile from,
                     const struct plane *barred)
{
    struct plane floor = plane_clone(&map->walkable);
    plane_put(&floor, from, true);
    plane_put(&floor, map->exit, true);
    tunnel_between(grid, barred, &floor, (struct link){from, map->exit});
    THINGS_EACH(map->things, thing)
        if (thing->type == THING_KEY)
            tunnel_between(grid, barred, &floor, (struct link){from, thing->at});
    tile_map_reshape(map, &floor);
    plane_free(&floor);
}

static bool stays_locked(const void *keys, const struct thing *thing)
{
    return thing_is_locked(thing, *(const unsigned *)keys);
}

static bool repair_from(const struct grid *grid, struct tile_map *map, struct tile from,
                        unsigned keys, const struct plane *painted)
{
    if (!tile_exists(from) || reach_exit(grid, map, from, keys))
        return false;
    dig_from(grid, map, from, painted);
    if (!reach_exit(grid, map, from, ALL_KEYS))
        dig_from(grid, map, from, NULL);
    struct plane reached = reach_tiles(grid, map, from, keys);
    keys |= reach_keys_on(map, &reached);
    if (!plane_get(&reached, map->exit))
        things_remove(&map->things, stays_locked, &keys);
    plane_free(&reached);
    return true;
}

/* A player who stands in a locked door could leave it on the wrong side, and never get back. */
static bool unlock_under(struct tile_map *map, struct tile tile, unsigned keys)
{
    const struct thing *thing = tile_exists(tile) ? tile_map_thing_at(map, tile) : NULL;
    if (!thing || !stays_locked(&keys, thing))
        return false;
    unsigned others = ~(1U << thing_lock(thing));
    things_remove(&map->things, stays_locked, &others);
    return true;
}

bool repair_level(const struct grid *grid, struct tile_map *map, struct tile anchor, unsigned keys,
                  const struct plane *painted)
{
    bool changed = unlock_under(map, anchor, keys);
    changed |= repair_from(grid, map, map->start, 0, painted);
    changed |= repair_from(grid, map, anchor, keys, painted);
    return changed;
}
