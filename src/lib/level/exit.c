#include "level/exit.h"

#include "grid/distance.h"

/*
 * Returns how far a tile is from the start, by `distances` if there are any, or else as a square.
 */
static uint32_t remoteness(const struct level *level, const struct distances *distances,
                           struct tile tile)
{
    if (distances)
        return distances->costs[grid_slot(level->grid, tile)];
    return (uint32_t)grid_separation(level->grid, level->map.start, tile);
}

/*
 * Chooses among `tiles` by the exit's rule. Returns the start if no other of them can be reached.
 */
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

/*
 * Returns the tiles of `floor` that suit an exit: bare ground, outside vaults and clear of the
 * vaults below.
 */
static struct plane suitable_tiles(const struct level *level, const struct plane *floor)
{
    struct plane tiles = tile_map_bare_ground(&level->map);
    plane_keep(&tiles, floor);
    if (level_fixed(level))
        plane_remove(&tiles, level_fixed(level));
    if (start_room_is_limited(level->room_below))
        PLANE_EACH(&tiles, tile)
            plane_put(&tiles, tile, start_room_allows(level->room_below, level->grid, tile));
    return tiles;
}

struct tile exit_in_a_straight_line(const struct level *level, const struct plane *floor)
{
    struct plane tiles = suitable_tiles(level, floor);
    struct tile exit = choose(level, &tiles, NULL);
    plane_free(&tiles);
    return tile_same(exit, level->map.start) ? choose(level, floor, NULL) : exit;
}

/* Chooses among the tiles that can be reached from the start, which may be the only one. */
static struct tile exit_by_walking(const struct level *level)
{
    const struct tile_map *map = &level->map;
    struct plane tiles = suitable_tiles(level, &map->walkable);
    struct tile exit = NO_TILE;
    if (level->exit_rule != PLACEMENT_RANDOM && level->exit_rule != PLACEMENT_FAR)
        exit = distances_farthest(level->grid, &map->walkable, map->start); /* the quick way */
    if (!tile_exists(exit) || !plane_get(&tiles, exit)) {
        struct distances distances = distances_measure(level->grid, &map->walkable, map->start);
        exit = choose(level, &tiles, &distances);
        if (tile_same(exit, map->start))
            exit = choose(level, &map->walkable, &distances);
        distances_free(&distances);
    }
    plane_free(&tiles);
    return exit;
}

/* Opens a tile beside the start, so that there is an exit even at the first step of a walk. */
static struct tile open_beside_start(const struct grid *grid, struct tile_map *map)
{
    int side = 0;
    while (!grid_is_interior(grid, grid_side(grid, map->start, side)))
        side++;
    struct tile beside = grid_side(grid, map->start, side);
    struct plane walkable = plane_clone(&map->walkable);
    plane_put(&walkable, beside, true);
    tile_map_reshape(map, &walkable);
    plane_free(&walkable);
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

static bool exit_run(struct level *level, const void *params, struct error *error)
{
    (void)params, (void)error;
    struct tile_map *map = &level->map;
    if (!level_is_joined(level))
        move_onto_floor(level->grid, map);
    if (!level_is_joined(level) && tile_exists(level->anchor))
        level->anchor = plane_nearest(&map->walkable, level->grid, level->anchor);
    if (!tile_exists(map->start))
        return true;
    if (!tile_exists(map->exit))
        map->exit = exit_by_walking(level);
    if (tile_same(map->exit, map->start))
        map->exit = level_is_joined(level) ? open_beside_start(level->grid, map) : NO_TILE;
    return true;
}

const struct pass exit_pass = {.run = exit_run};
