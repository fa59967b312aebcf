#include "level/walkthrough.h"

#include "grid/route.h"
#include "grid/tunnel.h"

/* Opens a way from a tile to the exit and to every key, without opening a `barred` tile. */
static void dig_from(const struct grid *grid, struct tile_map *map, struct tile from,
                     const struct plane *barred)
{
    struct plane floor = tile_map_passable(map, ALL_KEYS), optional = plane_clone(&map->walkable);
    plane_remove(&optional, &floor);
    plane_put(&floor, from, true);
    plane_put(&floor, map->exit, true);
    tunnel_between(grid, barred, &floor, (struct link){from, map->exit});
    THINGS_EACH(map->things, thing)
        if (thing->type == THING_KEY)
            tunnel_between(grid, barred, &floor, (struct link){from, thing->at});

    /* An optional tile that the way has to cross becomes a tunnel, and the others stay. */
    struct plane crossed = plane_clone(&optional);
    plane_keep(&crossed, &floor);
    plane_add(&floor, &optional);
    tile_map_reshape(map, &floor);
    tile_map_paint(map, &crossed, TILE_TUNNEL);
    plane_free(&crossed);
    plane_free(&optional);
    plane_free(&floor);
}

static bool stays_locked(const void *keys, const struct thing *thing)
{
    return thing_is_locked(thing, *(const unsigned *)keys);
}

bool repair_level(const struct grid *grid, struct tile_map *map, const struct plane *painted)
{
    struct tile from = map->start;
    if (!tile_exists(from) || reach_exit(grid, map, from, 0))
        return false;
    dig_from(grid, map, from, painted);
    if (!reach_exit(grid, map, from, ALL_KEYS))
        dig_from(grid, map, from, NULL);
    struct plane reached = reach_tiles(grid, map, from, 0);
    unsigned keys = reach_keys_on(map, &reached);
    if (!plane_get(&reached, map->exit))
        things_remove(&map->things, stays_locked, &keys);
    plane_free(&reached);
    return true;
}

struct tile repair_way_from(const struct grid *grid, struct tile_map *map, struct tile from,
                            const struct plane *painted)
{
    struct plane barred = tile_map_vault_tiles(map, NULL), floor = plane_clone(&map->walkable);
    bool in_vault = plane_get(&barred, from);
    plane_add(&barred, painted);
    plane_put(&floor, from, true);
    if (!in_vault) {
        tunnel_between(grid, &barred, &floor, (struct link){from, map->exit});
        tile_map_reshape(map, &floor);
    }
    plane_free(&floor);
    plane_free(&barred);
    return !in_vault && reach_exit(grid, map, from, ALL_KEYS | KEY_TO_OPTIONAL) ? from : map->start;
}

unsigned repair_keys(const struct grid *grid, const struct tile_map *map, struct tile from,
                     unsigned keys)
{
    const struct thing *underfoot = tile_map_thing_at(map, from);
    if (underfoot && underfoot->type != THING_ITEM)
        keys |= 1U << thing_lock(underfoot);
    if (!(things_locks(&map->things, THING_LOCK) & ~keys))
        return keys;
    struct plane reached = reach_with_keys(grid, map, from, keys | KEY_TO_OPTIONAL, NO_TILE);
    struct route back = {0};
    if (!plane_get(&reached, map->start))
        back = route_find(grid, &map->walkable, from, map->start);
    for (int i = 0; i < back.count; i++) {
        const struct thing *thing = tile_map_thing_at(map, back.tiles[i]);
        keys |= thing && thing->type == THING_LOCK ? 1U << thing_lock(thing) : 0;
    }
    route_free(&back);
    plane_free(&reached);
    bool stuck =
        !tile_same(from, map->exit) && !reach_exit(grid, map, from, keys | KEY_TO_OPTIONAL);
    return stuck ? keys | things_locks(&map->things, THING_LOCK) : keys;
}
