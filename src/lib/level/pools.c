/*
 * The pass that floods part of the floor with water or lava, or lets it fall away into a chasm.
 * The lowest ground is flooded, where noise gives the ground its hollows and it falls away from the
 * walls. Bridges then cross wherever a pool has cut the way, or made it long.
 */
#include <stdlib.h>

#include "base/noise.h"
#include "base/text.h"
#include "config/names.h"
#include "grid/automaton.h"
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
        for (int side = 0; side < grid->facts->side_count; side++) {
            struct tile beside = grid_side(grid, tile, side);
            if (graph_room_at(level->graph, grid, beside) !=
                    graph_room_at(level->graph, grid, tile) &&
                plane_get(&level->map.walkable, beside))
                plane_put(tiles, tile, true);
        }
    }
}

/* Returns the tiles that may be flooded: bare ground that nobody drew, clear of the start and
 * doors. */
static struct plane floodable_tiles(const struct level *level)
{
    struct plane floodable = tile_map_bare_ground(&level->map);
    struct plane built = tile_map_tiles_like(&level->map, TILE_DOOR);
    if (level_fixed(level))
        plane_add(&built, level_fixed(level));
    if (level->graph)
        add_thresholds(level, &built);
    if (level->graph && tile_exists(level->graph->exit))
        plane_put(&built, level->graph->exit, true);
    for (size_t i = 0; level->graph && i < level->graph->rooms.count; i++)
        plane_put(&built, level->graph->rooms.items[i].centre, true);
    struct plane dry = morphology_dilate(level->grid, &built);
    plane_free(&built);
    if (level->edited)
        plane_add(&dry, level->edited);
    plane_put_disc(&dry, level->grid, level->map.start, DRY_START);
    plane_remove(&floodable, &dry);
    plane_free(&dry);
    return floodable;
}

/* Returns how low the ground lies at each slot, from 1 to DEPTHS - 1. */
static uint8_t *measure_depths(const struct level *level)
{
    const struct grid *grid = level->grid;
    struct point spacing = grid_spacing(grid);
    struct noise *noise = noise_make(
        (struct noise_params){rng_branch_text(level->rng, "pools"), grid->width,
                              spacing.x / WAVELENGTH, spacing.y / WAVELENGTH, 2, NOISE_LEVELS});
    uint8_t *depths = alloc_zeroed(grid_slots(grid), 1);
    for (int row = 0; row < grid->height; row++)
        noise_next_row(noise, depths + grid_slot(grid, (struct tile){0, row}));
    noise_free(noise);

    struct plane inner = plane_clone(&level->map.walkable);
    for (int tiles = 0; tiles < SLOPE_TILES; tiles++) {
        struct plane eroded = morphology_erode(grid, &inner);
        plane_free(&inner);
        inner = eroded;
        uint8_t *bytes = plane_unpack(&inner, grid);
        for (size_t slot = 0, slots = grid_slots(grid); slot < slots; slot++)
            depths[slot] = (uint8_t)(depths[slot] + SLOPE * bytes[slot]);
        free(bytes);
    }
    plane_free(&inner);
    return depths;
}

/*
 * Returns the lowest of the floodable tiles, as near to `wanted` of them as a level surface allows.
 */
static struct plane flood_lowest(const struct level *level, const struct plane *floodable,
                                 const uint8_t *depths, int wanted)
{
    int count = 0, *slots = plane_slots(floodable, level->grid, &count), histogram[DEPTHS] = {0};
    for (int i = 0; i < count; i++)
        histogram[depths[slots[i]]]++;
    int surface = DEPTHS;
    for (int flooded = 0; surface > 0 && flooded < wanted;)
        flooded += histogram[--surface];
    struct plane pools = plane_make(level->grid);
    for (int i = 0; i < count; i++)
        if (depths[slots[i]] >= surface)
            plane_put(&pools, grid_slot_tile(level->grid, slots[i]), true);
    free(slots);
    return pools;
}

/* Returns, for each island, whether it has fewer than `least` tiles. The caller frees the array. */
static bool *find_small(const struct islands *islands, int least)
{
    bool *small = alloc_array((size_t)islands->count, sizeof *small);
    for (int island = 0; island < islands->count; island++)
        small[island] = islands->sizes[island] < least;
    return small;
}

static void drain_puddles(const struct grid *grid, struct plane *pools)
{
    struct islands islands = islands_find(grid, pools);
    bool *small = find_small(&islands, LEAST_POOL);
    islands_put(&islands, grid, small, pools, false);
    free(small);
    islands_free(&islands);
}

/* Floods the small pieces of floor that pools have cut off, as they would not be worth a bridge. */
static void flood_islets(const struct level *level, const struct plane *floodable,
                         struct plane *pools)
{
    struct plane dry = plane_clone(&level->map.walkable);
    plane_remove(&dry, pools);
    struct islands islands = islands_find(level->grid, &dry);
    bool *small = find_small(&islands, LEAST_ISLET),
         *flooded = alloc_zeroed((size_t)islands.count, sizeof *flooded);
    struct plane shores = morphology_dilate(level->grid, pools);
    plane_keep(&shores, &dry);
    islands_mark(&islands, &shores, flooded, true);
    plane_remove(&dry, floodable);
    islands_mark(&islands, &dry, flooded, false);
    for (int island = 0; island < islands.count; island++)
        flooded[island] = flooded[island] && small[island];
    islands_put(&islands, level->grid, flooded, pools, true);
    free(flooded);
    free(small);
    plane_free(&shores);
    islands_free(&islands);
    plane_free(&dry);
}

/* Floods about `amount` tiles, and then smooths the shores, which leaves somewhat fewer. */
static struct plane flood_smoothly(const struct level *level, const struct plane *floodable,
                                   const uint8_t *depths, int amount)
{
    struct plane rough = flood_lowest(level, floodable, depths, amount);
    struct plane pools = morphology_smooth(level->grid, &rough);
    plane_keep(&pools, floodable);
    drain_puddles(level->grid, &pools);
    plane_free(&rough);
    return pools;
}

/* A trial shows how many tiles the smoothing loses, so that the real flood can make up for them. */
static struct plane shape_pools(const struct level *level, int cover)
{
    struct plane floodable = floodable_tiles(level);
    uint8_t *depths = measure_depths(level);
    int wanted = (int)((int64_t)plane_count(&level->map.walkable) * cover / SHARE_WHOLE);
    struct plane trial = flood_smoothly(level, &floodable, depths, wanted);
    struct plane pools =
        flood_smoothly(level, &floodable, depths, 2 * wanted - plane_count(&trial));
    flood_islets(level, &floodable, &pools);
    plane_free(&trial);
    free(depths);
    plane_free(&floodable);
    return pools;
}

static enum tile_kind kind_at(const struct level *level, const struct pools_params *params,
                              struct tile tile)
{
    if (params->kind != NO_KIND)
        return params->kind;
    return level->map.catalogue->biomes[level->biomes[grid_slot(level->grid, tile)]].pool;
}

/* Each pool is of one kind, which the biome at its centre may decide. */
static void fill_pools(struct level *level, const struct pools_params *params,
                       const struct plane *pools)
{
    struct islands islands = islands_find(level->grid, pools);
    struct tile *centres = islands_centres(&islands, level->grid);
    bool *of_kind = alloc_array((size_t)islands.count, sizeof *of_kind);
    KINDS_EACH(level->map.catalogue, kind) {
        bool any = false;
        for (int island = 0; island < islands.count; island++)
            any |= of_kind[island] = kind_at(level, params, centres[island]) == kind;
        if (!any)
            continue;
        struct plane tiles = plane_make(level->grid);
        islands_put(&islands, level->grid, of_kind, &tiles, true);
        tile_map_paint(&level->map, &tiles, kind);
        plane_free(&tiles);
    }
    free(of_kind);
    free(centres);
    islands_free(&islands);
}

/* Turns the water beside dry floor into shallows. On squares, a shared corner is not enough. */
static void add_shallows(struct level *level, const struct plane *pools)
{
    struct tile_map *map = &level->map;
    struct plane water = tile_map_tiles_like(map, TILE_WATER);
    struct plane dry = plane_clone(&map->walkable), shallows = morphology_edge(level->grid, pools);
    plane_remove(&dry, pools);
    plane_keep(&shallows, &water);
    plane_free(&water);
    PLANE_EACH(&shallows, tile) {
        bool beside_floor = false;
        for (int side = 0; side < level->grid->facts->side_count && !beside_floor; side++)
            beside_floor = plane_get(&dry, grid_side(level->grid, tile, side));
        plane_put(&shallows, tile, beside_floor);
    }
    tile_map_paint(map, &shallows, TILE_SHALLOWS);
    plane_free(&shallows);
    plane_free(&dry);
}

/* Returns a new plane of the tiles that touch rock. A bridge along them would be a boardwalk. */
static struct plane tiles_by_walls(const struct level *level)
{
    struct plane open = tile_map_open_tiles(&level->map),
                 edge = morphology_edge(level->grid, &open);
    plane_free(&open);
    return edge;
}

/* Turns some tiles that were pool into shore: shallows where it was `water`, and otherwise floor.
 */
static void make_shore(struct level *level, struct plane *tiles, const struct plane *water)
{
    tile_map_paint(&level->map, tiles, TILE_FLOOR);
    plane_keep(tiles, water);
    tile_map_paint(&level->map, tiles, TILE_SHALLOWS);
}

/* Opens a way over pools to the `walkable` tiles. Along a wall it is a ledge, and not a bridge. */
static void open_ways(struct level *level, const struct plane *walkable)
{
    struct plane ledges = tiles_by_walls(level),
                 water = tile_map_tiles_like(&level->map, TILE_WATER);
    plane_keep(&ledges, walkable);
    plane_remove(&ledges, &level->map.walkable);
    tile_map_reshape(&level->map, walkable);
    make_shore(level, &ledges, &water);
    plane_free(&water);
    plane_free(&ledges);
}

/* Raises an exit that is under a pool, and bridges whatever no straight bridge has. */
static bool reconnect(struct level *level, const struct plane *pools, struct error *error)
{
    struct tile_map *map = &level->map;
    if (tile_exists(map->exit) && plane_get(pools, map->exit) &&
        !plane_get(&map->walkable, map->exit))
        tile_map_set(map, map->exit, TILE_FLOOR);
    struct plane walkable = plane_clone(&map->walkable), barred = plane_make(level->grid);
    if (level->graph) /* Each room is joined by itself, so that it keeps all of its links. */
        add_thresholds(level, &barred);
    plane_remove(&walkable, &barred);
    struct islands islands = islands_find(level->grid, &walkable);
    bool ok = true;
    if (islands.count > 1) {
        plane_copy(&barred, pools);
        plane_invert(&barred);
        ok = tunnel_join(level->grid, &islands, &barred, &walkable, NULL, level->progress, error);
        plane_add(&walkable, &map->walkable);
        open_ways(level, &walkable);
    }
    islands_free(&islands);
    plane_free(&walkable);
    plane_free(&barred);
    return ok;
}

/* Widening makes bridge of all that it opens. What is not beside a bridge becomes shore instead. */
static bool widen_beside_pools(struct level *level, const struct plane *pools, struct error *error)
{
    struct tile_map *map = &level->map;
    struct plane bridges = tile_map_tiles_of(map, TILE_BRIDGE);
    struct plane water = tile_map_tiles_like(map, TILE_WATER);
    bool ok = widen_passages(level, pools, error);
    struct plane shore = tile_map_tiles_of(map, TILE_BRIDGE);
    struct plane beside_bridges = morphology_dilate(level->grid, &bridges);
    plane_remove(&shore, &beside_bridges);
    make_shore(level, &shore, &water);
    plane_free(&beside_bridges);
    plane_free(&shore);
    plane_free(&water);
    plane_free(&bridges);
    return ok;
}

static bool pools_run(struct level *level, const void *params, struct error *error)
{
    const struct pools_params *own = params;
    if (own->cover == 0)
        return true;
    struct plane pools = shape_pools(level, own->cover);
    fill_pools(level, own, &pools);
    struct plane by_walls = tiles_by_walls(level);
    static const int walks[] = {24, 0};
    struct shortcut_params bridges = {.through = &pools,
                                      .longest = SHORTCUT_LONGEST,
                                      .count = INT32_MAX,
                                      .walks = walks,
                                      .walk_per_tile = 3,
                                      .rng = rng_branch_text(level->rng, "bridges"),
                                      .shunned = &by_walls};
    bool ok = shortcuts_open(level, &bridges, error);
    plane_free(&by_walls);
    add_shallows(level, &pools);
    ok = ok && reconnect(level, &pools, error);
    if (ok && level->join->width > 1 && level_is_joined(level))
        ok = widen_beside_pools(level, &pools, error);
    plane_free(&pools);
    return ok;
}

const struct pass pools_pass = {pools_settings, pools_run, pools_prepare,
                                .uses_biomes = pools_use_biomes};
