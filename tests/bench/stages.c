/*
 * Times one stage of generation: stages STAGE [KEY=VALUE]...
 *
 * The settings describe a map. Its floor is also written to the file `map`, a byte for each tile,
 * so that a peer can be given the same work.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/noise.h"
#include "base/simd.h"
#include "grid/automaton.h"
#include "grid/islands.h"
#include "grid/outline.h"
#include "grid/route.h"
#include "grid/voronoi.h"
#include "stopwatch.h"
#include "world/world.h"

struct job {
    struct world world;
    struct layer *layer;
    struct grid *grid;
    struct voronoi_site *sites;
    int batch; /* times that one run does the work */
};

/* A hundred generations. */
static void step(void *context)
{
    struct job *job = context;
    const struct stage *life = layer_stage(job->layer);
    struct run run = {job->grid, &life->params, .state = state_clone(&job->layer->state),
                      .spare = plane_make(job->grid)};
    run.floor = &run.state.floor;
    for (int i = 0; i < 100; i++)
        life->algorithm->step(&run);
    state_free(&run.state);
    plane_free(&run.spare);
}

static void islands(void *context)
{
    struct job *job = context;
    struct islands found = islands_find(job->grid, &job->layer->map.walkable);
    islands_free(&found);
}

static void outlines(void *context)
{
    struct job *job = context;
    struct outlines found = outlines_find(job->grid, &job->layer->map.walkable);
    struct vector *corners = alloc_array(found.edges.count + 1, sizeof *corners);
    for (size_t i = 0; i < found.ends.count; i++)
        outlines_corners(&found, outlines_ring(&found, i), corners);
    free(corners);
    outlines_free(&found);
}

static void distances(void *context)
{
    struct job *job = context;
    struct tile_map *map = &job->layer->map;
    struct distances measured = distances_measure(job->grid, &map->walkable, map->start);
    distances_free(&measured);
}

static void route(void *context)
{
    struct job *job = context;
    struct tile_map *map = &job->layer->map;
    struct route found = route_find(job->grid, &map->walkable, map->start, map->exit);
    route_free(&found);
}

/* A cave of squares is still one cave when its odd rows are shifted. */
static void hex_route(void *context)
{
    struct job *job = context;
    *job->grid = grid_make(SHAPE_POINTY, job->grid->width, job->grid->height);
    route(job);
}

static void heights(void *context)
{
    struct job *job = context;
    struct noise *noise = noise_make((struct noise_params){{1}, SIDE, 1024, 1024, 4, 255});
    for (ptrdiff_t row = 0; row < SIDE; row++)
        noise_next_row(noise, job->layer->scenery->relief + row * SIDE);
    noise_free(noise);
}

static void regions(void *context)
{
    struct job *job = context;
    voronoi_fill(job->grid, job->sites, job->layer->settings->scenery.regions.count,
                 job->layer->scenery->biomes);
}

static void algorithm(void *context)
{
    struct job *job = context;
    struct pipeline pipeline = layer_pipeline(job->layer);
    struct timeline *timeline = timeline_make(0);
    struct state state = {0};
    timeline_seek(timeline, &pipeline, MOMENT_FINISHED, &state, NULL, &(struct error){0});
    state_free(&state);
    timeline_free(timeline);
}

/* Inward aggregation a step at a time, on bytes, and otherwise as fast as it can be made. */
static void plain_walk(void *context)
{
    enum { RING, WALL, FLOOR };
    struct job *job = context;
    struct plane interior = plane_make(job->grid);
    plane_invert(&interior);
    uint8_t *tiles = plane_unpack(&interior, job->grid);
    tiles[grid_slot(job->grid, grid_centre(job->grid))] = FLOOR;

    struct rng rng = {1};
    for (int left = plane_count(&job->layer->state.floor) - 1; left > 0;) {
        int at = grid_slot(job->grid, grid_random_tile(job->grid, &rng));
        left -= tiles[at] == WALL;
        while (tiles[at] == WALL) {
            int next = at + job->grid->offsets[0][rng_below(&rng, MOST_SIDES)];
            if (tiles[next] == WALL)
                at = next;
            else if (tiles[next] == FLOOR)
                tiles[at] = FLOOR;
        }
    }
    free(tiles);
    plane_free(&interior);
}

/* Small maps on many seeds, since a processor learns the branches of one by heart. */
static void make_layer(struct job *job, bool bare)
{
    struct error error = {0};
    job->batch = MAX(SIDE * SIDE / grid_interior(job->grid), 1);
    struct config config = config_clone(job->world.config);
    for (int seed = 0; seed < job->batch; seed++) {
        struct world world;
        config_set_seed(&config, PRIORITY_COMMAND, (uint64_t)seed);
        world_make(&world, &config, &error);
        world_need(&world, 0, &(struct build_context){.bare = bare}, &error);
        world_free(&world);
    }
    config_free(&config);
}

static void cave(void *context)
{
    make_layer(context, true);
}

static void layer(void *context)
{
    make_layer(context, false);
}

static bool make_world(struct world *world, char **words, struct error *error)
{
    struct config config = {0};
    bool ok = true;
    for (; ok && *words; words++) {
        const struct setting *setting = setting_find(strsep(words, "="));
        ok = setting && *words &&
             config_parse(&config, (struct scope){PRIORITY_COMMAND, .layer = ALL_LAYERS}, setting,
                          *words, NO_LOCATION, error);
    }
    ok = ok && world_make(world, &config, error) &&
         world_need(world, 0, &(struct build_context){0}, error);
    config_free(&config);
    return ok;
}

/* For regions, the map holds the sites. */
static bool write_map(struct job *job, bool sites)
{
    struct plane plane = sites ? plane_make(job->grid) : plane_clone(&job->layer->map.walkable);
    struct rng rng = {1};
    for (int i = 0; sites && i < job->layer->settings->scenery.regions.count; i++) {
        job->sites[i] = (struct voronoi_site){grid_random_tile(job->grid, &rng), (uint8_t)i};
        plane_put(&plane, job->sites[i].tile, true);
    }
    FILE *file = fopen("map", "wb");
    for (int row = 0; file && row < plane.height; row++) {
        uint8_t bytes[GRID_MAX_SIDE];
        plane_unpack_row(&plane, row, bytes);
        fwrite(bytes, 1, (size_t)plane.width, file);
    }
    plane_free(&plane);
    return file && fclose(file) == 0;
}

int main(int count, char **words)
{
    simd_set_limit(getenv("HEXCAVE_SIMD"));
#define STAGE(name) \
    {               \
#name, name \
    }
    static const struct {
        const char *name;
        void (*work)(void *);
    } stages[] = {STAGE(step),       STAGE(islands), STAGE(distances), STAGE(route),
                  STAGE(hex_route),  STAGE(heights), STAGE(regions),   STAGE(algorithm),
                  STAGE(plain_walk), STAGE(cave),    STAGE(layer),     STAGE(outlines)};

    struct job job = {.grid = &job.world.grid, .batch = 1};
    struct error error = {0};
    int stage = 0;
    while (count > 1 && stage < COUNT_OF(stages) && strcmp(words[1], stages[stage].name) != 0)
        stage++;
    if (count < 2 || stage == COUNT_OF(stages) || !make_world(&job.world, words + 2, &error)) {
        fprintf(stderr, "usage: stages STAGE [KEY=VALUE]...\n%s\n", error.text);
        return EXIT_FAILURE;
    }
    job.layer = job.world.layers;
    job.sites = alloc_array((size_t)job.layer->settings->scenery.regions.count, sizeof *job.sites);
    bool ok = write_map(&job, stages[stage].work == regions);
    if (ok) {
        double seconds = stopwatch_best(stages[stage].work, &job);
        printf("%g\n", seconds / job.batch);
    }
    free(job.sites);
    world_free(&job.world);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
