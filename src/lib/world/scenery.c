/* Makes the heights and the biomes of a layer, which do not depend on where its walls are. */
#include "base/integer.h"
#include "base/noise.h"
#include "grid/voronoi.h"
#include "world/settings.h"

static int default_scale(const struct grid *grid)
{
    return CLAMP(integer_root(grid_interior(grid)) / 2, 12, 64);
}

static int default_region_count(const struct grid *grid)
{
    return MAX(integer_root(grid_interior(grid)) / 4, BUILTIN_BIOMES);
}

#define SCENERY_PARAM(field) PARAM(#field, struct scenery_params, field)

const struct setting landscape_settings[] = {
    {SCENERY_PARAM(landscape.scale), AUTO_COUNT(1, GRID_MAX_SIDE, default_scale),
     .help = "The width of a hill, in tiles"},
    {SCENERY_PARAM(landscape.height), A_COUNT(1, 255, 8), .help = "The height of the tallest wall"},
    {SCENERY_PARAM(landscape.octaves), A_COUNT(1, NOISE_MAX_OCTAVES, 2),
     .help = "Levels of detail, each twice as fine and half as high"},
    {SCENERY_PARAM(landscape.floor), A_CHOICE("flat", "noise"),
     .help = "Whether floor is at 0, or has heights too, below the walls beside it"},
    {SCENERY_PARAM(landscape.seed), A_SEED, .help = "Rolls the heights anew and keeps the rest"},
    {0},
};

const struct setting regions_settings[] = {
    {SCENERY_PARAM(regions.count), AUTO_COUNT(1, 65536, default_region_count),
     .help = "Random sites; each tile takes the biome of the nearest"},
    {SCENERY_PARAM(regions.biomes), A_BIOME_LIST("lava, water, moss, ice, rock"),
     .help = "The biomes that the sites take in turn; name one twice for more of it"},
    {SCENERY_PARAM(regions.follow), A_CHOICE("sites", "chambers"),
     .help = "With chambers, each chamber has one biome, and the borders fall at the necks"},
    {SCENERY_PARAM(regions.seed), A_SEED, .help = "Rolls the regions anew and keeps the rest"},
    {0},
};

static void spread_biomes(const struct grid *grid, const struct scenery_params *params,
                          struct rng rng, uint8_t *biomes)
{
    struct biome_list list = params->biomes;
    int count = params->regions.count, first = rng_below(&rng, list.count);
    SCOPED_MEMORY struct voronoi_site *sites = alloc_array((size_t)count, sizeof *sites);
    for (int i = 0; i < count; i++)
        sites[i] = (struct voronoi_site){grid_random_tile(grid, &rng),
                                         list.items[(first + i) % list.count]};
    voronoi_fill(grid, sites, count, biomes);
}

static struct rng stream(const char *own_seed, const char *seed, int layer, const char *part)
{
    return rng_branch_text(value_layer_seed(own_seed ? own_seed : seed, layer), part);
}

const struct scenery *scenery_generate(const struct grid *grid, const struct scenery_params *params,
                                       const char *seed, int layer)
{
    struct scenery *scenery =
        scenery_make(grid, params->landscape.height, params->landscape.floor == FLOOR_NOISE);
    scenery->level_pools = scenery->raised_floor;
    grid_noise(grid, stream(params->landscape.seed, seed, layer, "landscape"),
               params->landscape.scale, params->landscape.octaves, scenery->tallest,
               scenery->relief);
    spread_biomes(grid, params, stream(params->regions.seed, seed, layer, "regions"),
                  scenery->biomes);
    return scenery;
}
