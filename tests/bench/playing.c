/*
 * Times what a game asks at each turn, of hexcave.h or of libtcod, on the same map of squares:
 * playing hexcave|libtcod field|sight|change RADIUS PRESET. A radius of 0 is no limit.
 */
#include <libtcod/fov.h>
#include <libtcod/path.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/hexcave.h"
#include "stopwatch.h"

/* The calls of a run start from many tiles, since a processor learns the branches of one by heart.
 */
enum { MOST_ORIGINS = 500 };

static struct {
    hexcave_world *world;
    const char *tiles;
    int width, height, radius;
    uint8_t *extra_costs;
    float *field;
    hexcave_tile origins[MOST_ORIGINS];
    int origin_count;
    TCOD_map_t map;
    TCOD_dijkstra_t dijkstra;
    void (*call)(hexcave_tile from);
} job;

static void own_field(hexcave_tile from)
{
    hexcave_rules rules = {.extra_costs = job.extra_costs, .diagonals = HEXCAVE_DIAGONALS_ALWAYS};
    hexcave_field(job.world, 1, &(hexcave_source){from, 0}, 1, &rules, job.field);
}

static void own_sight(hexcave_tile from)
{
    hexcave_sight(job.world, 1, from, job.radius ? job.radius : INT32_MAX, NULL);
}

static void own_change(hexcave_tile from)
{
    hexcave_set_tile(job.world, 1, from,
                     job.tiles[from.row * job.width + from.col] == ',' ? '.' : ',');
    own_sight(from);
}

static float peer_cost(int from_col, int from_row, int col, int row, void *context)
{
    (void)from_col, (void)from_row;
    return ((const float *)context)[row * job.width + col];
}

static void peer_field(hexcave_tile from)
{
    TCOD_dijkstra_compute(job.dijkstra, from.col, from.row);
}

static void peer_sight(hexcave_tile from)
{
    TCOD_map_compute_fov(job.map, from.col, from.row, job.radius, true, FOV_SYMMETRIC_SHADOWCAST);
}

static void run(void *unused)
{
    (void)unused;
    for (int i = 0; i < job.origin_count; i++)
        job.call(job.origins[i]);
}

/* A third of the tiles cost 3, and the rest 1. */
static void prepare(bool fields)
{
    int count = job.width * job.height;
    float *costs = calloc((size_t)count, sizeof *costs);
    job.extra_costs = calloc((size_t)count, 1);
    job.field = calloc((size_t)count, sizeof *job.field);
    job.map = TCOD_map_new(job.width, job.height);
    job.dijkstra = TCOD_dijkstra_new_using_function(job.width, job.height, peer_cost, costs, 1.41F);
    uint64_t random = 1;
    for (int i = 0; i < count; i++) {
        random = random * 6364136223846793005U + 1;
        bool walkable = hexcave_is_walkable(job.tiles[i]);
        job.extra_costs[i] = (random >> 40) % 3 ? 0 : 2;
        costs[i] = walkable ? (float)(1 + job.extra_costs[i]) : 0;
        TCOD_map_set_properties(job.map, i % job.width, i / job.width,
                                !hexcave_is_opaque(job.tiles[i]), walkable);
    }
    while (job.origin_count < CLAMP((fields ? 300000 : 20000000) / count, 1, MOST_ORIGINS)) {
        random = random * 6364136223846793005U + 1;
        int at = (int)(random >> 40) % count;
        if (costs[at] > 0)
            job.origins[job.origin_count++] = (hexcave_tile){at % job.width, at / job.width};
    }
}

int main(int count, char **words)
{
    job.world = count == 5 ? hexcave_make(words[4], "2027",
                                          (const char *[]){"grid.shape=square", NULL}, NULL)
                           : NULL;
    job.tiles = hexcave_tiles(job.world, 1);
    if (!job.tiles)
        return EXIT_FAILURE;
    job.width = hexcave_width(job.world);
    job.height = hexcave_height(job.world);
    job.radius = (int)strtol(words[3], NULL, 10);
    bool own = strcmp(words[1], "hexcave") == 0, fields = strcmp(words[2], "field") == 0;
    prepare(fields);
    if (fields)
        job.call = own ? own_field : peer_field;
    else
        job.call = !own ? peer_sight : strcmp(words[2], "change") == 0 ? own_change : own_sight;
    printf("%g\n", stopwatch_best(run, NULL) / job.origin_count);
    return EXIT_SUCCESS;
}
