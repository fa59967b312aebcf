/* The pass that places the exit. */
#include "level/inside.h"
#include "level/passes.h"

enum { MOST_CHOICES = 32 }; /* of an exit, while each would stand in the way of something */

/* Returns how far a tile is from the start, by `distances` if there are any, or as a square. */
static uint32_t remoteness(const struct level *level, const struct distances *distances,
                           struct tile tile)
{
    if (distances)
        return distances->costs[grid_slot(level->grid, tile)];
    return (uint32_t)grid_separation(level->grid, level->map.start, tile);
}

/* Chooses among `tiles` by the exit's rule. Returns the start if no other can be reached. */
static struct tile choose(const struct level *level, const struct plane *tiles,
                          const struct distances *distances)
{
    struct tile choice = level->map.start;
    uint64_t most = 0;
    PLANE_EACH(tiles, tile) {
        uint32_t far = remoteness(level, distances, tile);
        if (far != UNREACHED && far > most) {
            most = far;
            choice = tile;
        }
    }
    if (level->exit_rule != PLACEMENT_RANDOM && level->exit_rule != PLACEMENT_FAR)
        return choice;

    uint64_t two_thirds = distances ? most * 2 / 3 : most * 4 / 9, highest = 0;
    uint64_t beyond = level->exit_rule == PLACEMENT_FAR ? two_thirds : 0;
    struct rng rng = rng_branch_text(level->rng, "exit");
    PLANE_EACH(tiles, tile) {
        uint32_t far = remoteness(level, distances, tile);
        uint64_t lot = level_lot(rng, grid_slot(level->grid, tile));
        if (far != UNREACHED && far > beyond && lot > highest) {
            highest = lot;
            choice = tile;
        }
    }
    return choice;
}

bool exit_is_far_from(const struct grid *grid, struct tile tile, struct tile below)
{
    struct tile far_corner = {below.col < grid->width / 2 ? grid->width - 2 : 1,
                              below.row < grid->height / 2 ? grid->height - 2 : 1};
    return 3 * grid_separation(grid, below, tile) >= grid_separation(grid, below, far_corner);
}

bool exit_suits_layer_below(const struct level *level, struct tile tile)
{
    return (!tile_exists(level->exit_below) ||
            exit_is_far_from(level->grid, tile, level->exit_below)) &&
           start_room_allows(level->room_below, level->grid, tile);
}

/* Returns the tiles of `floor` that suit an exit: bare ground, outside vaults. */
static struct plane suitable_tiles(const struct level *level, const struct plane *floor)
{
    struct plane tiles = level_free_ground(level, floor);
    if (level->room_below->margin || level->room_below->vaults.count ||
        tile_exists(level->exit_below))
        PLANE_EACH(&tiles, tile)
            plane_put(&tiles, tile, exit_suits_layer_below(level, tile));
    return tiles;
}

/* Whether a thing or a vault could be reached only by stepping on the exit, which ends the walk. */
static bool stands_in_the_way(const struct level *level, struct tile exit)
{
    const struct tile_map *map = &level->map;
    if (!map->things.count && !map->vaults.count)
        return false;
    SCOPED(plane_free) struct plane beyond = level_reach(level, ALL_KEYS, NO_TILE);
    SCOPED(plane_free) struct plane before = level_reach(level, ALL_KEYS, exit);
    plane_remove(&beyond, &before);
    bool in_the_way = false;
    LIST_EACH(map->things, thing)
        in_the_way |= plane_get(&beyond, thing->at);
    LIST_EACH(map->vaults, vault)
        in_the_way |= plane_get(&beyond, vault->at);
    return in_the_way;
}

/*
 * Chooses among the suitable `tiles`, and takes out and passes over any that stands in the way. If
 * none of them can be reached, any `floor` will do.
 */
static struct tile choose_clear(const struct level *level, struct plane *tiles,
                                const struct plane *floor, const struct distances *distances)
{
    struct tile exit = choose(level, tiles, distances);
    for (int i = 0; i < MOST_CHOICES && stands_in_the_way(level, exit); i++) {
        plane_put(tiles, exit, false);
        struct tile other = choose(level, tiles, distances);
        if (tile_same(other, level->map.start))
            break;
        exit = other;
    }
    return tile_same(exit, level->map.start) ? choose(level, floor, distances) : exit;
}

struct tile exit_in_a_straight_line(const struct level *level, const struct plane *floor)
{
    if (level->graph && tile_exists(level->graph->exit) && plane_get(floor, level->graph->exit))
        return level->graph->exit;
    SCOPED(plane_free) struct plane tiles = suitable_tiles(level, floor);
    return choose_clear(level, &tiles, floor, NULL);
}

/* Chooses among the tiles that can be reached from the start, which may be the only one. */
static struct tile exit_by_walking(const struct level *level)
{
    const struct tile_map *map = &level->map;
    SCOPED(plane_free) struct plane open = tile_map_passable(map, ALL_KEYS);
    plane_put(&open, map->start, true);
    SCOPED(plane_free) struct plane tiles = suitable_tiles(level, &open);
    if (level->exit_rule != PLACEMENT_RANDOM && level->exit_rule != PLACEMENT_FAR) {
        struct tile exit = distances_farthest(level->grid, &open, map->start); /* the quick way */
        if (plane_get(&tiles, exit) && !stands_in_the_way(level, exit))
            return exit;
    }
    SCOPED(distances_free)
    struct distances costs = distances_measure(level->grid, &open, map->start);
    return choose_clear(level, &tiles, &open, &costs);
}

/* Opens a tile beside the start, so that there is an exit even at the first step of a walk. */
static struct tile open_beside_start(const struct grid *grid, struct tile_map *map)
{
    int side = 0;
    while (!grid_is_interior(grid, grid_side(grid, map->start, side)))
        side++;
    struct tile beside = grid_side(grid, map->start, side);
    if (!plane_get(&map->walkable, beside))
        tile_map_set(map, beside, kind_crossing(tile_map_kind(map, beside)));
    return beside;
}

/* Without joining nothing may be carved, so the start and the exit move to the floor there is. */
static void move_onto_floor(const struct grid *grid, struct tile_map *map)
{
    if (plane_count(&map->walkable) < 2) {
        map->start = map->exit = NO_TILE;
        return;
    }
    map->start = plane_nearest(&map->walkable, grid, map->start);
    if (tile_exists(map->exit))
        map->exit = plane_nearest(&map->walkable, grid, map->exit);
}

/* An exit whose place was given may lie behind a secret, on which no guarantee can rely. */
static void reveal_way_to_exit(struct level *level)
{
    struct tile_map *map = &level->map;
    if (!tile_map_has_optional(map) || reach_exit(level->grid, map, map->start, ALL_KEYS))
        return;
    SCOPED(route_free)
    struct route route = route_find(level->grid, &map->walkable, map->start, map->exit);
    for (int i = 0; i < route.count; i++) {
        const struct kind_row *kind = tile_map_kind(map, route.tiles[i]);
        if (!kind->optional)
            continue;
        notes_add(level->notes, "the %s at [%d, %d] is made plain, as the exit lies behind it",
                  kind->name, route.tiles[i].col, route.tiles[i].row);
        tile_map_set(map, route.tiles[i], kind->like == TILE_DOOR ? TILE_DOOR : TILE_FLOOR);
    }
}

static bool exit_run(struct level *level, const void *params, struct error *error)
{
    (void)params, (void)error;
    struct tile_map *map = &level->map;
    if (!level_is_joined(level))
        move_onto_floor(level->grid, map);
    if (!tile_exists(map->start))
        return true;
    if (!tile_exists(map->exit))
        map->exit = exit_by_walking(level);
    else if (level_is_joined(level))
        reveal_way_to_exit(level);
    if (tile_same(map->exit, map->start))
        map->exit = level_is_joined(level) ? open_beside_start(level->grid, map) : NO_TILE;
    return true;
}

const struct pass exit_pass = {.run = exit_run};
