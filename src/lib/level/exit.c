#include "level/exit.h"

#include "grid/distance.h"

/* Returns the first floor tile with the least, or the greatest, separation from `tile`. */
static struct tile extreme_floor(const struct grid *grid, const struct plane *floor,
                                 struct tile tile, bool farthest)
{
    struct tile best = NO_TILE;
    int record = INT32_MAX;
    PLANE_EACH(floor, candidate) {
        int score = grid_separation(grid, tile, candidate) * (farthest ? -1 : 1);
        if (score < record) {
            record = score;
            best = candidate;
        }
    }
    return best;
}

struct tile exit_nearest_floor(const struct grid *grid, const struct plane *floor, struct tile tile)
{
    return plane_get(floor, tile) ? tile : extreme_floor(grid, floor, tile, false);
}

/*
 * Picks a floor tile other than the start and, if `distances` are given, one that they reach. Each
 * tile has its own random number and the highest wins, so the choice stays put while the floor
 * changes elsewhere. Returns the start if there is no other tile.
 */
static struct tile random_floor(const struct level *level, const struct plane *floor,
                                const struct distances *distances)
{
    struct rng rng = rng_branch_text(level->rng, "exit");
    struct tile choice = level->map.start;
    uint64_t highest = 0;
    PLANE_EACH(floor, tile) {
        int slot = grid_slot(level->grid, tile);
        uint64_t number = rng_branch(rng, (uint64_t)slot).state;
        if (number > highest && !tile_same(tile, level->map.start) &&
            (!distances || distances->costs[slot] != UNREACHED)) {
            highest = number;
            choice = tile;
        }
    }
    return choice;
}

struct tile exit_in_a_straight_line(const struct level *level, const struct plane *floor)
{
    if (level->exit_rule == PLACEMENT_RANDOM)
        return random_floor(level, floor, NULL);
    return extreme_floor(level->grid, floor, level->map.start, true);
}

/* Chooses among the tiles that can be reached from the start, which may be the only one. */
static struct tile exit_by_walking(const struct level *level)
{
    const struct tile_map *map = &level->map;
    if (level->exit_rule != PLACEMENT_RANDOM)
        return distances_farthest(level->grid, &map->walkable, map->start);
    struct distances distances = distances_measure(level->grid, &map->walkable, map->start);
    struct tile exit = random_floor(level, &map->walkable, &distances);
    distances_free(&distances);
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
    map->start = exit_nearest_floor(grid, &map->walkable, map->start);
    if (tile_exists(map->exit))
        map->exit = exit_nearest_floor(grid, &map->walkable, map->exit);
}

static bool exit_run(struct level *level, const void *params, struct error *error)
{
    (void)params, (void)error;
    struct tile_map *map = &level->map;
    if (!level->joined)
        move_onto_floor(level->grid, map);
    if (!level->joined && tile_exists(level->anchor))
        level->anchor = exit_nearest_floor(level->grid, &map->walkable, level->anchor);
    if (!tile_exists(map->start))
        return true;
    if (!tile_exists(map->exit))
        map->exit = exit_by_walking(level);
    if (tile_same(map->exit, map->start))
        map->exit = level->joined ? open_beside_start(level->grid, map) : NO_TILE;
    return true;
}

const struct pass exit_pass = {.run = exit_run};
