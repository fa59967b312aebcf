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

/* Returns the way to the first wanted key that can be reached, and adds that to *keys. */
static struct route fetch_key(const struct grid *grid, const struct tile_map *map, struct tile from,
                              unsigned wanted, unsigned *keys)
{
    for (int lock = 0; lock < MAX_LOCKS; lock++) {
        THINGS_EACH(map->things, thing) {
            if (thing->type != THING_KEY || thing_lock(thing) != lock ||
                !((wanted & ~*keys) >> lock & 1))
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

/* Returns the way to the exit by all of the wanted keys that can be reached. */
static struct route find_by_keys(const struct grid *grid, const struct tile_map *map,
                                 struct tile from, unsigned keys, unsigned wanted)
{
    struct route route = {0}, leg;
    while ((leg = fetch_key(grid, map, from, wanted, &keys)).count) {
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

/* Whether no way leads to the exit without one key, even with all of the others. */
static bool is_needed(const struct grid *grid, const struct tile_map *map, struct tile from,
                      int lock)
{
    struct route leg = find_leg(grid, map, from, map->exit, ALL_KEYS & ~(1U << lock));
    bool needed = leg.count == 0;
    route_free(&leg);
    return needed;
}

/* A drawn lock may guard only a side room, so a key is skipped unless that lengthens the way. */
struct route walkthrough_find(const struct grid *grid, const struct tile_map *map, struct tile from,
                              unsigned keys)
{
    unsigned wanted = things_locks(&map->things, THING_LOCK) & ~keys;
    struct route best = find_by_keys(grid, map, from, keys, wanted);
    for (int lock = MAX_LOCKS - 1; best.count && lock >= 0; lock--) {
        if (!(wanted >> lock & 1) || is_needed(grid, map, from, lock))
            continue;
        struct route without = find_by_keys(grid, map, from, keys, wanted & ~(1U << lock));
        if (without.count && without.count <= best.count) {
            wanted &= ~(1U << lock);
            route_free(&best);
            best = without;
        } else {
            route_free(&without);
        }
    }
    return best;
}
