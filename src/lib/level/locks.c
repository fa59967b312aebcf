/*
 * The direct route is divided into stretches. Across each, the narrowest cut of the whole cave gets
 * a lock, so that no loop leads round it. Its key goes where the part of the cave before it reaches
 * farthest from the route. Each key therefore lies between its own lock and the one before.
 */
#include "level/locks.h"

#include <stdlib.h>

#include "algorithms/registry.h"
#include "grid/cut.h"
#include "grid/flood.h"
#include "grid/morphology.h"
#include "grid/route.h"
#include "level/reach.h"

enum {
    LEAST_DETOUR = 3, /* steps from the route to a key */
    CLEARANCE = 3,    /* steps along the route between a lock and the start, the exit or another */
    KEY_TO_DOOR = 5,  /* the least distance from a key to its doors, in moves through rock */
    TRIES = 6,        /* stretches that are tried for one lock */
};

struct locks_params {
    int count;
};
PARAMS_FIT(struct locks_params);

static const struct setting locks_settings[] = {
    {PARAM("locks.count", struct locks_params, count), A_COUNT(0, MAX_LOCKS, 0),
     .help =
         "Locks on the way to the exit, as many of them as fit; each key lies before its doors"},
    {0},
};

int locks_wanted(struct config_view view)
{
    return config_read_value(view, locks_settings).number;
}

bool locks_may_be_drawn(struct config_view view)
{
    CONFIG_EACH(view.config, given)
        if (given->setting->type == VALUE_LAYOUT && algorithm_of_setting(given->setting) < 0 &&
            (given->scope.layer == ALL_LAYERS || given->scope.layer == view.layer))
            return true;
    return false;
}

struct locksmith {
    struct level *level;
    struct route route;
    struct plane ahead;                /* the walkable tiles from the last lock's doors on */
    struct plane cuttable;             /* where a door may go */
    struct plane ground;               /* where a key may go */
    struct tile doors[CUT_MOST_TILES]; /* of the last lock */
    int door_count;
    int passed;         /* the index of the route's first tile that is ahead */
    struct flood flood; /* over the tiles ahead */
};

/* Finds the narrowest cut between the route's tiles up to `first` and those from `last` on. */
static int find_doors(const struct locksmith *smith, int first, int last, struct tile *doors)
{
    LIST_OF(struct tile) sources = {0};
    for (int i = 0; i < smith->door_count; i++)
        LIST_ADD(sources, smith->doors[i]);
    for (int i = smith->passed; i <= first; i++)
        LIST_ADD(sources, smith->route.tiles[i]);
    struct cut_params params = {smith->level->grid,        &smith->ahead,
                                &smith->cuttable,          sources.items,
                                smith->route.tiles + last, (int)sources.count,
                                smith->route.count - last, 2 + 2 * smith->level->join->width};
    int count = cut_find(&params, doors);
    free(sources.items);
    return count;
}

static void mark_doors(struct flood *flood, const struct tile *doors, int count, int mark)
{
    for (int i = 0; i < count; i++)
        flood->steps[grid_slot(flood->grid, doors[i])] = mark;
}

/*
 * Floods the part of the cave before the doors, and returns the index of the route's tile after it.
 */
static int flood_near_side(struct locksmith *smith, const struct tile *doors, int count)
{
    struct flood *flood = &smith->flood;
    mark_doors(flood, doors, count, FLOOD_CLOSED);
    int end = smith->passed;
    for (; flood->steps[grid_slot(flood->grid, smith->route.tiles[end])] == FLOOD_UNSEEN &&
           end < smith->route.count - 1;
         end++)
        flood_add(flood, smith->route.tiles[end]);
    for (int i = 0; i < smith->door_count; i++)
        flood_add(flood, smith->doors[i]);
    flood_spread(flood, FLOOD_NO_LIMIT, FLOOD_NO_GOAL);
    mark_doors(flood, doors, count, FLOOD_UNSEEN);
    return end;
}

/* Returns the ground farthest from the route that is away from the doors too, or else NO_TILE. */
static struct tile find_hiding_place(const struct locksmith *smith, const struct tile *doors,
                                     int count)
{
    const struct flood *flood = &smith->flood;
    for (int i = flood->count - 1; i >= 0 && flood->steps[flood_slot(flood, i)] >= LEAST_DETOUR;
         i--) {
        struct tile tile = grid_slot_tile(flood->grid, flood_slot(flood, i));
        bool suits = plane_get(&smith->ground, tile);
        for (int door = 0; suits && door < count; door++)
            suits = grid_moves(flood->grid, tile, doors[door]) >= KEY_TO_DOOR;
        if (suits)
            return tile;
    }
    return NO_TILE;
}

/* Adds the lock to the map, and leaves the part of the cave that was just flooded behind. */
static void fit_lock(struct locksmith *smith, int lock, struct tile key, const struct tile *doors,
                     int count)
{
    const struct grid *grid = smith->level->grid;
    struct tile_map *map = &smith->level->map;
    things_add(&map->things, thing_of_lock(THING_KEY, lock, key));
    for (int i = 0; i < count; i++) {
        tile_map_set(map, doors[i], TILE_DOOR);
        things_add(&map->things, thing_of_lock(THING_LOCK, lock, doors[i]));
        plane_put(&smith->ground, doors[i], false);
        smith->doors[i] = doors[i];
        for (int side = 0; side < grid->facts->side_count; side++)
            plane_put(&smith->cuttable, grid_side(grid, doors[i], side), false);
    }
    smith->door_count = count;
    for (int i = 0; i < smith->flood.count; i++)
        plane_put(&smith->ahead, grid_slot_tile(grid, flood_slot(&smith->flood, i)), false);
    flood_reset(&smith->flood, FLOOD_CLOSED);

    /*
     * A route may cross a lock more than once, so what lies ahead begins after its last crossing.
     */
    smith->passed = smith->route.count - 1;
    while (smith->passed > 0 && plane_get(&smith->ahead, smith->route.tiles[smith->passed - 1]))
        smith->passed--;
}

/*
 * Tries the stretch that would space the remaining locks evenly, and then wider ones. Where a lock
 * would leave no room for its key, it tries again further on.
 */
static bool add_lock(struct locksmith *smith, int lock, int remaining)
{
    int end = smith->route.count - CLEARANCE,
        share = (smith->route.count - smith->passed) / (remaining + 1);
    int earliest = smith->passed + CLEARANCE - 1,
        first = MAX(smith->passed + share * 3 / 4, earliest);
    int last = remaining == 1 ? end : MIN(first + share, end);
    for (int try = 0; try < TRIES && earliest + 1 < end; try++) {
        struct tile doors[CUT_MOST_TILES];
        int count = first + 1 < last ? find_doors(smith, first, last, doors) : 0;
        if (count) {
            int at_door = flood_near_side(smith, doors, count);
            struct tile key = find_hiding_place(smith, doors, count);
            if (tile_exists(key) && !flood_has_reached(&smith->flood, smith->level->map.exit)) {
                fit_lock(smith, lock, key, doors, count);
                return true;
            }
            flood_reset(&smith->flood, FLOOD_UNSEEN);
            first = earliest = MAX(at_door, first) + MAX(share / 3, CLEARANCE);
            last = MIN(first + share, end);
        } else if (last < end) {
            last = MIN(last + 2 * share + CLEARANCE, end);
        } else if (first > earliest) {
            first = earliest;
        } else {
            break;
        }
    }
    return false;
}

/* Returns a bit for each lock whose letters are free, as no thing on the level will have them. */
static unsigned free_locks(const struct level *level)
{
    unsigned used = level->reserved_locks;
    THINGS_EACH(level->map.things, thing)
        used |= things_lock_of_glyph(thing->glyph);
    return ~used & ((1U << MAX_LOCKS) - 1);
}

/* Keeps new keys and doors out of the parts of the cave that drawn locks guard. */
static void avoid_drawn_locks(const struct level *level, struct locksmith *smith)
{
    struct plane unguarded =
        reach_with_keys(level->grid, &level->map, level->map.start, 0, NO_TILE);
    plane_keep(&smith->ground, &unguarded);
    plane_keep(&smith->cuttable, &unguarded);
    plane_free(&unguarded);
}

static void add_locks(struct level *level, int count)
{
    const struct tile_map *map = &level->map;
    struct locksmith smith = {level, route_find(level->grid, &map->walkable, map->start, map->exit),
                              plane_clone(&map->walkable), .ground = tile_map_bare_ground(map),
                              .flood = flood_make(level->grid, &map->walkable)};
    if (level_fixed(level))
        plane_remove(&smith.ground, level_fixed(level));
    smith.cuttable = plane_clone(&smith.ground);
    /* A door that is there already can take a lock, and no new door goes right beside it. */
    struct plane doors = tile_map_tiles_like(map, TILE_DOOR);
    struct plane thresholds = morphology_dilate(level->grid, &doors);
    plane_remove(&smith.cuttable, &thresholds);
    plane_add(&smith.cuttable, &doors);
    plane_free(&thresholds);
    plane_free(&doors);
    if (things_locks(&map->things, THING_LOCK))
        avoid_drawn_locks(level, &smith);
    unsigned letters = free_locks(level);
    for (count = MIN(count, __builtin_popcount(letters)); smith.route.count && count > 0; count--) {
        if (!add_lock(&smith, __builtin_ctz(letters), count))
            break;
        letters &= letters - 1;
    }
    route_free(&smith.route);
    plane_free(&smith.ahead);
    plane_free(&smith.cuttable);
    plane_free(&smith.ground);
    flood_free(&smith.flood);
}

/*
 * Returns the keys that someone from the start has found when they can first reach `goal`, or at
 * all.
 */
static unsigned keys_on_the_way(const struct level *level, struct tile goal)
{
    for (unsigned keys = 0;;) {
        struct plane reached =
            reach_with_keys(level->grid, &level->map, level->map.start, keys, NO_TILE);
        unsigned found = keys | reach_keys_on(&level->map, &reached);
        bool arrived = tile_exists(goal) && plane_get(&reached, goal);
        plane_free(&reached);
        if (arrived || found == keys)
            return keys;
        keys = found;
    }
}

static bool is_not_among(const void *locks, const struct thing *thing)
{
    return thing->type != THING_ITEM && !(*(const unsigned *)locks >> thing_lock(thing) & 1);
}

/*
 * Removes each drawn lock whose key is buried or behind it, and each key that has lost its doors.
 */
static void unlock_hopeless_doors(struct level *level)
{
    thing_list *things = &level->map.things;
    unsigned locks = keys_on_the_way(level, NO_TILE) & things_locks(things, THING_LOCK);
    things_remove(things, is_not_among, &locks);
}

/*
 * A key counts as found if it has come to lie under the anchor, or its lock has passed the anchor.
 */
static void free_anchor(struct level *level)
{
    const struct thing *underfoot = tile_map_thing_at(&level->map, level->anchor);
    if (underfoot && underfoot->type == THING_KEY)
        level->keys |= 1U << thing_lock(underfoot);
    struct plane reached =
        reach_with_keys(level->grid, &level->map, level->anchor, level->keys, NO_TILE);
    if (!plane_get(&reached, level->map.start))
        level->keys |= keys_on_the_way(level, level->anchor);
    plane_free(&reached);
}

static bool locks_run(struct level *level, const void *params, struct error *error)
{
    (void)error;
    const thing_list *things = &level->map.things;
    int count = ((const struct locks_params *)params)->count;
    if (!tile_exists(level->map.exit))
        return true;
    bool drawn = things_locks(things, THING_LOCK) || things_locks(things, THING_KEY);
    count -= __builtin_popcount(things_locks(things, THING_LOCK));
    if (count > 0)
        add_locks(level, count);
    if (drawn && level_is_joined(level))
        unlock_hopeless_doors(level);
    if (tile_exists(level->anchor) && things_locks(things, THING_LOCK))
        free_anchor(level);
    return true;
}

const struct pass locks_pass = {locks_settings, .run = locks_run};
