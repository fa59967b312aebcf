#include "level/cave.h"

#include "grid/distance.h"
#include "grid/tunnel.h"
#include "level/join.h"

/* The first floor tile with the least, or the greatest, separation from `tile`. */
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

struct tile cave_nearest_floor(const struct grid *grid, const struct plane *floor, struct tile tile)
{
    return plane_get(floor, tile) ? tile : extreme_floor(grid, floor, tile, false);
}

/*
 * Any floor tile other than the start; with `distances`, any that they reach. Each tile draws its
 * own lot, so the choice stays put while the floor changes elsewhere.
 */
static struct tile random_floor(const struct cave_params *params, const struct cave *cave,
                                const struct distances *distances)
{
    struct tile choice = cave->start;
    uint64_t highest = 0;
    PLANE_EACH(&cave->floor, tile) {
        int slot = grid_slot(params->grid, tile);
        uint64_t draw = rng_branch(params->rng, (uint64_t)slot).state;
        if (draw > highest && !tile_same(tile, cave->start) &&
            (!distances || distances->costs[slot] != UNREACHED)) {
            highest = draw;
            choice = tile;
        }
    }
    return choice;
}

/* Both give the start if there is no other tile to give. */

static struct tile exit_by_walking(const struct cave_params *params, const struct cave *cave)
{
    if (params->settings->exit.kind != PLACEMENT_RANDOM)
        return distances_farthest(params->grid, &cave->floor, cave->start);
    struct distances distances = distances_measure(params->grid, &cave->floor, cave->start);
    struct tile exit = random_floor(params, cave, &distances);
    distances_free(&distances);
    return exit;
}

static struct tile exit_as_the_crow_flies(const struct cave_params *params, const struct cave *cave)
{
    if (params->settings->exit.kind == PLACEMENT_RANDOM)
        return random_floor(params, cave, NULL);
    return extreme_floor(params->grid, &cave->floor, cave->start, true);
}

/* So that there is a goal even at the first step of a walk. */
static struct tile open_beside(const struct grid *grid, struct plane *floor, struct tile tile)
{
    int side = 0;
    while (!grid_is_interior(grid, grid_side(grid, tile, side)))
        side++;
    plane_put(floor, grid_side(grid, tile, side), true);
    return grid_side(grid, tile, side);
}

static bool open_tile(struct plane *floor, struct tile tile)
{
    bool opens = tile_exists(tile) && !plane_get(floor, tile);
    if (opens)
        plane_put(floor, tile, true);
    return opens;
}

static void join_route(const struct cave_params *params, struct cave *cave)
{
    if (!tile_exists(cave->exit))
        cave->exit = exit_as_the_crow_flies(params, cave);
    tunnel_between(params->grid, &cave->floor, (struct link){cave->start, cave->exit});
    if (tile_exists(params->player))
        tunnel_between(params->grid, &cave->floor, (struct link){params->player, cave->exit});
}

static bool join(const struct cave_params *params, struct islands *islands, struct cave *cave,
                 struct error *error)
{
    const struct grid *grid = params->grid;
    enum join_method method = params->settings->join.method;
    bool changed = join_fill_small(grid, islands, params->settings->join.min_island, params->drawn,
                                   &cave->floor);
    changed |= open_tile(&cave->floor, cave->start);
    changed |= open_tile(&cave->floor, cave->exit);
    changed |= open_tile(&cave->floor, params->player);
    if (changed && method != JOIN_ROUTE) {
        islands_free(islands);
        *islands = islands_find(grid, &cave->floor);
    }

    bool ok = true;
    if (method == JOIN_NEAREST)
        ok = tunnel_join(grid, islands, &cave->floor, NULL, params->progress, error);
    else if (method == JOIN_CENTROID)
        ok = join_centroids(grid, islands, &cave->floor, params->progress, error);
    else
        join_route(params, cave);
    islands_free(islands);
    if (!ok)
        return false;

    if (!tile_exists(cave->exit))
        cave->exit = exit_by_walking(params, cave);
    if (tile_same(cave->exit, cave->start))
        cave->exit = open_beside(grid, &cave->floor, cave->start);
    return true;
}

static void leave_unjoined(const struct cave_params *params, struct cave *cave)
{
    if (plane_count(&cave->floor) < 2) {
        cave->start = cave->exit = NO_TILE;
        return;
    }
    cave->start = cave_nearest_floor(params->grid, &cave->floor, cave->start);
    cave->exit = tile_exists(cave->exit)
                     ? cave_nearest_floor(params->grid, &cave->floor, cave->exit)
                     : exit_by_walking(params, cave);
    if (tile_same(cave->exit, cave->start))
        cave->exit = NO_TILE;
}

static struct plane find_tunnels(const struct cave_params *params, const struct plane *floor)
{
    struct plane tunnel = plane_clone(floor);
    plane_remove(&tunnel, params->floor);
    if (params->settings->layout) {
        struct layout *placed = layout_centre(params->settings->layout, params->grid);
        plane_keep(&placed->tunnel, floor);
        plane_add(&tunnel, &placed->tunnel);
        layout_free(placed);
    }
    return tunnel;
}

bool cave_derive(const struct cave_params *params, struct cave *cave, struct error *error)
{
    struct islands islands = islands_find(params->grid, params->floor);
    *cave = (struct cave){
        .floor = plane_clone(params->floor),
        .start = params->start,
        .exit = tile_same(params->goal, params->start) ? NO_TILE : params->goal,
        .islands = islands.count,
    };
    bool ok = true;
    if (params->settings->join.method == JOIN_NONE)
        leave_unjoined(params, cave);
    else
        ok = join(params, &islands, cave, error);
    islands_free(&islands);
    if (ok)
        cave->tunnel = find_tunnels(params, &cave->floor);
    else
        cave_free(cave);
    return ok;
}

struct cave cave_clone(const struct cave *cave)
{
    struct cave clone = *cave;
    clone.floor = plane_clone(&cave->floor);
    clone.tunnel = plane_clone(&cave->tunnel);
    return clone;
}

void cave_free(struct cave *cave)
{
    plane_free(&cave->floor);
    plane_free(&cave->tunnel);
    *cave = (struct cave){0};
}
