#include "level/walkthrough.h"

#include "grid/tunnel.h"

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
    LIST_EACH(map->things, thing)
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
    SCOPED(plane_free) struct plane tiles = reach_tiles(grid, map, from, keys);
    return tile_exists(map->exit) && plane_get(&tiles, map->exit);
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
    SCOPED(cost_map_free) struct cost_map costs = cost_map_make(grid);
    for (int row = 1; row < grid->height - 1; row++) {
        uint8_t kinds[GRID_MAX_SIDE], *line = cost_map_row(&costs, row);
        tile_map_get_row(map, row, kinds);
        plane_unpack_row(passable, row, line);
        for (int col = 1; col < grid->width - 1; col++)
            line[col] = (uint8_t)(line[col] * map->catalogue->kinds[kinds[col]].cost);
    }
    return field_route(&costs, from, to);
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
    SCOPED(plane_free) struct plane passable = tile_map_passable(map, keys);
    /* Stepping on the exit would end the walk, so the way to a key goes round it. */
    if (tile_exists(map->exit) && !tile_same(map->exit, from) && !tile_same(map->exit, to))
        plane_put(&passable, map->exit, false);
    return walkthrough_cheapest(grid, map, &passable, from, to);
}

/* Returns the way to the first wanted key that can be reached, and adds that to *keys. */
static struct route fetch_key(const struct grid *grid, const struct tile_map *map, struct tile from,
                              unsigned wanted, unsigned *keys)
{
    for (int lock = 0; lock < MAX_LOCKS; lock++) {
        LIST_EACH(map->things, thing) {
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

/* A drawn lock may guard only a side room, so a key is skipped unless that makes the way dearer. */
struct route walkthrough_find(const struct grid *grid, const struct tile_map *map, struct tile from,
                              unsigned keys)
{
    unsigned wanted = things_locks(&map->things, THING_LOCK) & ~keys;
    struct route best = find_by_keys(grid, map, from, keys, wanted);
    for (int lock = MAX_LOCKS - 1; best.count && lock >= 0; lock--) {
        if (!(wanted >> lock & 1))
            continue;
        SCOPED(plane_free)
        struct plane reached = reach_with_keys(grid, map, from, ALL_KEYS & ~(1U << lock), NO_TILE);
        if (!plane_get(&reached, map->exit))
            continue;
        SCOPED(route_free)
        struct route without = find_by_keys(grid, map, from, keys, wanted & ~(1U << lock));
        if (without.count && cost_of(map, &without) <= cost_of(map, &best)) {
            wanted &= ~(1U << lock);
            SWAP(best, without);
        }
    }
    return best;
}

/* Opening a way where there is none */

/* Opens a way from a tile to the exit and to every key, without opening a `barred` tile. */
static void dig_from(const struct grid *grid, struct tile_map *map, struct tile from,
                     const struct plane *barred)
{
    SCOPED(plane_free) struct plane floor = tile_map_passable(map, ALL_KEYS);
    SCOPED(plane_free) struct plane optional = plane_clone(&map->walkable);
    plane_remove(&optional, &floor);
    plane_put(&floor, from, true);
    plane_put(&floor, map->exit, true);
    tunnel_between(grid, barred, &floor, (struct link){from, map->exit});
    LIST_EACH(map->things, thing)
        if (thing->type == THING_KEY)
            tunnel_between(grid, barred, &floor, (struct link){from, thing->at});

    /* An optional tile that the way has to cross becomes a tunnel, and the others stay. */
    plane_keep(&optional, &floor);
    plane_add(&floor, &map->walkable);
    tile_map_reshape(map, &floor);
    tile_map_paint(map, &optional, TILE_TUNNEL);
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
    SCOPED(plane_free) struct plane reached = reach_tiles(grid, map, from, 0);
    unsigned keys = reach_keys_on(map, &reached);
    if (!plane_get(&reached, map->exit))
        things_remove(&map->things, stays_locked, &keys);
    return true;
}

struct tile repair_way_from(const struct grid *grid, struct tile_map *map, struct tile from,
                            const struct plane *painted)
{
    SCOPED(plane_free) struct plane barred = tile_map_vault_tiles(map, NULL);
    if (plane_get(&barred, from))
        return map->start;
    SCOPED(plane_free) struct plane floor = plane_clone(&map->walkable);
    plane_add(&barred, painted);
    plane_put(&floor, from, true);
    tunnel_between(grid, &barred, &floor, (struct link){from, map->exit});
    tile_map_reshape(map, &floor);
    return reach_exit(grid, map, from, ALL_KEYS | KEY_TO_OPTIONAL) ? from : map->start;
}

unsigned repair_keys(const struct grid *grid, const struct tile_map *map, struct tile from,
                     unsigned keys)
{
    const struct thing *underfoot = tile_map_thing_at(map, from);
    if (underfoot && underfoot->type != THING_ITEM)
        keys |= 1U << thing_lock(underfoot);
    if (!(things_locks(&map->things, THING_LOCK) & ~keys))
        return keys;
    SCOPED(plane_free)
    struct plane reached = reach_with_keys(grid, map, from, keys | KEY_TO_OPTIONAL, NO_TILE);
    SCOPED(route_free) struct route back = {0};
    if (!plane_get(&reached, map->start))
        back = route_find(grid, &map->walkable, from, map->start);
    for (int i = 0; i < back.count; i++) {
        const struct thing *thing = tile_map_thing_at(map, back.tiles[i]);
        keys |= thing && thing->type == THING_LOCK ? 1U << thing_lock(thing) : 0;
    }
    bool stuck =
        !tile_same(from, map->exit) && !reach_exit(grid, map, from, keys | KEY_TO_OPTIONAL);
    return stuck ? keys | things_locks(&map->things, THING_LOCK) : keys;
}
