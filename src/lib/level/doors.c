/*
 * Every door that hexcave places has a frame: wall on both flanks, ground before and behind it, and
 * no door beside it. One pass mends the doors that have lost theirs. The rest builds new ones.
 */
#include "level/errand.h"

static bool is_door(const struct tile_map *map, struct tile tile)
{
    return tile_map_kind(map, tile)->like == TILE_DOOR;
}

/* Mending */

/* Returns a bit for each side of a tile that can be walked on. */
static unsigned find_ways(const struct level *level, struct tile tile)
{
    unsigned ways = 0;
    for (int side = 0; side < level->grid->facts->side_count; side++)
        ways |= (unsigned)plane_get(&level->map.walkable, grid_side(level->grid, tile, side))
                << side;
    return ways;
}

/* Counts the runs of neighbouring sides among `ways`. A tile with no wall beside it has none. */
static int count_openings(const struct grid *grid, unsigned ways)
{
    unsigned after_a_way = ways << 1 | ways >> (grid->facts->side_count - 1);
    return __builtin_popcount(ways & ~after_a_way);
}

static bool has_frame(const struct level *level, struct tile door)
{
    const struct grid *grid = level->grid;
    unsigned ways = find_ways(level, door);
    for (int side = 0; side < grid->facts->side_count; side++) {
        struct tile beside = grid_side(grid, door, side);
        if (ways >> side & 1 ? is_door(&level->map, beside)
                             : !tile_map_is_wall(&level->map, beside))
            return false;
    }
    return count_openings(grid, ways) == 2 && (ways & ways >> grid->facts->side_count / 2);
}

/*
 * Vaults and tunnels come after an algorithm's doors, and may block one or open its frame. A door
 * that leads nowhere is walled up, and any other without a frame becomes floor.
 */
static bool doors_run(struct level *level, const void *params, struct error *error)
{
    (void)params, (void)error;
    if (!level_is_joined(level) || level->graph)
        return true;
    SCOPED(plane_free) struct plane doors = tile_map_tiles_of(&level->map, TILE_DOOR);
    PLANE_EACH(&doors, door) {
        if (level_is_drawn(level, door) || has_frame(level, door))
            continue;
        unsigned ways = find_ways(level, door);
        bool blind = __builtin_popcount(ways) == 1 && !level_is_landmark(level, door);
        tile_map_set(&level->map, door, blind ? TILE_WALL : TILE_FLOOR);
    }
    return true;
}

const struct pass doors_pass = {.run = doors_run};

/* Building */

/* Returns a new plane of the tiles where a cut may go: bare ground, and doors with no lock. */
static struct plane find_sites(const struct level *level)
{
    const struct tile_map *map = &level->map;
    SCOPED(plane_free) struct plane doors = tile_map_tiles_of(map, TILE_DOOR);
    SCOPED(plane_free) struct plane spared = level_approaches(level);
    struct plane sites = tile_map_bare_ground(map);
    plane_remove(&sites, &spared);
    level_spare_kept(level, &sites);
    plane_add(&sites, &doors);
    LIST_EACH(map->things, thing)
        plane_put(&sites, thing->at, false);
    return sites;
}

/* A cut while its doors are being chosen. */
struct mason {
    const struct level *level;
    const struct plane *ways;
    struct barrier *barrier; /* its `open` has none of the cut's tiles yet */
    struct tile cut[CUT_MOST_TILES];
    int count; /* of the cut's tiles that are still neither door nor wall */
};

struct frame {
    int count;
    struct tile walls[MOST_SIDES]; /* those that it needs besides the tiles of the cut */
};

static bool may_become_wall(const struct level *level, struct tile tile)
{
    for (int side = 0; side < level->grid->facts->side_count; side++)
        if (is_door(&level->map, grid_side(level->grid, tile, side)))
            return false;
    return !level_is_landmark(level, tile) && !tile_map_thing_at(&level->map, tile) &&
           !level_is_kept(level, tile);
}

/* Works out the frame of a door that is entered from a side. False if it can have none. */
static bool find_frame(const struct mason *mason, struct tile door, int front, struct frame *frame)
{
    const struct level *level = mason->level;
    const struct grid *grid = level->grid;
    const struct plane *open = &mason->barrier->open, *near = &mason->barrier->near;
    struct tile behind = grid_side(grid, door, grid_opposite(grid, front));
    if (!plane_get(near, grid_side(grid, door, front)) || !plane_get(open, behind) ||
        plane_get(near, behind))
        return false;
    for (int side = 0; side < grid->facts->side_count; side++) {
        /* On hexes the cut itself is a flank, so there only a pool has to make way for a post. */
        struct tile beside = grid_side(grid, door, side);
        bool is_pool =
            !plane_get(&level->map.walkable, beside) && !tile_map_is_wall(&level->map, beside);
        bool is_flank = grid->shape == SHAPE_SQUARE && side % 2 != front % 2;
        if (!is_pool && !(is_flank && plane_get(open, beside)))
            continue;
        if (!may_become_wall(level, beside))
            return false;
        frame->walls[frame->count++] = beside;
    }
    return true;
}

/* Takes a tile off the cut, and walls up the rest of the passage that it lies in. */
static void wall_up_around(struct mason *mason, int index)
{
    struct tile tile = mason->cut[index];
    mason->cut[index] = mason->cut[--mason->count];
    for (int i = 0; i < mason->count; i++) {
        if (grid_moves(mason->level->grid, tile, mason->cut[i]) == 1 &&
            !is_door(&mason->level->map, mason->cut[i])) {
            mason->barrier->walls[mason->barrier->wall_count++] = mason->cut[i];
            wall_up_around(mason, i);
            i = -1;
        }
    }
}

/* Gives one more passage a door, on a way if it can, and where its frame takes the fewest walls. */
static bool add_door(struct mason *mason)
{
    int best = -1, lowest = INT32_MAX;
    struct frame least = {0};
    for (int n = 0; n < mason->count; n++) {
        int i = (n + mason->count / 2) % mason->count; /* The middle of a passage comes first. */
        bool stands = is_door(&mason->level->map, mason->cut[i]);
        for (int front = 0; front < mason->level->grid->facts->side_count; front++) {
            struct frame frame = {0};
            if (!stands && !find_frame(mason, mason->cut[i], front, &frame))
                continue;
            int cost = 2 * frame.count + !(mason->ways && plane_get(mason->ways, mason->cut[i]));
            if (cost < lowest) {
                lowest = cost;
                least = frame;
                best = i;
            }
        }
    }
    if (best < 0)
        return false;
    struct barrier *barrier = mason->barrier;
    barrier->doors[barrier->door_count++] = mason->cut[best];
    for (int i = 0; i < least.count; i++) {
        barrier->walls[barrier->wall_count++] = least.walls[i];
        plane_put(&barrier->open, least.walls[i], false);
    }
    wall_up_around(mason, best);
    return true;
}

/* Whether the walls spare the sources, give every door a way through, and cut nothing off. */
static bool is_sound(const struct level *level, const struct cut_params *cut,
                     const struct barrier *barrier)
{
    const struct grid *grid = level->grid;
    for (int i = 0; i < barrier->wall_count; i++)
        if (!may_become_wall(level, barrier->walls[i]))
            return false;
    LIST_EACH(cut->sources, source)
        if (!plane_get(&barrier->open, *source))
            return false;
    for (int i = 0; i < barrier->door_count; i++) {
        int ways = 0;
        for (int side = 0; side < grid->facts->side_count; side++)
            ways += plane_get(&barrier->open, grid_side(grid, barrier->doors[i], side));
        if (ways < 2)
            return false;
    }
    if (!barrier->wall_count)
        return true;
    SCOPED(islands_free) struct islands islands = islands_find(grid, &barrier->open);
    return islands.count == 1;
}

static bool plan_masonry(struct mason *mason, const struct cut_params *cut)
{
    struct barrier *barrier = mason->barrier;
    *barrier = (struct barrier){.open = plane_clone(cut->open)};
    for (int i = 0; i < mason->count; i++)
        plane_put(&barrier->open, mason->cut[i], false);
    barrier->near = plane_clone(&barrier->open);
    islands_keep_one(cut->grid, &barrier->near, cut->sources.items[0]);
    while (mason->count)
        if (!add_door(mason))
            return false;
    plane_keep(&barrier->near, &barrier->open);
    for (int i = 0; i < barrier->door_count; i++)
        plane_put(&barrier->open, barrier->doors[i], true);
    return is_sound(mason->level, cut, barrier);
}

bool barrier_find(const struct level *level, struct cut_params cut, const struct plane *spared,
                  const struct plane *ways, struct barrier *barrier)
{
    enum { TRIES = 3 };
    SCOPED(plane_free) struct plane sites = find_sites(level);
    plane_remove(&sites, spared);
    cut.cuttable = &sites;
    struct mason mason = {level, ways, .barrier = barrier};
    for (int try = 0; try < TRIES && (mason.count = cut_find(&cut, mason.cut)); try++) {
        for (int i = 0; i < mason.count; i++) /* The next try has to go elsewhere. */
            plane_put(&sites, mason.cut[i], false);
        barrier_free(barrier);
        if (plan_masonry(&mason, &cut))
            return true;
    }
    return false;
}

void barrier_free(struct barrier *barrier)
{
    plane_free(&barrier->open);
    plane_free(&barrier->near);
}

void barrier_build(struct tile_map *map, const struct barrier *barrier, int lock, struct tile key)
{
    things_add(&map->things, thing_of_lock(THING_KEY, lock, key));
    for (int i = 0; i < barrier->wall_count; i++)
        tile_map_set(map, barrier->walls[i], TILE_WALL);
    for (int i = 0; i < barrier->door_count; i++) {
        tile_map_set(map, barrier->doors[i], TILE_DOOR);
        things_add(&map->things, thing_of_lock(THING_LOCK, lock, barrier->doors[i]));
    }
}
