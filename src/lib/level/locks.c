/*
 * Locks come from three places. A plan or a drawing may bring its own. Those of `locks.count` lie
 * one after another on the way to the exit. Those of `locks.side` shut off vaults and side pockets.
 */
#include "algorithms/registry.h"
#include "level/errand.h"
#include "level/passes.h"
#include "level/place.h"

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

int locks_find_free(const struct level *level)
{
    unsigned used = level->reserved_locks;
    LIST_EACH(level->map.things, thing)
        used |= things_lock_of_glyph(thing->glyph);
    return __builtin_ctz(~used);
}

static void note_shortage(const struct level *level, const char *key, int wanted, int count,
                          const char *cause)
{
    if (count < wanted)
        notes_add(level->notes, "%s is %d, but only %d fit, as %s", key, wanted, count,
                  locks_find_free(level) < MAX_LOCKS ? cause : "the letters a to h are all in use");
}

/*
 * Returns a place among some tiles for the key of a door. It lies in a dead end if it can, but not
 * in the deepest, which is left for the things. Returns NO_TILE if the tiles have no ground.
 */
static struct tile hide_key(struct site *site, const struct plane *tiles, struct tile door)
{
    enum { GOOD_DEPTH = 6, GOOD_DISTANCE = 10 };
    const struct level *level = site->level;
    const uint8_t *depths = site_dead_ends(site);
    SCOPED(plane_free) struct plane ground = level_free_ground(level, tiles);
    plane_remove(&ground, &level->pockets);
    struct rng rng = rng_branch_pair(rng_branch_text(level->rng, "keys"), door.col, door.row);
    struct tile best = NO_TILE;
    uint64_t highest = 0;
    PLANE_EACH(&ground, tile) {
        int slot = grid_slot(level->grid, tile);
        int score = MIN(grid_moves(level->grid, tile, door), GOOD_DISTANCE) +
                    MIN(grid_moves(level->grid, tile, level->map.start), GOOD_DISTANCE) +
                    (depths[slot] <= GOOD_DEPTH ? depths[slot] : GOOD_DEPTH - 2);
        uint64_t rank = (uint64_t)score << 56 | level_lot(rng, slot) >> 8;
        if (rank >= highest && !level_is_landmark(level, tile)) {
            highest = rank;
            best = tile;
        }
    }
    return best;
}

/* Locks beside the way */

struct pocket_search {
    struct level *level;
    struct site site; /* A dead end is struck from it once it has been tried. */
    tile_list spared; /* what no pocket may take in */
    size_t next_vault;
};

/*
 * Returns a place for the key of a pocket, among the `reached` tiles. Returns NO_TILE if the pocket
 * is too large or too open, or if shutting it would keep the player from any other of those tiles.
 */
static struct tile find_pocket_key(struct site *site, const struct barrier *barrier,
                                   const struct plane *reached)
{
    if (barrier->door_count > 2 || 4 * plane_count(&barrier->near) > plane_count(&barrier->open))
        return NO_TILE;
    SCOPED(plane_free) struct plane outside = plane_clone(&barrier->open);
    for (int i = 0; i < barrier->door_count; i++)
        plane_put(&outside, barrier->doors[i], false);
    plane_remove(&outside, &barrier->near);
    struct tile_map shut = site->level->map; /* It shares all but its walkable tiles. */
    shut.walkable = outside;
    SCOPED(plane_free) struct plane still = reach_tiles(site->level->grid, &shut, shut.start, 0);
    plane_keep(&outside, reached);
    return plane_same(&still, &outside) ? hide_key(site, &still, barrier->doors[0]) : NO_TILE;
}

/* Locks the doors that part the `inside` tiles from the route, if they are few enough. */
static bool lock_pocket(struct pocket_search *search, tile_list inside)
{
    struct level *level = search->level;
    SCOPED(plane_free) struct plane open = level_reach(level, ALL_KEYS, NO_TILE);
    SCOPED(plane_free)
    struct plane reached = reach_tiles(level->grid, &level->map, level->map.start, 0);
    LIST_EACH(inside, tile)
        if (!plane_get(&reached, *tile) || plane_get(&level->pockets, *tile))
            return false;
    struct cut_params cut = {level->grid, &open,          NULL,
                             inside,      search->spared, 2 + level->join->width};
    SCOPED(barrier_free) struct barrier barrier = {0};
    if (!barrier_find(level, cut, &level->pockets, NULL, &barrier))
        return false;
    struct tile key = find_pocket_key(&search->site, &barrier, &reached);
    if (!tile_exists(key))
        return false;
    barrier_build(&level->map, &barrier, locks_find_free(level), key);
    plane_add(&level->pockets, &barrier.near);
    LIST_ADD(search->spared, key);
    return true;
}

/* Tries the tiles round the deepest dead end that is left. */
static bool lock_dead_end(struct pocket_search *search)
{
    const struct grid *grid = search->level->grid;
    uint8_t *depths = site_dead_ends(&search->site);
    int deepest = 0;
    for (int slot = 1, slots = (int)grid_slots(grid); slot < slots; slot++)
        deepest = depths[slot] > depths[deepest] ? slot : deepest;
    if (!depths[deepest])
        return false;
    SCOPED(flood_free) struct flood flood = flood_make(grid, &search->level->map.walkable);
    flood_add(&flood, grid_slot_tile(grid, deepest));
    flood_spread(&flood, LEAST_POCKET, FLOOD_NO_GOAL);
    SCOPED_MEMORY tile_list inside = {0};
    for (int i = 0; i < MIN(flood.count, LEAST_POCKET); i++) {
        LIST_ADD(inside, grid_slot_tile(grid, flood_slot(&flood, i)));
        depths[flood_slot(&flood, i)] = 0;
    }
    depths[deepest] = 0; /* A new wall may stand on it. */
    return inside.count && lock_pocket(search, inside);
}

static bool add_side_lock(struct pocket_search *search)
{
    const struct tile_map *map = &search->level->map;
    for (int try = 0; try < POCKET_TRIES && search->next_vault < map->vaults.count; try++)
        if (lock_pocket(search, (tile_list){&map->vaults.items[search->next_vault++].at, 1, 1}))
            return true;
    for (int try = 0; try < POCKET_TRIES; try++)
        if (lock_dead_end(search))
            return true;
    return false;
}

static void add_side_locks(struct level *level, int wanted, const struct plane *short_ways)
{
    struct pocket_search search = {level, .site.level = level};
    const struct route *route = site_route(&search.site);
    site_dead_ends(&search.site);
    for (int i = 0; i < route->count; i++)
        LIST_ADD(search.spared, route->tiles[i]);
    LIST_EACH(level->map.things, thing)
        if (thing->type != THING_ITEM)
            LIST_ADD(search.spared, thing->at);
    PLANE_EACH(short_ways, tile)
        LIST_ADD(search.spared, tile);
    level->pockets = plane_make(level->grid);
    int count = 0;
    while (route->count && count < wanted && locks_find_free(level) < MAX_LOCKS &&
           add_side_lock(&search))
        count++;
    note_shortage(level, "locks.side", wanted, count,
                  "the level has too few side pockets with a narrow way in");
    free(search.spared.items);
    site_free(&search.site);
}

/* Locks that were drawn */

/* Hides a key for each lock that a vault has on its doors, if nothing else has brought one. */
static void hide_missing_keys(struct level *level)
{
    struct tile_map *map = &level->map;
    for (size_t i = 0; level_fixed(level) && i < map->things.count; i++) {
        struct thing door = map->things.items[i];
        if (!thing_is_locked(&door, things_locks(&map->things, THING_KEY)) ||
            !plane_get(&level->fixed, door.at))
            continue;
        SCOPED(plane_free) struct plane reached = reach_tiles(level->grid, map, map->start, 0);
        SCOPED(site_free)
        struct site site = {
            level, .route = route_find(level->grid, &map->walkable, map->start, map->exit)};
        struct tile key = hide_key(&site, &reached, door.at);
        if (tile_exists(key))
            things_add(&map->things, thing_of_lock(THING_KEY, thing_lock(&door), key));
    }
}

static bool is_not_among(const void *locks, const struct thing *thing)
{
    return thing->type != THING_ITEM && !(*(const unsigned *)locks >> thing_lock(thing) & 1);
}

/* Removes each drawn lock whose key is buried or behind it, and each key that has no door left. */
static void unlock_hopeless_doors(struct level *level)
{
    struct tile_map *map = &level->map;
    unsigned doors = things_locks(&map->things, THING_LOCK),
             keys = things_locks(&map->things, THING_KEY);
    if (!doors && !keys)
        return;
    /* A key may lie behind a secret, as long as the way to the exit does not depend on it. */
    unsigned secrets = reach_exit(level->grid, map, map->start, 0) ? KEY_TO_OPTIONAL : 0;
    struct tile_map walked =
        *map; /* A key that a layout has beyond the exit is meant to be there. */
    walked.exit = level->layout ? NO_TILE : map->exit;
    SCOPED(plane_free)
    struct plane reached = reach_tiles(level->grid, &walked, map->start, secrets);
    unsigned locks = reach_keys_on(map, &reached) & doors;
    for (int lock = 0; lock < MAX_LOCKS; lock++) {
        const char *why = !(doors >> lock & 1) ? "no door of it is on the layer"
                          : !(keys >> lock & 1)
                              ? "its key is not on the layer"
                              : "its key lies behind its own door, or out of reach";
        if (((doors | keys) & ~locks) >> lock & 1)
            notes_add(level->notes, "the lock %c and its key %c are dropped, as %s",
                      GLYPH_FIRST_LOCK + lock, GLYPH_FIRST_KEY + lock, why);
    }
    things_remove(&map->things, is_not_among, &locks);
}

static bool locks_run(struct level *level, const void *params, struct error *error)
{
    (void)error;
    const struct locks_params *wanted = params;
    const struct tile_map *map = &level->map;
    if (!tile_exists(map->exit))
        return true;
    hide_missing_keys(level);
    if (level_is_joined(level))
        unlock_hopeless_doors(level);
    int count = __builtin_popcount(things_locks(&map->things, THING_LOCK));
    if (count >= wanted->count && !wanted->side)
        return true;

    SCOPED(plane_free) struct plane behind = level_reach(level, 0, NO_TILE);
    SCOPED(plane_free) struct plane short_ways = plane_make(level->grid);
    bool has_way =
        plane_get(&behind, map->exit) || reach_exit(level->grid, map, map->start, ALL_KEYS);
    plane_invert(&behind);
    plane_keep(&behind, &map->walkable);
    struct locksmith smith = {level, map->start, 0, behind, short_ways};
    while (has_way && count < wanted->count && locks_find_free(level) < MAX_LOCKS &&
           errand_add_lock(&smith, wanted->count - count))
        count++;
    note_shortage(level, "locks.count", wanted->count, count,
                  "the way to the exit is too short or too open");
    if (wanted->side)
        add_side_locks(level, wanted->side, &short_ways);
    return true;
}

const struct pass locks_pass = {locks_settings, .run = locks_run};
