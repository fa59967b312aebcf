#include "level/walkthrough.h"

#include "grid/islands.h"
#include "grid/route.h"
#include <string.h>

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

/* The way to the exit */

bool walkthrough_has_costs(const struct tile_map *map)
{
    const struct kind_row *kinds = map->catalogue->kinds;
    KIND_PLANES_EACH(&map->kinds, kind)
        if (kinds[kind].walkable && kinds[kind].cost > 1)
            return true;
    return kinds[TILE_FLOOR].cost > 1;
}

struct route walkthrough_cheapest(const struct grid *grid, const struct tile_map *map,
                                  const struct plane *passable, struct tile from, struct tile to)
{
    if (!walkthrough_has_costs(map) || !tile_exists(from) || !tile_exists(to))
        return route_find(grid, passable, from, to);
    struct cost_map costs = cost_map_make(grid);
    for (int row = 1; row < grid->height - 1; row++) {
        uint8_t kinds[GRID_MAX_SIDE], *line = cost_map_row(&costs, row);
        tile_map_get_row(map, row, kinds);
        plane_unpack_row(passable, row, line);
        for (int col = 1; col < grid->width - 1; col++)
            line[col] = (uint8_t)(line[col] * map->catalogue->kinds[kinds[col]].cost);
    }
    struct route route = field_route(&costs, from, to);
    cost_map_free(&costs);
    return route;
}

/* Returns the sum of the costs of the tiles that a route steps onto. */
static int64_t cost_of(const struct tile_map *map, const struct route *route)
{
    int64_t cost = 0;
    for (int i = 1; i < route->count; i++)
        cost += tile_map_kind(map, route->tiles[i])->cost;
    return cost;
}

static struct route find_leg(const struct grid *grid, const struct tile_map *map, struct tile from,
                             struct tile to, unsigned keys)
{
    struct plane passable = tile_map_passable(map, keys);
    /* Stepping on the exit would end the walk, so the way to a key goes round it. */
    if (tile_exists(map->exit) && !tile_same(map->exit, from) && !tile_same(map->exit, to))
        plane_put(&passable, map->exit, false);
    struct route leg = walkthrough_cheapest(grid, map, &passable, from, to);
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

/* A drawn lock may guard only a side room, so a key is skipped unless that makes the way dearer. */
struct route walkthrough_find(const struct grid *grid, const struct tile_map *map, struct tile from,
                              unsigned keys)
{
    unsigned wanted = things_locks(&map->things, THING_LOCK) & ~keys;
    struct route best = find_by_keys(grid, map, from, keys, wanted);
    for (int lock = MAX_LOCKS - 1; best.count && lock >= 0; lock--) {
        if (!(wanted >> lock & 1) || is_needed(grid, map, from, lock))
            continue;
        struct route without = find_by_keys(grid, map, from, keys, wanted & ~(1U << lock));
        if (without.count && cost_of(map, &without) <= cost_of(map, &best)) {
            wanted &= ~(1U << lock);
            route_free(&best);
            best = without;
        } else {
            route_free(&without);
        }
    }
    return best;
}
