#include "level/walkthrough.h"

#include <string.h>

static struct route find_leg(const struct grid *grid, const struct tile_map *map, struct tile from,
                             struct tile to, unsigned keys)
{
    struct plane passable = tile_map_passable(map, keys);
    /* Stepping on the exit would end the walk, so the way to a key goes round it. */
    if (tile_exists(map->exit) && !tile_same(map->exit, from) && !tile_same(map->exit, to))
        plane_put(&passable, map->exit, false);
    struct route leg = route_find(grid, &passable, from, to);
    plane_free(&passable);
    return leg;
}

/* Returns the way to the first key that is not held and can be reached, and adds that to *keys. */
static struct route fetch_key(const struct grid *grid, const struct tile_map *map, struct tile from,
                              unsigned *keys)
{
    for (int lock = 0; lock < MAX_LOCKS; lock++) {
        THINGS_EACH(map->things, thing) {
            if (thing->type != THING_KEY || thing_lock(thing) != lock || *keys >> lock & 1)
                continue;
            struct route leg = find_leg(grid, map, from, thing->at, *keys);
            if (leg.count) {
                *keys |= 1U << lock;
                return leg;
            }
        }
    }
    return (struct route){0};
}

/* Adds a leg, which begins where the route ends, and frees it. */
static void extend(struct route *route, struct route leg)
{
    int kept = MAX(route->count - 1, 0);
    route->count = kept + leg.count;
    route->tiles = alloc_resize(route->tiles, (size_t)route->count, sizeof *route->tiles);
    memcpy(route->tiles + kept, leg.tiles, (size_t)leg.count * sizeof *leg.tiles);
    route_free(&leg);
}

struct route walkthrough_find(const struct grid *grid, const struct tile_map *map, struct tile from,
                              unsigned keys)
{
    if (!things_locks(&map->things, THING_LOCK))
        return route_find(grid, &map->walkable, from, map->exit);
    struct route route = {0}, leg;
    while ((leg = fetch_key(grid, map, from, &keys)).count) {
        from = leg.tiles[leg.count - 1];
        extend(&route, leg);
    }
    leg = find_leg(grid, map, from, map->exit, keys);
    if (leg.count)
        extend(&route, leg);
    else
        route_free(&route);
    return route;
}
