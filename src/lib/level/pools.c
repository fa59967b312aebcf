/*
 * The pass that floods part of the floor with water or lava, or lets it fall away into a chasm.
 * The lowest ground is flooded, where noise gives the ground its hollows and it falls away from the
 * walls. Bridges then cross wherever a pool has cut the way, or made it long.
 */
#include "config/names.h"
#include "grid/tunnel.h"
#include "level/inside.h"

enum {
    WAVELENGTH = 10, /* of the noise, in tiles */
    NOISE_LEVELS = 160,
    SLOPE = 20,      /* how much lower the ground is for each tile from a wall */
    SLOPE_TILES = 2, /* beyond which it is level */
    DEPTHS = NOISE_LEVELS + SLOPE * SLOPE_TILES + 1,
    LEAST_POOL = 6,        /* tiles; a smaller one stays dry */
    LEAST_ISLET = 10,      /* tiles; a smaller piece of floor that a pool cuts off is flooded too */
    DRY_START = 4 * 2 * 3, /* two tiles round the start stay dry, as grid_separation() measures */
};

struct pools_params {
    int cover;
    const char *kind_name;
    enum tile_kind kind; /* NO_KIND leaves it to the biome */
};
PARAMS_FIT(struct pools_params);

static const char *why_kind_is_unused(const void *params)
{
    return ((const struct pools_params *)params)->cover ? NULL : "pools.cover is 0%";
}

static const struct setting pools_settings[] = {
    {PARAM("pools.cover", struct pools_params, cover), A_SHARE(0),
     .help = "The share of the floor under pools; bridges cross where the way round is long"},
    {PARAM("pools.kind", struct pools_params, kind_name), VALUE_TEXT_LIST, .max = 2 * NAME_SIZE,
     CHOICES("biome", "water", "lava", "chasm"), .default_value.text = "biome",
     .allowed = "biome, water, lava, chasm or any other kind of tile",
     .why_unused = why_kind_is_unused,
     .help =
         "What fills the pools; by biome, it is lava in lava, a chasm in rock and otherwise water"},
    {0},
};

static void pools_prepare(void *params, struct config_view view, struct error *error)
{
    struct pools_params *pools = params;
    const struct setting *setting = &pools_settings[1];
    pools->kind = text_same_name(pools->kind_name, "biome")
                      ? NO_KIND
                      : names_find_kind(view.catalogue, pools->kind_name, setting->key,
                                        config_blame(view, setting, NULL), error);
}

static bool pools_use_biomes(const void *params)
{
    const struct pools_params *pools = params;
    return pools->cover > 0 && pools->kind == NO_KIND;
}

/* Adds to a plane the walkable tiles where one room of a plan meets another. */
static void add_thresholds(const struct level *level, struct plane *tiles)
{
    const struct grid *grid = level->grid;
    PLANE_EACH(&level->map.walkable, tile) {
        int room = graph_room_at(level->graph, grid, tile);
        for (int side = 0; side < grid->facts->side_count; side++) {
            struct tile beside = grid_side(grid, tile, side);
            if (graph_room_at(level->graph, grid, beside) != room &&
                plane_get(&level->map.walkable, beside))
                plane_put(tiles, tile, true);
        }
    }
}

/* Returns what may be flooded: bare ground that nobody drew, clear of the start and of doors. */
static struct plane floodable_tiles(const struct level *level)
{
    SCOPED(plane_free) struct plane dry = tile_map_tiles_like(&level->map, TILE_DOOR);
    plane_add(&dry, &level->fixed);
    if (level->graph) {
        add_thresholds(level, &dry);
        LIST_EACH(level->graph->rooms, room)
            plane_put(&dry, room->centre, true);
        if (tile_exists(level->graph->exit))
            plane_put(&dry, level->graph->exit, true);
    }
    plane_morph(level->grid, &dry, morphology_dilate);
    plane_put_disc(&dry, level->grid, level->map.start, DRY_START);
    struct plane floodable = tile_map_bare_ground(&level->map);
    plane_remove(&floodable, &dry);
    level_spare_kept(level, &floodable);
    return floodable;
}

/* Returns how low the ground lies at each slot, from 1 to DEPTHS - 1. */
static uint8_t *measure_depths(const struct level *level)
{
    const struct grid *grid = level->grid;
    uint8_t *depths = alloc_zeroed(grid_slots(grid), 1);
    grid_noise(grid, rng_branch_text(level->rng, "pools"), WAVELENGTH, 2, NOISE_LEVELS, depths);
    SCOPED(plane_free) struct plane inner = plane_clone(&level->map.walkable);
    for (int tiles = 0; tiles < SLOPE_TILES; tiles++) {
        plane_morph(grid, &inner, morphology_erode);
        SCOPED_MEMORY uint8_t *bytes = plane_unpack(&inner, grid);
        for (size_t slot = 0, slots = grid_slots(grid); slot < slots; slot++)
            depths[slot] = (uint8_t)(depths[slot] + SLOPE * bytes[slot]);
    }
    return depths;
}

/*
 * Floods the lowest floodable tiles, as near to `wanted` of them as a level surface allows. It then
 * smooths the shores and drains the puddles, which leaves somewhat fewer.
 */
static struct plane flood_lowest(const struct grid *grid, const struct plane *floodable,
                                 const uint8_t *depths, int wanted)
{
    int count = 0, histogram[DEPTHS] = {0}, surface = DEPTHS;
    SCOPED_MEMORY int *slots = plane_slots(floodable, grid, &count);
    for (int i = 0; i < count; i++)
        histogram[depths[slots[i]]]++;
    for (int flooded = 0; surface > 0 && flooded < wanted;)
        flooded += histogram[--surface];
    struct plane pools = plane_make(grid);
    for (int i = 0; i < count; i++)
        if (depths[slots[i]] >= surface)
            plane_put(&pools, grid_slot_tile(grid, slots[i]), true);
    plane_morph(grid, &pools, morphology_smooth);
    plane_keep(&pools, floodable);

    SCOPED(islands_free) struct islands islands = islands_find(grid, &pools);
    SCOPED_MEMORY bool *small = alloc_array((size_t)islands.count, sizeof *small);
    for (int island = 0; island < islands.count; island++)
        small[island] = islands.sizes[island] < LEAST_POOL;
    islands_put(&islands, grid, small, &pools, false);
    return pools;
}

/* Floods the small pieces of floor that pools have cut off, as they would not be worth a bridge. */
static void flood_islets(const struct level *level, const struct plane *floodable,
                         struct plane *pools)
{
    SCOPED(plane_free) struct plane dry = plane_clone(&level->map.walkable);
    plane_remove(&dry, pools);
    SCOPED(islands_free) struct islands islands = islands_find(level->grid, &dry);
    SCOPED_MEMORY bool *flooded = alloc_zeroed((size_t)islands.count, sizeof *flooded);
    SCOPED(plane_free) struct plane shores = morphology_dilate(level->grid, pools);
    plane_keep(&shores, &dry);
    islands_mark(&islands, &shores, flooded, true);
    plane_remove(&dry, floodable);
    islands_mark(&islands, &dry, flooded, false);
    for (int island = 0; island < islands.count; island++)
        flooded[island] &= islands.sizes[island] < LEAST_ISLET;
    islands_put(&islands, level->grid, flooded, pools, true);
}

/* A trial shows how many tiles the smoothing loses, so that the real flood can make up for them. */
static struct plane shape_pools(const struct level *level, int cover)
{
    SCOPED(plane_free) struct plane floodable = floodable_tiles(level);
    SCOPED_MEMORY uint8_t *depths = measure_depths(level);
    int wanted = (int)((int64_t)plane_count(&level->map.walkable) * cover / SHARE_WHOLE);
    SCOPED(plane_free) struct plane trial = flood_lowest(level->grid, &floodable, depths, wanted);
    struct plane pools =
        flood_lowest(level->grid, &floodable, depths, 2 * wanted - plane_count(&trial));
    flood_islets(level, &floodable, &pools);
    return pools;
}

/* Each pool is of one kind. With NO_KIND, the biome at its centre decides which. */
static void fill_pools(struct level *level, enum tile_kind kind, const struct plane *pools)
{
    if (kind != NO_KIND) {
        tile_map_paint(&level->map, pools, kind);
        return;
    }
    SCOPED(islands_free) struct islands islands = islands_find(level->grid, pools);
    SCOPED_MEMORY struct tile *centres = islands_centres(&islands, level->grid);
    ISLANDS_EACH_SPAN(&islands, level->grid, row, span) {
        enum biome biome = level->biomes[grid_slot(level->grid, centres[span->island])];
        tile_map_set_span(&level->map, row, span->first, span->last,
                          level->map.catalogue->biomes[biome].pool);
    }
}

/* Turns the water beside dry floor into shallows. On squares, a shared corner is not enough. */
static void add_shallows(struct level *level, const struct plane *pools)
{
    struct tile_map *map = &level->map;
    SCOPED(plane_free) struct plane water = tile_map_tiles_like(map, TILE_WATER);
    SCOPED(plane_free) struct plane dry = plane_clone(&map->walkable);
    SCOPED(plane_free) struct plane shallows = morphology_edge(level->grid, pools);
    plane_remove(&dry, pools);
    plane_keep(&shallows, &water);
    PLANE_EACH(&shallows, tile) {
        bool beside_floor = false;
        for (int side = 0; side < level->grid->facts->side_count && !beside_floor; side++)
            beside_floor = plane_get(&dry, grid_side(level->grid, tile, side));
        plane_put(&shallows, tile, beside_floor);
    }
    tile_map_paint(map, &shallows, TILE_SHALLOWS);
}

/* Turns tiles that were pool into shore: shallows where it was `water`, and otherwise floor. */
static void make_shore(struct level *level, struct plane *tiles, const struct plane *water)
{
    tile_map_paint(&level->map, tiles, TILE_FLOOR);
    plane_keep(tiles, water);
    tile_map_paint(&level->map, tiles, TILE_SHALLOWS);
}

/*
 * Raises an exit that is under a pool, and joins whatever no straight bridge has, or only a secret
 * door. What it opens `by_walls` is a ledge, and not a bridge.
 */
static bool reconnect(struct level *level, const struct plane *pools, struct plane *by_walls,
                      struct error *error)
{
    struct tile_map *map = &level->map;
    if (tile_exists(map->exit) && plane_get(pools, map->exit) &&
        !plane_get(&map->walkable, map->exit))
        tile_map_set(map, map->exit, TILE_FLOOR);
    SCOPED(plane_free) struct plane walkable = tile_map_passable(map, ALL_KEYS);
    SCOPED(plane_free) struct plane barred = plane_make(level->grid);
    if (level->graph) /* Each room is joined by itself, so that it keeps all of its links. */
        add_thresholds(level, &barred);
    plane_remove(&walkable, &barred);
    SCOPED(islands_free) struct islands islands = islands_find(level->grid, &walkable);
    if (islands.count <= 1)
        return true;
    plane_copy(&barred, pools);
    plane_invert(&barred);
    bool ok = tunnel_join(level->grid, &islands, &barred, &walkable, NULL, level->progress, error);
    plane_add(&walkable, &map->walkable);

    SCOPED(plane_free) struct plane water = tile_map_tiles_like(map, TILE_WATER);
    plane_keep(by_walls, &walkable);
    plane_remove(by_walls, &map->walkable);
    tile_map_reshape(map, &walkable);
    make_shore(level, by_walls, &water);
    return ok;
}

/* Widening makes bridge of all that it opens. What is not beside a bridge becomes shore instead. */
static bool widen_beside_pools(struct level *level, const struct plane *pools, struct error *error)
{
    SCOPED(plane_free) struct plane by_bridges = tile_map_tiles_of(&level->map, TILE_BRIDGE);
    SCOPED(plane_free) struct plane water = tile_map_tiles_like(&level->map, TILE_WATER);
    bool ok = widen_passages(level, pools, error);
    SCOPED(plane_free) struct plane shore = tile_map_tiles_of(&level->map, TILE_BRIDGE);
    plane_morph(level->grid, &by_bridges, morphology_dilate);
    plane_remove(&shore, &by_bridges);
    make_shore(level, &shore, &water);
    return ok;
}

static bool pools_run(struct level *level, const void *params, struct error *error)
{
    const struct pools_params *own = params;
    if (own->cover == 0)
        return true;
    SCOPED(plane_free) struct plane pools = shape_pools(level, own->cover);
    fill_pools(level, own->kind, &pools);
    SCOPED(plane_free) struct plane by_walls = tile_map_open_tiles(&level->map);
    plane_morph(level->grid, &by_walls, morphology_edge);
    struct shortcut_params bridges = {.through = &pools,
                                      .longest = SHORTCUT_LONGEST,
                                      .count = INT32_MAX,
                                      .walks = (const int[]){24, 0},
                                      .walk_per_tile = 3,
                                      .rng = rng_branch_text(level->rng, "bridges"),
                                      .shunned = &by_walls}; /* A bridge is no boardwalk. */
    if (!shortcuts_open(level, &bridges, error))
        return false;
    add_shallows(level, &pools);
    return reconnect(level, &pools, &by_walls, error) &&
           (level->join->width == 1 || widen_beside_pools(level, &pools, error));
}

const struct pass pools_pass = {pools_settings, pools_run, pools_prepare,
                                .uses_biomes = pools_use_biomes};
