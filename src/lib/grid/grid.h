/*
 * The three shapes of grid, and the three ways to name a position on one:
 *
 *   tile   [col, row], as users see it;
 *   point  the tile's centre in whole numbers, in which every direction is a constant step;
 *   slot   an index into an array with an entry for each tile.
 *
 * The outermost ring is always wall, so a search that stays on floor needs no bounds checks.
 */
#pragma once

#include <stdbool.h>

#include "base/macros.h"
#include "base/rng.h"

enum { GRID_MIN_SIDE = 5, GRID_MAX_SIDE = 4096, GRID_MAX_TILES = GRID_MAX_SIDE * GRID_MAX_SIDE };

enum shape { SHAPE_POINTY, SHAPE_FLAT, SHAPE_SQUARE };

/* The directions run clockwise. Hexes have six of the eight. */
enum direction { NORTH, NORTH_EAST, EAST, SOUTH_EAST, SOUTH, SOUTH_WEST, WEST, NORTH_WEST };
enum { DIRECTIONS = 8, FEWEST_SIDES = 4, MOST_SIDES = 6 };

struct tile {
    int col, row;
};

#define NO_TILE ((struct tile){-1, -1})

struct point {
    int x, y;
};

struct shape_facts {
    int odd_row_shift;   /* half tiles to the right */
    int even_col_drop;   /* half tiles down */
    struct point scale;  /* points from one column, and one row, to the next */
    struct point weight; /* x*x and y*y weigh this much in a squared true distance */
    int side_count;      /* neighbours across an edge: islands and tunnels connect by these */
    int neighbour_count; /* and those across a corner, which moves and automata use too */
    enum direction neighbours[DIRECTIONS]; /* sides first, clockwise */
    struct point steps[DIRECTIONS];        /* by direction; 0, 0 where there is none */
};

extern const char *const shape_names[]; /* ends with NULL */

const struct shape_facts *shape_facts(enum shape shape);

struct grid {
    enum shape shape;
    int width, height;
    const struct shape_facts *facts;
    int pitch;                  /* slots from one row to the next, before grid_slot()'s shear */
    int offsets[2][DIRECTIONS]; /* [slot & 1][i] leads to the slot of facts->neighbours[i] */
};

struct grid grid_make(enum shape shape, int width, int height);

static inline bool tile_exists(struct tile tile)
{
    return tile.col >= 0;
}

static inline bool tile_same(struct tile a, struct tile b)
{
    return a.col == b.col && a.row == b.row;
}

/*
 * Compares tiles in reading order, by row and then by column, which is how every tie is broken.
 * Slots are in this order too.
 */
static inline bool tile_before(struct tile a, struct tile b)
{
    return a.row != b.row ? a.row < b.row : a.col < b.col;
}

static inline bool grid_same(const struct grid *a, const struct grid *b)
{
    return a->shape == b->shape && a->width == b->width && a->height == b->height;
}

static inline bool grid_contains(const struct grid *grid, struct tile tile)
{
    return tile.col >= 0 && tile.col < grid->width && tile.row >= 0 && tile.row < grid->height;
}

static inline bool grid_is_interior(const struct grid *grid, struct tile tile)
{
    return tile.col > 0 && tile.col < grid->width - 1 && tile.row > 0 &&
           tile.row < grid->height - 1;
}

/* Whether a tile has at least `margin` tiles between it and the ring. */
static inline bool grid_is_within_margin(const struct grid *grid, struct tile tile, int margin)
{
    return tile.col > margin && tile.col < grid->width - 1 - margin && tile.row > margin &&
           tile.row < grid->height - 1 - margin;
}

/* Runs a statement for each tile in reading order: with a `margin` of 1, only the interior. */
#define EACH_TILE(grid, margin, name)                                                 \
    for (struct tile name = {margin, margin}; (name).row < (grid)->height - (margin); \
         (name) = (name).col + 1 < (grid)->width - (margin)                           \
                      ? (struct tile){(name).col + 1, (name).row}                     \
                      : (struct tile){margin, (name).row + 1})

/* Returns how many tiles lie inside the ring. */
static inline int grid_interior(const struct grid *grid)
{
    return (grid->width - 2) * (grid->height - 2);
}

static inline struct tile grid_centre(const struct grid *grid)
{
    return (struct tile){grid->width / 2, grid->height / 2};
}

/* Picks an interior tile, each as likely as another. */
static inline struct tile grid_random_tile(const struct grid *grid, struct rng *rng)
{
    int col = 1 + rng_below(rng, grid->width - 2);
    int row = 1 + rng_below(rng, grid->height - 2);
    return (struct tile){col, row};
}

/* Returns the centre of a tile. This and the reverse conversion work outside the grid too. */
static inline struct point grid_point(const struct grid *grid, struct tile tile)
{
    const struct shape_facts *facts = grid->facts;
    return (struct point){tile.col * facts->scale.x + (tile.row & facts->odd_row_shift),
                          tile.row * facts->scale.y + (~tile.col & facts->even_col_drop)};
}

/* Returns the tile whose centre is `point`. */
static inline struct tile grid_point_tile(const struct grid *grid, struct point point)
{
    return (struct tile){point.x >> (grid->facts->scale.x - 1),
                         point.y >> (grid->facts->scale.y - 1)};
}

static inline bool grid_has_direction(const struct grid *grid, enum direction direction)
{
    return grid->facts->steps[direction].x || grid->facts->steps[direction].y;
}

/* Returns the neighbour, which may be off the grid, or `tile` if the shape lacks that direction. */
static inline struct tile grid_step(const struct grid *grid, struct tile tile,
                                    enum direction direction)
{
    struct point from = grid_point(grid, tile), step = grid->facts->steps[direction];
    return grid_point_tile(grid, (struct point){from.x + step.x, from.y + step.y});
}

/* Returns the neighbour across a side, which is from 0 to facts->side_count - 1. */
static inline struct tile grid_side(const struct grid *grid, struct tile tile, int side)
{
    return grid_step(grid, tile, grid->facts->neighbours[side]);
}

/* Returns the side that faces the other way. */
static inline int grid_opposite(const struct grid *grid, int side)
{
    return (side + grid->facts->side_count / 2) % grid->facts->side_count;
}

/* Returns the step in points across a side or, from facts->side_count on, across a corner. */
static inline struct point grid_side_step(const struct grid *grid, int side)
{
    return grid->facts->steps[grid->facts->neighbours[side]];
}

/* Returns `from` plus so many steps. */
static inline struct point point_sum(struct point from, int times, struct point step)
{
    return (struct point){from.x + times * step.x, from.y + times * step.y};
}

/* Turns a direction clockwise by so many eighths of a circle, or back if that is negative. */
static inline enum direction direction_turn(enum direction direction, int eighths)
{
    return (enum direction)(((int)direction + eighths) & (DIRECTIONS - 1));
}

/* Returns how a direction leads across and down a page: by -1, 0 or 1 each way. */
static inline struct point direction_offset(enum direction direction)
{
    const struct shape_facts *square = shape_facts(SHAPE_SQUARE);
    return (struct point){square->steps[direction].x / square->scale.x,
                          square->steps[direction].y / square->scale.y};
}

/* Returns four times the square of the straight distance, where a side's neighbour is 1 away. */
static inline int grid_separation(const struct grid *grid, struct tile a, struct tile b)
{
    struct point p = grid_point(grid, a), q = grid_point(grid, b), weight = grid->facts->weight;
    return weight.x * (p.x - q.x) * (p.x - q.x) + weight.y * (p.y - q.y) * (p.y - q.y);
}

/* Returns the true distance between columns and between rows, in FIXED_ONEs. */
struct point grid_spacing(const struct grid *grid);

/* Fills an array by slot with smooth noise up to `levels`, in waves of so many tiles. */
void grid_noise(const struct grid *grid, struct rng rng, int wavelength, int octaves, int levels,
                uint8_t *samples);

/* Returns the fewest moves from `a` to `b` if there were no walls. */
int grid_moves(const struct grid *grid, struct tile a, struct tile b);

/* Returns the length of an array by slot. A few of its entries belong to no tile. */
static inline size_t grid_slots(const struct grid *grid)
{
    return (size_t)(grid->pitch + 1) * (size_t)grid->height;
}

/*
 * Returns a tile's slot. A row's slots are consecutive. Staggered rows are sheared, so that a
 * neighbour's slot is at the same offset in every row.
 */
static inline int grid_slot(const struct grid *grid, struct tile tile)
{
    return tile.row * grid->pitch + (tile.row + 1) / 2 * grid->facts->odd_row_shift + tile.col;
}

static inline struct tile grid_slot_tile(const struct grid *grid, int slot)
{
    int row = 2 * slot / (2 * grid->pitch + grid->facts->odd_row_shift);
    return (struct tile){slot - grid_slot(grid, (struct tile){0, row}), row};
}

/*
 * Starts to load the items of a slot's neighbours, in an array by slot whose items have `size`
 * bytes. A search of a large map mostly waits for memory, unless it does this well in advance.
 */
PREFETCHES static inline void grid_prefetch_around(int pitch, int slot, const void *array,
                                                   size_t size)
{
    __builtin_prefetch((const char *)array + (size_t)(slot - pitch) * size);
    __builtin_prefetch((const char *)array + (size_t)slot * size);
    __builtin_prefetch((const char *)array + (size_t)(slot + pitch) * size);
}

/*
 * The lattice has tiles as square cells, which is how Golly runs hexagonal rules: the grid is
 * sheared until each hex's neighbours are those of a square, less (+1, -1) and (-1, +1).
 */

/*
 * These convert between tiles and cells, outside the grid too. A grid's cells run from 0, 0 to that
 * of its last tile.
 */
static inline struct point lattice_cell(const struct grid *grid, struct tile tile)
{
    return (struct point){tile.col + ((tile.row + 1) >> 1) * grid->facts->odd_row_shift,
                          tile.row + (tile.col >> 1) * grid->facts->even_col_drop};
}

static inline struct tile lattice_tile(const struct grid *grid, struct point cell)
{
    return (struct tile){cell.x - ((cell.y + 1) >> 1) * grid->facts->odd_row_shift,
                         cell.y - (cell.x >> 1) * grid->facts->even_col_drop};
}

/* Returns the offset from any cell to that of its neighbour, in a direction that the grid has. */
static inline struct point lattice_step(const struct grid *grid, enum direction direction)
{
    return lattice_cell(grid, grid_step(grid, (struct tile){0, 0}, direction));
}

/* Turns a cell about the origin by one side: a sixth of a turn on hexes, a quarter on squares. */
static inline struct point lattice_turn(const struct grid *grid, struct point cell)
{
    return (struct point){(grid->shape == SHAPE_SQUARE ? 0 : cell.x) - cell.y, cell.x};
}

/* Returns the offset from one tile's cell to another's. */
static inline struct point lattice_between(const struct grid *grid, struct tile from,
                                           struct tile to)
{
    return point_sum(lattice_cell(grid, to), -1, lattice_cell(grid, from));
}

/* Returns the tile whose cell lies at `offset` from that of `tile`. It may be off the grid. */
static inline struct tile lattice_offset(const struct grid *grid, struct tile tile,
                                         struct point offset)
{
    struct point cell = lattice_cell(grid, tile);
    return lattice_tile(grid, (struct point){cell.x + offset.x, cell.y + offset.y});
}

/* Straight lines of tiles. Each function returns the tile after `at`, which must not be `to`. */

/* This line can be walked: each tile shares a side with the one before, and none is in the ring. */
struct tile line_next(const struct grid *grid, struct tile from, struct tile to, struct tile at);

/* This one has the fewest moves, across corners too, and is the same from either end. */
struct tile line_next_move(const struct grid *grid, struct tile from, struct tile to,
                           struct tile at);
