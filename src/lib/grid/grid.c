#include "grid/grid.h"

#include <limits.h>
#include <stdlib.h>

#include "base/integer.h"
#include "base/noise.h"

const char *const shape_names[] = {"pointy", "flat", "square", NULL};

/* clang-format off */
static const struct shape_facts shapes[] = {
    [SHAPE_POINTY] = {
        .odd_row_shift = 1, .scale = {2, 1}, .weight = {1, 3},
        .side_count = 6, .neighbour_count = 6,
        .neighbours = {NORTH_EAST, EAST, SOUTH_EAST, SOUTH_WEST, WEST, NORTH_WEST},
        .steps = {{0, 0}, {1, -1}, {2, 0}, {1, 1}, {0, 0}, {-1, 1}, {-2, 0}, {-1, -1}},
    },
    [SHAPE_FLAT] = {
        .even_col_drop = 1, .scale = {1, 2}, .weight = {3, 1},
        .side_count = 6, .neighbour_count = 6,
        .neighbours = {NORTH, NORTH_EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, NORTH_WEST},
        .steps = {{0, -2}, {1, -1}, {0, 0}, {1, 1}, {0, 2}, {-1, 1}, {0, 0}, {-1, -1}},
    },
    [SHAPE_SQUARE] = {
        .scale = {2, 2}, .weight = {1, 1},
        .side_count = 4, .neighbour_count = 8,
        .neighbours = {NORTH, EAST, SOUTH, WEST, NORTH_EAST, SOUTH_EAST, SOUTH_WEST, NORTH_WEST},
        .steps = {{0, -2}, {2, -2}, {2, 0}, {2, 2}, {0, 2}, {-2, 2}, {-2, 0}, {-2, -2}},
    },
};
/* clang-format on */

const struct shape_facts *shape_facts(enum shape shape)
{
    return &shapes[shape];
}

struct grid grid_make(enum shape shape, int width, int height)
{
    struct grid grid = {shape, width, height, &shapes[shape], .pitch = width + width % 2};
    if (grid.pitch % 256 == 0)
        grid.pitch += 16; /* or a column's tiles would all compete for one set of the cache */

    for (int col = 2; col <= 3; col++) {
        struct tile tile = {col, 2};
        int slot = grid_slot(&grid, tile);
        for (int i = 0; i < grid.facts->neighbour_count; i++) {
            struct tile next = grid_step(&grid, tile, grid.facts->neighbours[i]);
            grid.offsets[slot & 1][i] = grid_slot(&grid, next) - slot;
        }
    }
    return grid;
}

int grid_moves(const struct grid *grid, struct tile a, struct tile b)
{
    struct point p = grid_point(grid, a), q = grid_point(grid, b), scale = grid->facts->scale;
    int across = abs(p.x - q.x), down = abs(p.y - q.y);
    int straight = MAX(across / scale.x, down / scale.y);
    return grid->shape == SHAPE_SQUARE ? straight : MAX(straight, (across + down) / 2);
}

struct point grid_spacing(const struct grid *grid)
{
    struct point weight = grid->facts->weight, scale = grid->facts->scale;
    return (struct point){integer_root((int64_t)weight.x * scale.x * scale.x << 30),
                          integer_root((int64_t)weight.y * scale.y * scale.y << 30)};
}

/* The half tile by which hexes are staggered is left out: it is too fine for noise to show. */
void grid_noise(const struct grid *grid, struct rng rng, int wavelength, int octaves, int levels,
                uint8_t *samples)
{
    struct point spacing = grid_spacing(grid);
    struct noise *noise = noise_make((struct noise_params){
        rng, grid->width, spacing.x / wavelength, spacing.y / wavelength, octaves, levels});
    for (int row = 0; row < grid->height; row++)
        noise_next_row(noise, samples + grid_slot(grid, (struct tile){0, row}));
    noise_free(noise);
}

static int count_moves(const struct grid *grid, struct tile a, struct tile b, bool walked)
{
    if (walked && grid->shape == SHAPE_SQUARE)
        return abs(a.col - b.col) + abs(a.row - b.row);
    return grid_moves(grid, a, b);
}

/* Of the neighbours that are a move nearer the end, this picks the one that is nearest the line. */
static struct tile next_tile(const struct grid *grid, struct tile from, struct tile to,
                             struct tile at, bool walked)
{
    struct point a = grid_point(grid, from), b = grid_point(grid, to);
    int left = count_moves(grid, at, to, walked), least = INT_MAX;
    struct tile best = to;
    for (int i = 0; i < (walked ? grid->facts->side_count : grid->facts->neighbour_count); i++) {
        struct tile next = grid_step(grid, at, grid->facts->neighbours[i]);
        bool allowed = walked ? grid_is_interior(grid, next) : grid_contains(grid, next);
        if (!allowed || count_moves(grid, next, to, walked) >= left)
            continue;
        struct point p = grid_point(grid, next);
        int stray = abs((p.x - a.x) * (b.y - a.y) - (p.y - a.y) * (b.x - a.x));
        if (stray < least || (stray == least && tile_before(next, best))) {
            least = stray;
            best = next;
        }
    }
    return best;
}

struct tile line_next(const struct grid *grid, struct tile from, struct tile to, struct tile at)
{
    return next_tile(grid, from, to, at, true);
}

struct tile line_next_move(const struct grid *grid, struct tile from, struct tile to,
                           struct tile at)
{
    return next_tile(grid, from, to, at, false);
}
