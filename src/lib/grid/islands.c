#include "grid/islands.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "grid/sets.h"

/* Appends a row's spans and returns how many there are now. */
static int read_spans(const struct plane *plane, int row, struct span *spans, int count)
{
    const uint64_t *words = plane_row(plane, row);
    int begun = count;
    for (int i = 0; i < plane->stride; i++) {
        uint64_t firsts = words[i] & ~(words[i] << 1 | words[i - 1] >> 63);
        uint64_t lasts = words[i] & ~(words[i] >> 1 | words[i + 1] << 63);
        for (; firsts; firsts &= firsts - 1)
            spans[begun++].first = (int16_t)(i * PLANE_WORD_BITS + __builtin_ctzll(firsts));
        for (; lasts; lasts &= lasts - 1)
            spans[count++].last = (int16_t)(i * PLANE_WORD_BITS + __builtin_ctzll(lasts));
    }
    return count;
}

static void read_all_spans(struct islands *islands, const struct plane *plane)
{
    size_t capacity = (size_t)plane->width;
    int count = 0;
    islands->spans = alloc_array(capacity, sizeof *islands->spans);
    for (int row = 0; row < plane->height; row++) {
        size_t most = (size_t)count + (size_t)plane->width / 2;
        islands->spans = alloc_grow(islands->spans, most, &capacity, sizeof *islands->spans);
        islands->row_starts[row] = count;
        count = read_spans(plane, row, islands->spans, count);
    }
    islands->row_starts[plane->height] = count;
}

/* Merges the spans of `row` with those that they touch in the row below. */
static void link_rows(const struct grid *grid, const struct islands *islands, int *parents, int row,
                      bool by_corners)
{
    int shift = grid->facts->odd_row_shift, drop = grid->facts->even_col_drop;
    int corner = by_corners && grid->shape == SHAPE_SQUARE;
    int lean_left = (~row & shift) + corner, lean_right = (row & shift) + corner;
    const struct span *spans = islands->spans;
    int upper = islands->row_starts[row], lower = islands->row_starts[row + 1];
    int upper_end = lower, lower_end = islands->row_starts[row + 2];

    while (upper < upper_end && lower < lower_end) {
        int first = spans[upper].first - lean_left - (~spans[upper].first & drop);
        int last = spans[upper].last + lean_right + (~spans[upper].last & drop);
        if (first <= spans[lower].last && spans[lower].first <= last)
            sets_merge(parents, upper, lower);
        bool upper_ends_first = last <= spans[lower].last;
        upper += upper_ends_first;
        lower += !upper_ends_first;
    }
}

static void measure(struct islands *islands, int span_count)
{
    free(islands->sizes);
    islands->sizes = alloc_zeroed((size_t)islands->count, sizeof *islands->sizes);
    for (const struct span *span = islands->spans; span < islands->spans + span_count; span++)
        islands->sizes[span->island] += span->last - span->first + 1;
}

static struct islands find(const struct grid *grid, const struct plane *plane, bool by_corners)
{
    struct islands islands = {.row_starts = alloc_array((size_t)grid->height + 1, sizeof(int))};
    read_all_spans(&islands, plane);

    int span_count = islands.row_starts[grid->height];
    int *parents = sets_make(span_count);
    for (int row = 1; row < grid->height - 2; row++)
        link_rows(grid, &islands, parents, row, by_corners);

    /* A span's parent comes before it, so one pass numbers all the islands. */
    for (int i = 0; i < span_count; i++)
        islands.spans[i].island =
            parents[i] == i ? islands.count++ : islands.spans[parents[i]].island;
    free(parents);
    measure(&islands, span_count);
    return islands;
}

struct islands islands_find(const struct grid *grid, const struct plane *plane)
{
    return find(grid, plane, false);
}

struct islands islands_find_touching(const struct grid *grid, const struct plane *plane)
{
    return find(grid, plane, true);
}

enum { NO_ISLAND = -1 };

/*
 * Moves the spans of each island to the one that `moves` gives for it, or drops them if that is
 * NO_ISLAND, and numbers the islands anew.
 */
static void regroup(struct islands *islands, const struct grid *grid, const int *moves)
{
    int *numbers = alloc_array((size_t)islands->count, sizeof *numbers);
    for (int island = 0; island < islands->count; island++)
        numbers[island] = NO_ISLAND;
    int count = 0, kept = 0;
    for (int row = 0, i = 0; row < grid->height; row++) {
        for (; i < islands->row_starts[row + 1]; i++) {
            struct span span = islands->spans[i];
            int island = moves[span.island];
            if (island == NO_ISLAND)
                continue;
            if (numbers[island] == NO_ISLAND)
                numbers[island] = count++;
            span.island = numbers[island];
            islands->spans[kept++] = span;
        }
        islands->row_starts[row + 1] = kept;
    }
    free(numbers);
    islands->count = count;
    measure(islands, kept);
}

void islands_drop(struct islands *islands, const struct grid *grid, const bool *chosen)
{
    int *moves = alloc_array((size_t)islands->count, sizeof *moves);
    for (int island = 0; island < islands->count; island++)
        moves[island] = chosen[island] ? NO_ISLAND : island;
    regroup(islands, grid, moves);
    free(moves);
}

/* Adds a tile to its row, in a span that takes the place of those on either side of it. */
static void insert_span(struct islands *islands, const struct grid *grid, struct tile tile,
                        int island)
{
    int total = islands->row_starts[grid->height], row_end = islands->row_starts[tile.row + 1];
    struct span *spans = islands->spans =
        alloc_resize(islands->spans, (size_t)total + 1, sizeof *spans);
    struct span span = {(int16_t)tile.col, (int16_t)tile.col, island};
    int at = islands->row_starts[tile.row];
    while (at < row_end && spans[at].last < tile.col - 1)
        at++;
    int end = at;
    for (; end < row_end && spans[end].first <= tile.col + 1; end++) {
        span.first = MIN(span.first, spans[end].first);
        span.last = MAX(span.last, spans[end].last);
    }
    memmove(spans + at + 1, spans + end, (size_t)(total - end) * sizeof *spans);
    spans[at] = span;
    for (int row = tile.row + 1; row <= grid->height; row++)
        islands->row_starts[row] += at + 1 - end;
}

void islands_add_tile(struct islands *islands, const struct grid *grid, struct tile tile)
{
    int own = islands->count++, *moves = sets_make(islands->count);
    for (int side = 0; side < grid->facts->side_count; side++) {
        int beside = islands_at(islands, grid_side(grid, tile, side));
        if (beside != NO_ISLAND)
            moves[beside] = own;
    }
    insert_span(islands, grid, tile, own);
    regroup(islands, grid, moves);
    free(moves);
}

void islands_put(const struct islands *islands, const struct grid *grid, const bool *chosen,
                 struct plane *plane, bool value)
{
    ISLANDS_EACH_SPAN(islands, grid, row, span)
        if (chosen[span->island])
            plane_put_span(plane, row, span->first, span->last, value);
}

void islands_keep_one(const struct grid *grid, struct plane *plane, struct tile tile)
{
    struct islands islands = islands_find(grid, plane);
    int kept = islands_at(&islands, tile);
    ISLANDS_EACH_SPAN(&islands, grid, row, span)
        if (span->island != kept)
            plane_put_span(plane, row, span->first, span->last, false);
    islands_free(&islands);
}

void islands_mark(const struct islands *islands, const struct plane *tiles, bool *marks, bool value)
{
    PLANE_EACH(tiles, tile) {
        int island = islands_at(islands, tile);
        if (island >= 0)
            marks[island] = value;
    }
}

void islands_free(struct islands *islands)
{
    free(islands->sizes);
    free(islands->spans);
    free(islands->row_starts);
    *islands = (struct islands){0};
}

int islands_at(const struct islands *islands, struct tile tile)
{
    int low = islands->row_starts[tile.row], high = islands->row_starts[tile.row + 1];
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (tile.col < islands->spans[middle].first)
            high = middle;
        else if (tile.col > islands->spans[middle].last)
            low = middle + 1;
        else
            return islands->spans[middle].island;
    }
    return NO_ISLAND;
}

struct centroid {
    int64_t cols, rows;  /* sums over the island */
    struct tile nearest; /* the tile of the island that is nearest to the mean so far */
    int separation;
};

struct tile *islands_centres(const struct islands *islands, const struct grid *grid)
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
    struct tile *centres = alloc_array((size_t)islands->count, sizeof *centres);
    for (int island = 0; island < islands->count; island++)
        centres[island] = centroids[island].nearest;
    free(centroids);
    return centres;
}
