#include "level/join.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "grid/line.h"
#include "grid/tunnel.h"
#include "level/exit.h"

PARAMS_FIT(struct join_params);

static const char *why_filling_is_unused(const void *params)
{
    const struct join_params *join = params;
    return join->method == JOIN_NONE ? "join.method none fills nothing" : NULL;
}

static const struct setting join_settings[] = {
    {PARAM("join.method", struct join_params, method),
     A_CHOICE("nearest", "centroid", "route", "none"),
     .help = "Carves the shortest tunnels, lines between islands' centres, one way to the exit, or "
             "nothing"},
    {PARAM("join.min_island", struct join_params, min_island), A_COUNT(0, GRID_MAX_TILES, 4),
     .why_unused = why_filling_is_unused,
     .help = "Smaller islands are filled in, but never the largest or one with a drawn tile"},
    {0},
};

/*
 * Fills the islands of under `least` tiles, but not the largest or any with a tile in `spared`,
 * which may be NULL. Returns whether it filled any.
 */
static bool fill_small_islands(const struct grid *grid, const struct islands *islands, int least,
                               const struct plane *spared, struct plane *floor)
{
    bool *kept = alloc_zeroed((size_t)islands->count, sizeof *kept);
    int largest = 0;
    for (int island = 0; island < islands->count; island++) {
        kept[island] = islands->sizes[island] >= least;
        largest = islands->sizes[island] > islands->sizes[largest] ? island : largest;
    }
    kept[largest] = true;
    if (spared)
        PLANE_EACH(spared, tile)
            if (plane_get(floor, tile))
                kept[islands_at(islands, tile)] = true;

    bool filled = false;
    ISLANDS_EACH_SPAN(islands, grid, row, span) {
        if (!kept[span->island]) {
            plane_put_span(floor, row, span->first, span->last, false);
            filled = true;
        }
    }
    free(kept);
    return filled;
}

struct centroid {
    int64_t cols, rows;  /* sums over the island */
    struct tile nearest; /* the tile of the island that is nearest to the mean so far */
    int separation;
};

/* Returns a plane with one tile for each island: its own tile that is nearest to its centroid. */
static struct plane find_centroids(const struct grid *grid, const struct islands *islands)
{
    struct centroid *centroids = alloc_zeroed((size_t)islands->count, sizeof *centroids);
    ISLANDS_EACH_SPAN(islands, grid, row, span) {
        int64_t length = span->last - span->first + 1;
        centroids[span->island].cols += length * (span->first + span->last) / 2;
        centroids[span->island].rows += length * row;
        centroids[span->island].separation = INT32_MAX;
    }
    ISLANDS_EACH_SPAN(islands, grid, row, span) {
        struct centroid *centroid = &centroids[span->island];
        int size = islands->sizes[span->island];
        struct tile mean = {(int)((centroid->cols + size / 2) / size),
                            (int)((centroid->rows + size / 2) / size)};
        struct tile tile = {CLAMP(mean.col, span->first, span->last), row};
        if (grid_separation(grid, mean, tile) < centroid->separation) {
            centroid->separation = grid_separation(grid, mean, tile);
            centroid->nearest = tile;
        }
    }
    struct plane plane = plane_make(grid);
    for (int island = 0; island < islands->count; island++)
        plane_put(&plane, centroids[island].nearest, true);
    free(centroids);
    return plane;
}

/*
 * Carves straight lines along the minimum spanning tree of the islands' centroids. Joining the
 * centroids alone, as islands of one tile each, tells which of them to link.
 */
static bool join_centroids(const struct grid *grid, const struct islands *islands,
                           struct plane *floor, const struct progress *progress,
                           struct error *error)
{
    struct plane centroids = find_centroids(grid, islands);
    struct islands dots = islands_find(grid, &centroids);
    struct link *links = alloc_array((size_t)dots.count, sizeof *links);
    bool ok = tunnel_join(grid, &dots, &centroids, links, progress, error);

    for (const struct link *link = links; ok && link < links + dots.count - 1; link++) {
        for (struct tile at = link->from; !tile_same(at, link->to);) {
            at = line_next(grid, link->from, link->to, at);
            plane_put(floor, at, true);
        }
    }
    free(links);
    islands_free(&dots);
    plane_free(&centroids);
    return ok;
}

/* Returns whether the tile had to be opened. */
static bool open_tile(struct plane *floor, struct tile tile)
{
    bool opens = tile_exists(tile) && !plane_get(floor, tile);
    if (opens)
        plane_put(floor, tile, true);
    return opens;
}

static void join_route(struct level *level, struct plane *floor)
{
    struct tile_map *map = &level->map;
    if (!tile_exists(map->exit))
        map->exit = exit_in_a_straight_line(level, floor);
    tunnel_between(level->grid, floor, (struct link){map->start, map->exit});
    if (tile_exists(level->anchor))
        tunnel_between(level->grid, floor, (struct link){level->anchor, map->exit});
}

static bool join_islands(struct level *level, const struct join_params *join,
                         struct islands *islands, struct plane *floor, struct error *error)
{
    const struct grid *grid = level->grid;
    bool changed = fill_small_islands(grid, islands, join->min_island, level->edited, floor);
    changed |= open_tile(floor, level->map.start);
    changed |= open_tile(floor, level->map.exit);
    changed |= open_tile(floor, level->anchor);
    if (join->method == JOIN_ROUTE) {
        join_route(level, floor);
        return true;
    }
    if (changed) {
        islands_free(islands);
        *islands = islands_find(grid, floor);
    }
    if (join->method == JOIN_CENTROID)
        return join_centroids(grid, islands, floor, level->progress, error);
    return tunnel_join(grid, islands, floor, NULL, level->progress, error);
}

static bool join_run(struct level *level, const void *params, struct error *error)
{
    const struct join_params *join = params;
    struct islands islands = islands_find(level->grid, &level->map.walkable);
    level->islands = islands.count;
    level->joined = join->method != JOIN_NONE;
    bool ok = true;
    if (level->joined) {
        struct plane floor = plane_clone(&level->map.walkable);
        ok = join_islands(level, join, &islands, &floor, error);
        tile_map_reshape(&level->map, &floor);
        plane_free(&floor);
    }
    islands_free(&islands);
    return ok;
}

const struct pass join_pass = {join_settings, join_run};
