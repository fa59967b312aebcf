#include "world/scenery.h"

#include <stdlib.h>

#include "algorithms/algorithm.h"
#include "base/alloc.h"
#include "base/integer.h"
#include "base/noise.h"
#include "grid/voronoi.h"

struct scenery *scenery_make(const struct grid *grid)
{
    struct scenery scenery = {1, alloc_zeroed(grid_slots(grid), 1),
                              alloc_zeroed(grid_slots(grid), 1)};
    return alloc_copy(&scenery, 1, sizeof scenery);
}

/* The true distance between columns or rows, in FIXED_ONEs. */
static int spacing(int weight, int scale)
{
    return integer_root((int64_t)weight * scale * scale << 30);
}

/* The half tile by which hexes are staggered is left out: it is too fine for hills to show. */
static void raise_relief(const struct grid *grid, const struct settings *settings, int layer,
                         uint8_t *relief)
{
    const struct shape_facts *facts = grid->facts;
    struct noise *noise = noise_make((struct noise_params){
        .rng = algorithm_stream(settings, layer, "landscape", settings->landscape.seed),
        .width = grid->width,
        .step_x = spacing(facts->weight.x, facts->scale.x) / settings->landscape.scale,
        .step_y = spacing(facts->weight.y, facts->scale.y) / settings->landscape.scale,
        .octaves = settings->landscape.octaves,
        .levels = settings->landscape.height,
    });
    for (int row = 0; row < grid->height; row++)
        noise_next_row(noise, relief + grid_slot(grid, (struct tile){0, row}));
    noise_free(noise);
}

static void spread_biomes(const struct grid *grid, const struct settings *settings, int layer,
                          uint8_t *biomes)
{
    struct rng rng = algorithm_stream(settings, layer, "regions", settings->regions.seed);
    struct choice_list names = settings->regions.biomes;
    int count = settings->regions.count, first = rng_below(&rng, names.count);
    struct site *sites = alloc_array((size_t)count, sizeof *sites);
    for (int i = 0; i < count; i++)
        sites[i] = (struct site){algorithm_random_tile(grid, &rng),
                                 names.items[(first + i) % names.count]};
    voronoi_fill(grid, sites, count, biomes);
    free(sites);
}

struct scenery *scenery_generate(const struct grid *grid, const struct settings *settings,
                                 int layer)
{
    struct scenery *scenery = scenery_make(grid);
    raise_relief(grid, settings, layer, scenery->relief);
    spread_biomes(grid, settings, layer, scenery->biomes);
    return scenery;
}

struct scenery *scenery_share(struct scenery *scenery)
{
    if (scenery)
        scenery->users++;
    return scenery;
}

void scenery_release(struct scenery *scenery)
{
    if (scenery && --scenery->users == 0) {
        free(scenery->relief);
        free(scenery->biomes);
        free(scenery);
    }
}
