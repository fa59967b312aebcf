/*
 * There are three distance maps, with cells 1, 8 and 64 tiles wide. Each holds only short
 * distances, counted in its own cells, so adding a tile changes only a small patch of each.
 */
#include "grid/clearance.h"

#include "base/integer.h"

enum { LEVELS = 3, LEVEL_BITS = 3, REACH = 15, STAMP_ROWS = 2 * REACH + 1, STAMP_COLS = 32 };

struct clearance {
    uint8_t stamp[STAMP_ROWS][STAMP_COLS]; /* distances from its middle, up to REACH */
    uint8_t *cells[LEVELS];                /* with a margin for the stamp */
    int pitch[LEVELS];
};

static uint8_t *cell_of(const struct clearance *clearance, int level, struct tile tile)
{
    ptrdiff_t row = (tile.row >> level * LEVEL_BITS) + REACH;
    return clearance->cells[level] + row * clearance->pitch[level] +
           (tile.col >> level * LEVEL_BITS) + REACH;
}

struct clearance *clearance_make(const struct plane *set)
{
    struct clearance *clearance = alloc_zeroed(1, sizeof *clearance);
    for (int y = -REACH; y <= REACH; y++)
        for (int x = -REACH; x < STAMP_COLS - REACH; x++)
            clearance->stamp[y + REACH][x + REACH] =
                (uint8_t)integer_root(MIN(x * x + y * y, REACH * REACH));

    for (int level = 0; level < LEVELS; level++) {
        clearance->pitch[level] = (set->width >> level * LEVEL_BITS) + STAMP_COLS;
        size_t size = (size_t)clearance->pitch[level] *
                      (size_t)((set->height >> level * LEVEL_BITS) + STAMP_ROWS);
        clearance->cells[level] = memset(alloc_array(size, 1), REACH, size);
    }
    PLANE_EACH(set, tile)
        clearance_add(clearance, tile);
    return clearance;
}

void clearance_free(struct clearance *clearance)
{
    for (int level = 0; clearance && level < LEVELS; level++)
        free(clearance->cells[level]);
    free(clearance);
}

static void stamp_row(uint8_t *restrict cells, const uint8_t *restrict stamp)
{
    for (int x = 0; x < STAMP_COLS; x++)
        cells[x] = MIN(cells[x], stamp[x]);
}

void clearance_add(struct clearance *clearance, struct tile tile)
{
    for (int level = 0; level < LEVELS && *cell_of(clearance, level, tile); level++) {
        uint8_t *middle = cell_of(clearance, level, tile);
        for (ptrdiff_t y = -REACH; y <= REACH; y++)
            stamp_row(middle + y * clearance->pitch[level] - REACH, clearance->stamp[y + REACH]);
    }
}

/* The coarse maps come first, since they stay in the cache when the finest does not. */
int clearance_at(const struct clearance *clearance, struct tile tile)
{
    UNROLL(2)
    for (int level = LEVELS - 1; level > 0; level--) {
        /* Either tile may be anywhere in its cell, which can save a diagonal. */
        int half_cells = 2 * *cell_of(clearance, level, tile) - 3;
        if (half_cells > 2 * REACH >> LEVEL_BITS) /* more than a finer map could tell */
            return half_cells << level * LEVEL_BITS >> 1;
    }
    return *cell_of(clearance, 0, tile);
}
