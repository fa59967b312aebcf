/*
 * Along a line of tiles, the squared distance to a site is a parabola, and the nearest sites are
 * the lower envelope of those. Only sites about as near as the last line's were can be on it.
 */
#include "grid/voronoi.h"

#include "base/alloc.h"
#include "base/integer.h"

enum { BAND_ROWS = 16 }; /* rows that share one pass over all the sites */

struct source {
    struct point point;
    int slot;
    uint8_t value;
};

/* A source is the nearest from the tile `first` of a line until the next piece begins. */
struct piece {
    const struct source *source;
    int64_t level; /* its squared distance at x = 0 */
    int first;
};

struct sweep {
    const struct grid *grid;
    struct source *all, *band; /* both from left to right */
    int all_count, band_count;
    struct piece *pieces;
    int reach; /* no site farther up or down than this, in points, can be the nearest */
};

static int compare_sources(const void *first, const void *second)
{
    const struct source *a = first, *b = second;
    if (a->point.x != b->point.x)
        return a->point.x - b->point.x;
    return a->slot != b->slot ? a->slot - b->slot : a->value - b->value;
}

/*
 * Returns the first tile of a line at which `right` is nearer than `left`. The line begins at `x`,
 * and its tiles are 2 points apart.
 */
static int64_t overtakes(const struct sweep *sweep, int x, struct piece left, struct piece right)
{
    int64_t slope =
        2 * (int64_t)sweep->grid->facts->weight.x * (right.source->point.x - left.source->point.x);
    int64_t deficit =
        right.level - left.level - slope * x - (right.source->slot < left.source->slot);
    if (slope == 0)
        return deficit < 0 ? -1 : GRID_MAX_SIDE;
    return integer_floor(deficit, 2 * slope) + 1;
}

static int find_envelope(struct sweep *sweep, struct point start, int length)
{
    struct point weight = sweep->grid->facts->weight;
    int count = 0;
    for (const struct source *source = sweep->band; source < sweep->band + sweep->band_count;
         source++) {
        int64_t x = source->point.x, down = source->point.y - start.y, first = 0;
        if (llabs(down) > sweep->reach)
            continue;
        struct piece piece = {source, weight.x * x * x + weight.y * down * down, 0};
        for (; count > 0; count--) {
            first = overtakes(sweep, start.x, sweep->pieces[count - 1], piece);
            if (first > sweep->pieces[count - 1].first)
                break;
        }
        if (first < length) {
            piece.first = (int)MAX(first, 0);
            sweep->pieces[count++] = piece;
        }
    }
    return count;
}

/* Fills every `stride`th tile of a row from `tile`: those whose centres are level with it. */
static void fill_line(struct sweep *sweep, struct tile tile, int stride, uint8_t *values)
{
    const struct grid *grid = sweep->grid;
    struct point start = grid_point(grid, tile), weight = grid->facts->weight;
    int length = (grid->width - tile.col + stride - 1) / stride, worst = 0;
    values += grid_slot(grid, tile);

    for (int i = find_envelope(sweep, start, length) - 1, end = length; i >= 0; i--) {
        struct source source = *sweep->pieces[i].source;
        int first = sweep->pieces[i].first;
        if (stride == 1)
            memset(values + first, source.value, (size_t)(end - first));
        else
            for (ptrdiff_t at = first; at < end; at++)
                values[at * stride] = source.value;

        int left = start.x + 2 * first - source.point.x, right = left + 2 * (end - 1 - first);
        int down = start.y - source.point.y;
        worst = MAX(worst, weight.x * MAX(left * left, right * right) + weight.y * down * down);
        end = first;
    }
    /*
     * Each tile of the next line is within two tiles of one on this line, so its nearest site is at
     * most that much farther away.
     */
    sweep->reach = integer_root(worst / weight.y) + 5;
}

static void choose_band(struct sweep *sweep, int row)
{
    int scale = sweep->grid->facts->scale.y, reach = sweep->reach + 2 * BAND_ROWS * scale;
    sweep->band_count = 0;
    for (int i = 0; i < sweep->all_count; i++)
        if (abs(sweep->all[i].point.y - row * scale) <= reach)
            sweep->band[sweep->band_count++] = sweep->all[i];
}

void voronoi_fill(const struct grid *grid, const struct voronoi_site *sites, int count,
                  uint8_t *values)
{
    SCOPED_MEMORY struct source *sources = alloc_array(2 * (size_t)count, sizeof *sources);
    SCOPED_MEMORY struct piece *pieces = alloc_array((size_t)count, sizeof *pieces);
    struct sweep sweep = {grid,  sources,          sources + count,
                          count, .pieces = pieces, .reach = 2 * GRID_MAX_SIDE};
    for (int i = 0; i < count; i++)
        sweep.all[i] = (struct source){grid_point(grid, sites[i].tile),
                                       grid_slot(grid, sites[i].tile), sites[i].value};
    qsort(sweep.all, (size_t)count, sizeof *sweep.all, compare_sources);

    int lines = 1 + grid->facts->even_col_drop;
    for (int row = 0; row < grid->height; row++) {
        if (row % BAND_ROWS == 0)
            choose_band(&sweep, row);
        for (int col = lines - 1; col >= 0; col--)
            fill_line(&sweep, (struct tile){col, row}, lines, values);
    }
}
