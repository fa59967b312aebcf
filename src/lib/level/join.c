/* The pass that makes one cave out of many islands. */
#include "grid/tunnel.h"
#include "level/inside.h"

PARAMS_FIT(struct join_params);

static int automatic_loops(const struct grid *grid)
{
    enum { TILES_PER_LOOP = 260 };
    return 1 + grid_interior(grid) / TILES_PER_LOOP;
}

static const struct setting join_settings[] = {
    {PARAM("join.method", struct join_params, method),
     A_CHOICE("nearest", "centroid", "route", "none"),
     .help = "Carves the shortest tunnels, lines between islands' centres, one way to the exit, or "
             "nothing"},
    {PARAM("join.min_island", struct join_params, min_island), A_COUNT(0, GRID_MAX_TILES, 4),
     .needs_joining = true,
     .help = "Smaller islands are filled in, but never the largest or one with a drawn tile"},
    {PARAM("join.width", struct join_params, width), A_COUNT(1, 3, 1), .needs_joining = true,
     .help = "The least width of tunnels, bridges and the necks between chambers"},
    {PARAM("join.fork", struct join_params, fork), VALUE_FLAG, .needs_joining = true,
     .help = "Opens a second way to the exit, about as long as the first, if there is none"},
    {PARAM("join.landing", struct join_params, landing), A_COUNT(0, 99, 0), .needs_joining = true,
     .help = "The radius of the floor that is opened round the start"},
    {PARAM("join.loops", struct join_params, loops), A_COUNT(0, 1000000, 0),
     .automatic = automatic_loops, .needs_joining = true,
     .help = "The most extra tunnels, each where it saves a long walk round"},
    {PARAM("join.wander", struct join_params, wander), VALUE_FLAG, .needs_joining = true,
     .help = "Bends the tunnels that joining digs, so that they look worn and not drilled"},
    {0},
};

/* Fills the small islands, but not the largest or any with a drawn tile, an edit or a vault. */
static void fill_small_islands(const struct level *level, struct islands *islands,
                               struct plane *floor)
{
    SCOPED_MEMORY bool *small = alloc_zeroed((size_t)islands->count, sizeof *small);
    int largest = 0;
    for (int island = 0; island < islands->count; island++) {
        small[island] = islands->sizes[island] < level->join->min_island;
        largest = islands->sizes[island] > islands->sizes[largest] ? island : largest;
    }
    small[largest] = false;
    if (level->layout)
        islands_mark(islands, &level->layout->map.walkable, small, false);
    if (level->edited)
        islands_mark(islands, level->edited, small, false);
    if (level_fixed(level))
        islands_mark(islands, level_fixed(level), small, false);
    if (memchr(small, true, (size_t)islands->count)) {
        islands_put(islands, level->grid, small, floor, false);
        islands_drop(islands, level->grid, small);
    }
}

/*
 * Carves straight lines along the minimum spanning tree of the islands' centroids. Joining the
 * centroids alone, as islands of one tile each, tells which of them to link.
 */
static bool join_centroids(const struct grid *grid, const struct islands *islands,
                           const struct plane *barred, struct plane *floor,
                           const struct progress *progress, struct error *error)
{
    SCOPED(plane_free) struct plane centroids = plane_make(grid);
    SCOPED_MEMORY struct tile *centres = islands_centres(islands, grid);
    for (int island = 0; island < islands->count; island++)
        plane_put(&centroids, centres[island], true);
    SCOPED(islands_free) struct islands dots = islands_find(grid, &centroids);
    SCOPED_MEMORY struct link *links = alloc_array((size_t)dots.count, sizeof *links);
    bool ok = tunnel_join(grid, &dots, NULL, &centroids, links, progress, error);

    for (const struct link *link = links; ok && link < links + dots.count - 1; link++) {
        for (struct tile at = link->from; !tile_same(at, link->to);) {
            at = line_next(grid, link->from, link->to, at);
            if (!barred || !plane_get(barred, at))
                plane_put(floor, at, true);
        }
    }
    return ok;
}

static void open_tile(const struct grid *grid, struct islands *islands, struct plane *floor,
                      struct tile tile)
{
    if (tile_exists(tile) && !plane_get(floor, tile)) {
        plane_put(floor, tile, true);
        islands_add_tile(islands, grid, tile);
    }
}

static bool join_islands(struct level *level, const struct join_params *join,
                         struct islands *islands, struct plane *floor, struct error *error)
{
    const struct grid *grid = level->grid;
    fill_small_islands(level, islands, floor);
    open_tile(grid, islands, floor, level->map.start);
    open_tile(grid, islands, floor, level->map.exit);
    if (join->method == JOIN_ROUTE) {
        if (!tile_exists(level->map.exit))
            level->map.exit = exit_in_a_straight_line(level, floor);
        tunnel_between(grid, level_fixed(level), floor,
                       (struct link){level->map.start, level->map.exit});
        return true;
    }
    if (join->method == JOIN_CENTROID && !level->graph) { /* Its lines would cut through a plan. */
        bool ok = join_centroids(grid, islands, level_fixed(level), floor, level->progress, error);
        if (!ok || !level_fixed(level))
            return ok;
        /* Vaults have broken some of the lines, so the shortest tunnels go round them. */
        islands_free(islands);
        *islands = islands_find(grid, floor);
    }
    return tunnel_join(grid, islands, level_fixed(level), floor, NULL, level->progress, error);
}

/* A secret door of a vault must not be all that joins two parts of the cave. */
static bool join_round_secrets(struct level *level, struct error *error)
{
    const struct grid *grid = level->grid;
    SCOPED(plane_free) struct plane open = tile_map_passable(&level->map, ALL_KEYS);
    SCOPED(plane_free) struct plane cave = plane_clone(&level->map.walkable);
    plane_remove(&cave, &level->fixed);
    plane_add(&open, &cave);
    SCOPED(islands_free) struct islands islands = islands_find(grid, &open);
    SCOPED_MEMORY bool *secret = alloc_array((size_t)islands.count, sizeof *secret);
    memset(secret, true, (size_t)islands.count);
    islands_mark(&islands, &cave, secret, false);
    islands_put(&islands, grid, secret, &open, false);
    islands_drop(&islands, grid, secret);
    bool ok = tunnel_join(grid, &islands, &level->fixed, &open, NULL, level->progress, error);
    plane_add(&open, &level->map.walkable);
    tile_map_reshape(&level->map, &open);
    return ok;
}

static bool join_run(struct level *level, const void *params, struct error *error)
{
    const struct join_params *join = params;
    SCOPED(islands_free) struct islands islands = islands_find(level->grid, &level->map.walkable);
    level->islands = islands.count;
    if (!level_is_joined(level))
        return true;
    SCOPED(plane_free) struct plane floor = plane_clone(&level->map.walkable);
    if (!join_islands(level, join, &islands, &floor, error))
        return false;
    tile_map_reshape(&level->map, &floor);
    bool has_secrets = level->map.vaults.count && tile_map_has_optional(&level->map);
    return !has_secrets || join->method == JOIN_ROUTE || level->graph ||
           join_round_secrets(level, error);
}

const struct pass join_pass = {join_settings, .run = join_run};

/* The pass that opens a room round the start, so that the player does not begin in a tunnel */

static bool landing_run(struct level *level, const void *params, struct error *error)
{
    (void)params, (void)error;
    if (!level_landing(level))
        return true;
    SCOPED(plane_free) struct plane disc = plane_make(level->grid);
    plane_put_disc(&disc, level->grid, level->map.start, level_landing(level));
    /* It leaves out vaults, and what their walls cut off from the start. */
    if (level_fixed(level)) {
        SCOPED(plane_free) struct plane walls = plane_clone(&level->fixed);
        plane_remove(&walls, &level->map.walkable);
        plane_remove(&disc, &walls);
        islands_keep_one(level->grid, &disc, level->map.start);
        plane_remove(&disc, &level->fixed);
    }
    SCOPED(plane_free) struct plane doors = tile_map_tiles_like(&level->map, TILE_DOOR);
    plane_remove(&disc, &doors); /* A layout's doors stay, as they may be locked. */
    tile_map_paint(&level->map, &disc, TILE_FLOOR);
    return true;
}

const struct pass landing_pass = {.run = landing_run};
