#include "grid/islands.h"

#include "base/simd.h"
#include "grid/sets.h"

/* Returns, for each tile of a word, whether the tile to its west is set. */
SIMD_INLINE uint64_t west_of(const uint64_t *word)
{
    return word[0] << 1 | word[-1] >> 63;
}

/* Appends a row's spans and returns how many there are now. */
SIMD_INLINE int read_spans(const struct plane *plane, int row, struct span *spans, int count)
{
    const uint64_t *words = plane_row(plane, row);
    int begun = count;
    for (int i = 0; i < plane->stride; i++) {
        uint64_t firsts = words[i] & ~west_of(words + i);
        uint64_t lasts = words[i] & ~(words[i] >> 1 | words[i + 1] << 63);
        for (; firsts; firsts &= firsts - 1)
            spans[begun++].first = (int16_t)(i * PLANE_WORD_BITS + __builtin_ctzll(firsts));
        for (; lasts; lasts &= lasts - 1)
            spans[count++].last = (int16_t)(i * PLANE_WORD_BITS + __builtin_ctzll(lasts));
    }
    return count;
}

struct labelling {
    const struct grid *grid;
    const struct plane *plane;
    bool by_corners;
    struct islands islands;
    int *parents; /* by span */
};

/*
 * Merges the spans of `row` with those that they touch in the row below. Wherever two touch, one
 * begins beside the other, and counting the beginnings up to there tells which two they are.
 */
SIMD_INLINE void link_rows(const struct labelling *job, int row)
{
    /* The columns in which an upper tile touches the lower one to its west, and the reverse. */
    const uint64_t all = UINT64_MAX, even = UINT64_MAX / 3;
    uint64_t down_west = job->by_corners ? all : 0, up_west = down_west;
    if (job->grid->shape != SHAPE_SQUARE) {
        down_west = job->grid->shape == SHAPE_FLAT ? even : row % 2 ? 0 : all;
        up_west = ~down_west;
    }
    const uint64_t *above = plane_row(job->plane, row), *below = plane_row(job->plane, row + 1);
    int *parents = job->parents;
    int upper = job->islands.row_starts[row] - 1, lower = job->islands.row_starts[row + 1] - 1;
    for (const uint64_t *end = above + job->plane->stride; above < end; above++, below++) {
        uint64_t uppers = *above & ~west_of(above), lowers = *below & ~west_of(below);
        uint64_t contacts = (uppers & (*below | (west_of(below) & down_west))) |
                            (lowers & (*above | (west_of(above) & up_west)));
        for (; contacts; contacts &= contacts - 1) {
            uint64_t so_far = contacts ^ (contacts - 1);
            int a = upper + __builtin_popcountll(uppers & so_far);
            int b = lower + __builtin_popcountll(lowers & so_far);
            /* Starting further up spares most of the merge's branches. */
            sets_merge(parents, parents[parents[a]], parents[b]);
        }
        upper += __builtin_popcountll(uppers);
        lower += __builtin_popcountll(lowers);
    }
}

SIMD_INLINE void link_spans(struct labelling *job)
{
    const struct plane *plane = job->plane;
    int count = 0;
    for (size_t i = 0, words = plane_words(plane); i < words; i++)
        count += __builtin_popcountll(plane->words[i] & ~west_of(plane->words + i));
    job->parents = sets_make(count);
    job->islands.spans = alloc_array((size_t)count, sizeof *job->islands.spans);
    int *starts = job->islands.row_starts = alloc_zeroed((size_t)plane->height + 1, sizeof *starts);
    for (int row = 0; row < plane->height; row++)
        starts[row + 1] = read_spans(plane, row, job->islands.spans, starts[row]);
    for (int row = 1; row < plane->height - 2; row++)
        link_rows(job, row);
}

SIMD_DISPATCH(link_spans_fast, link_spans, struct labelling *)

static void measure(struct islands *islands, int span_count)
{
    free(islands->sizes);
    islands->sizes = alloc_zeroed((size_t)islands->count, sizeof *islands->sizes);
    for (const struct span *span = islands->spans; span < islands->spans + span_count; span++)
        islands->sizes[span->island] += span->last - span->first + 1;
}

static struct islands find(const struct grid *grid, const struct plane *plane, bool by_corners)
{
    struct labelling job = {grid, plane, .by_corners = by_corners};
    link_spans_fast(&job);
    struct islands islands = job.islands;
    int span_count = islands.row_starts[grid->height], *parents = job.parents;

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
    SCOPED_MEMORY int *numbers = alloc_array((size_t)islands->count, sizeof *numbers);
    memset(numbers, NO_ISLAND, (size_t)islands->count * sizeof *numbers);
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
    islands->count = count;
    measure(islands, kept);
}

void islands_drop(struct islands *islands, const struct grid *grid, const bool *chosen)
{
    SCOPED_MEMORY int *moves = alloc_array((size_t)islands->count, sizeof *moves);
    for (int island = 0; island < islands->count; island++)
        moves[island] = chosen[island] ? NO_ISLAND : island;
    regroup(islands, grid, moves);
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
    int own = islands->count++;
    SCOPED_MEMORY int *moves = sets_make(islands->count);
    for (int side = 0; side < grid->facts->side_count; side++) {
        int beside = islands_at(islands, grid_side(grid, tile, side));
        if (beside != NO_ISLAND)
            moves[beside] = own;
    }
    insert_span(islands, grid, tile, own);
    regroup(islands, grid, moves);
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
    SCOPED(islands_free) struct islands islands = islands_find(grid, plane);
    int kept = islands_at(&islands, tile);
    ISLANDS_EACH_SPAN(&islands, grid, row, span)
        if (span->island != kept)
            plane_put_span(plane, row, span->first, span->last, false);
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
    int64_t cols, rows; /* sums over the island */
    int separation;     /* from their mean to the nearest of its tiles so far */
};

struct tile *islands_centres(const struct islands *islands, const struct grid *grid)
{
    SCOPED_MEMORY struct centroid *centroids =
        alloc_zeroed((size_t)islands->count, sizeof *centroids);
    struct tile *centres = alloc_array((size_t)islands->count, sizeof *centres);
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
            centres[span->island] = tile;
        }
    }
    return centres;
}
