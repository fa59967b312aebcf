#include "level/join.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "grid/line.h"
#include "grid/tunnel.h"

bool join_fill_small(const struct grid *grid, const struct islands *islands, int least,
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
    struct tile nearest; /* of its own tiles, to the mean of them */
    int separation;
};

/* A plane with one tile for each island. */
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

/* Joining the centroids alone, as islands of one tile, tells which of them to link. */
bool join_centroids(const struct grid *grid, const struct islands *islands, struct plane *floor,
                    const struct progress *progress, struct error *error)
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
