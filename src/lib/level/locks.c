/*
 * Locks come from three places. A plan or a drawing may bring its own. Those of `locks.count` lie
 * one after another on the way to the exit: for each, several cuts across the whole cave are tried,
 * and the one with the best errand wins. Those of `locks.side` shut off vaults and side pockets.
 */
#include "level/inside.h"

#include <stdlib.h>
#include <string.h>

#include "algorithms/registry.h"
#include "grid/flood.h"
#include "grid/islands.h"
#include "level/errand.h"

enum {
    LEAST_POCKET = 9, /* tiles behind a side lock */
    POCKET_TRIES = 6, /* for one side lock */
};

struct locks_params {
    int count, side;
};
PARAMS_FIT(struct locks_params);

enum { COUNT, SIDE };

static const struct setting locks_settings[] = {
    [COUNT] = {PARAM("locks.count", struct locks_params, count), A_COUNT(0, MAX_LOCKS, 0),
               .help = "Locks on the way to the exit, as many of them as fit; each key lies before "
                       "its doors"},
    [SIDE] =
        {PARAM("locks.side", struct locks_params, side), A_COUNT(0, MAX_LOCKS, 0),
         .help =
             "Optional locks, on vaults and side pockets; things that are locked go behind them"},
    {0},
};

int locks_wanted(struct config_view view)
{
    return config_read_value(view, &locks_settings[COUNT]).number +
           config_read_value(view, &locks_settings[SIDE]).number;
}

bool locks_may_be_drawn(struct config_view view)
{
    CONFIG_EACH(view.config, given)
        if (given->setting->type == VALUE_LAYOUT && algorithm_of_setting(given->setting) < 0 &&
            (given->scope.layer == ALL_LAYERS || given->scope.layer == view.layer))
            return true;
    struct choice_list stages = config_read_value(view, algorithm_setting).list;
    return memchr(stages.items, ALGORITHM_flow, (size_t)stages.count) != NULL;
}

/* Returns the first lock whose letters nothing on the level has or will have, or MAX_LOCKS. */
static int free_lock(const struct level *level)
{
    unsigned used = level->reserved_locks;
    THINGS_EACH(level->map.things, thing)
        used |= things_lock_of_glyph(thing->glyph);
    return __builtin_ctz(~used);
}

static const char *why_no_more(const struct level *level, const char *otherwise)
{
    return free_lock(level) < MAX_LOCKS ? otherwise : "the letters a to h are all in use";
}

/* Locks on the way */

static void add_locks_on_the_way(struct locksmith *smith, int wanted)
{
    struct level *level = smith->level;
    int count = __builtin_popcount(things_locks(&level->map.things, THING_LOCK));
    if (count >= wanted)
        return;
    SCOPED(plane_free)
    struct plane unguarded = reach_with_keys(level->grid, &level->map, smith->origin, 0, NO_TILE);
    plane_remove(&smith->behind, &unguarded);
    bool has_way = plane_get(&unguarded, level->map.exit) ||
                   reach_exit(level->grid, &level->map, smith->origin, ALL_KEYS);
    while (has_way && count < wanted && free_lock(level) < MAX_LOCKS &&
           errand_add_lock(smith, free_lock(level), wanted - count))
        count++;
    if (count < wanted)
        notes_add(level->notes, "locks.count is %d, but only %d fit, as %s", wanted, count,
                  why_no_more(level, "the way to the exit is too short or too open"));
}

/* Locks beside the way */

/*
 * Returns a place among some tiles for the key of a door. It lies in a dead end if it can, but not
 * in the deepest, which is left for the things. Returns NO_TILE if the tiles have no ground.
 */
static struct tile hide_key(const struct level *level, const struct plane *tiles,
                            const uint8_t *dead_ends, struct tile door)
{
    enum { GOOD_DEPTH = 6, GOOD_DISTANCE = 10 };
    struct plane ground = errand_ground(level, tiles);
    struct rng rng = rng_branch_pair(rng_branch_text(level->rng, "keys"), door.col, door.row);
    struct tile best = NO_TILE;
    uint64_t highest = 0;
    PLANE_EACH(&ground, tile) {
        int slot = grid_slot(level->grid, tile), depth = dead_ends[slot];
        int score = MIN(grid_moves(level->grid, tile, door), GOOD_DISTANCE) +
                    MIN(grid_moves(level->grid, tile, level->map.start), GOOD_DISTANCE) +
                    (depth <= GOOD_DEPTH ? depth : GOOD_DEPTH - 2);
        uint64_t rank = (uint64_t)score << 56 | level_lot(rng, slot) >> 8;
        if (rank >= highest) {
            highest = rank;
            best = tile;
        }
    }
    plane_free(&ground);
    return best;
}

/* What the side locks of a level share. */
struct pocket_search {
    struct level *level;
    LIST_OF(struct tile) spared; /* the route, and every key and lock: no pocket may take them in */
    uint8_t *dead_ends;          /* their ranks by slot; 0 once they have been tried */
    size_t next_vault;
};

/*
 * Returns a place for the key of a pocket, among the `reached` tiles. Returns NO_TILE if the pocket
 * is too large or too open, or if shutting it would keep the player from any other of those tiles.
 */
static struct tile find_pocket_key(const struct pocket_search *search,
                                   const struct barrier *barrier, const struct plane *reached)
{
    const struct level *level = search->level;
    if (barrier->door_count > 2 || 4 * plane_count(&barrier->near) > plane_count(&barrier->open))
        return NO_TILE;
    struct tile_map shut = level->map; /* It shares all but its walkable tiles with the map. */
    shut.walkable = plane_clone(&barrier->open);
    for (int i = 0; i < barrier->door_count; i++)
        plane_put(&shut.walkable, barrier->doors[i], false);
    plane_remove(&shut.walkable, &barrier->near);
    struct plane still = reach_tiles(level->grid, &shut, shut.start, 0);
    plane_keep(&shut.walkable, reached);
    struct tile key = plane_same(&still, &shut.walkable)
                          ? hide_key(level, &still, search->dead_ends, barrier->doors[0])
                          : NO_TILE;
    plane_free(&still);
    plane_free(&shut.walkable);
    return key;
}

/* Locks the doors that part the `inside` tiles from the route, if they are few enough. */
static bool lock_pocket(struct pocket_search *search, const struct tile *inside, int count)
{
    struct level *level = search->level;
    const struct tile_map *map = &level->map;
    SCOPED(plane_free) struct plane reached = reach_tiles(level->grid, map, map->start, 0);
    SCOPED(plane_free)
    struct plane open = reach_with_keys(level->grid, map, map->start, ALL_KEYS, NO_TILE);
    for (int i = 0; i < count; i++)
        if (!plane_get(&reached, inside[i]) || plane_get(&level->pockets, inside[i]))
            return false;
    struct cut_params cut = {level->grid,
                             &open,
                             NULL,
                             inside,
                             search->spared.items,
                             count,
                             (int)search->spared.count,
                             .most = 2 + level->join->width};
    SCOPED(barrier_free) struct barrier barrier = {0};
    if (!barrier_find(level, cut, &level->pockets, NULL, &barrier))
        return false;
    struct tile key = find_pocket_key(search, &barrier, &reached);
    if (!tile_exists(key))
        return false;
    barrier_build(level, &barrier, free_lock(level), key);
    plane_add(&level->pockets, &barrier.near);
    LIST_ADD(search->spared, key);
    return true;
}

/* Tries the tiles round the deepest dead end that is left. */
static bool lock_dead_end(struct pocket_search *search)
{
    const struct grid *grid = search->level->grid;
    int deepest = 0;
    for (int slot = 1, slots = (int)grid_slots(grid); slot < slots; slot++)
        deepest = search->dead_ends[slot] > search->dead_ends[deepest] ? slot : deepest;
    if (!search->dead_ends[deepest])
        return false;
    struct flood flood = flood_make(grid, &search->level->map.walkable);
    flood_add(&flood, grid_slot_tile(grid, deepest));
    flood_spread(&flood, LEAST_POCKET, FLOOD_NO_GOAL);
    struct tile inside[LEAST_POCKET] = {0};
    int count = MIN(flood.count, LEAST_POCKET);
    for (int i = 0; i < count; i++) {
        inside[i] = grid_slot_tile(grid, flood_slot(&flood, i));
        search->dead_ends[flood_slot(&flood, i)] = 0;
    }
    flood_free(&flood);
    return lock_pocket(search, inside, count);
}

static bool add_side_lock(struct pocket_search *search)
{
    const struct tile_map *map = &search->level->map;
    if (free_lock(search->level) >= MAX_LOCKS)
        return false;
    for (int try = 0; try < POCKET_TRIES && search->next_vault < map->vaults.count; try++)
        if (lock_pocket(search, &map->vaults.items[search->next_vault++].at, 1))
            return true;
    for (int try = 0; try < POCKET_TRIES; try++)
        if (lock_dead_end(search))
            return true;
    return false;
}

static void add_side_locks(struct level *level, int wanted, const struct plane *short_ways)
{
    struct route route = walkthrough_find(level->grid, &level->map, level->map.start, 0);
    struct pocket_search search = {level, .dead_ends = ranks_of_dead_ends(level, &route)};
    for (int i = 0; i < route.count; i++)
        LIST_ADD(search.spared, route.tiles[i]);
    THINGS_EACH(level->map.things, thing)
        if (thing->type != THING_ITEM)
            LIST_ADD(search.spared, thing->at);
    PLANE_EACH(short_ways, tile)
        LIST_ADD(search.spared, tile);
    level->pockets = plane_make(level->grid);
    int count = 0;
    while (route.count && count < wanted && add_side_lock(&search))
        count++;
    if (count < wanted)
        notes_add(level->notes, "locks.side is %d, but only %d fit, as %s", wanted, count,
                  why_no_more(level, "the level has too few side pockets with a narrow way in"));
    free(search.spared.items);
    free(search.dead_ends);
    route_free(&route);
}

/* Locks that were planned or drawn */

void locks_fit_planned(struct level *level)
{
    struct tile_map *map = &level->map;
    for (size_t i = 0; i < level->graph->links.count; i++) {
        const struct room_link *link = &level->graph->links.items[i];
        if (!tile_exists(link->key) || !plane_get(&map->walkable, link->key) ||
            tile_map_get(map, link->at) != TILE_DOOR || tile_same(link->key, map->exit))
            continue;
        int lock = free_lock(level);
        if (lock >= MAX_LOCKS) {
            notes_add(level->notes, "the %s at [%d, %d] is a plain door, as %s",
                      link_kind_names[link->kind], link->at.col, link->at.row,
                      why_no_more(level, ""));
            continue;
        }
        things_add(&map->things, thing_of_lock(THING_LOCK, lock, link->at));
        things_add(&map->things, thing_of_lock(THING_KEY, lock, link->key));
    }
}

/* Hides a key for each lock that a vault has on its doors, if nothing else has brought one. */
static void hide_missing_keys(struct level *level)
{
    struct tile_map *map = &level->map;
    for (size_t i = 0; level_fixed(level) && i < map->things.count; i++) {
        struct thing door = map->things.items[i];
        if (!thing_is_locked(&door, things_locks(&map->things, THING_KEY)) ||
            !plane_get(&level->fixed, door.at))
            continue;
        struct plane reached = reach_tiles(level->grid, map, map->start, 0);
        struct route route = route_find(level->grid, &map->walkable, map->start, map->exit);
        uint8_t *dead_ends = ranks_of_dead_ends(level, &route);
        struct tile key = hide_key(level, &reached, dead_ends, door.at);
        if (tile_exists(key))
            things_add(&map->things, thing_of_lock(THING_KEY, thing_lock(&door), key));
        free(dead_ends);
        route_free(&route);
        plane_free(&reached);
    }
}

/*
 * Returns the keys that someone from the start has found when they can first reach `goal`, or at
 * all.
 */
static unsigned keys_on_the_way(const struct level *level, struct tile goal, unsigned keys)
{
    for (;;) {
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
    unsigned doors = things_locks(things, THING_LOCK), keys = things_locks(things, THING_KEY);
    /* A key may lie behind a secret, as long as the way to the exit does not depend on it. */
    bool winnable = reach_exit(level->grid, &level->map, level->map.start, 0);
    unsigned locks = keys_on_the_way(level, NO_TILE, winnable ? KEY_TO_OPTIONAL : 0) & doors;
    for (int lock = 0; lock < MAX_LOCKS; lock++) {
        const char *why = !(doors >> lock & 1) ? "no door of it is on the layer"
                          : !(keys >> lock & 1)
                              ? "its key is not on the layer"
                              : "its key lies behind its own door, or out of reach";
        if (((doors | keys) & ~locks) >> lock & 1)
            notes_add(level->notes, "the lock %c and its key %c are dropped, as %s",
                      GLYPH_FIRST_LOCK + lock, GLYPH_FIRST_KEY + lock, why);
    }
    things_remove(things, is_not_among, &locks);
}

static bool locks_run(struct level *level, const void *params, struct error *error)
{
    (void)error;
    const thing_list *things = &level->map.things;
    const struct locks_params *wanted = params;
    if (!tile_exists(level->map.exit))
        return true;
    hide_missing_keys(level);
    if (level_is_joined(level) &&
        (things_locks(things, THING_LOCK) || things_locks(things, THING_KEY)))
        unlock_hopeless_doors(level);
    if (!wanted->count && !wanted->side)
        return true;
    SCOPED(plane_free) struct plane behind = plane_clone(&level->map.walkable);
    SCOPED(plane_free) struct plane short_ways = plane_make(level->grid);
    add_locks_on_the_way(&(struct locksmith){level, level->map.start, 0, behind, short_ways},
                         wanted->count);
    if (wanted->side)
        add_side_locks(level, wanted->side, &short_ways);
    return true;
}

const struct pass locks_pass = {locks_settings, .run = locks_run};
