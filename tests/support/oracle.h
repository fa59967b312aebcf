/*
 * Slow and obvious versions of src/lib/grid, which share no logic with it. This header includes
 * cmocka.
 */
#pragma once

#include "base/rng.h"
#include "grid/plane.h"
#include "support/shell.h"

#define EACH_SHAPE(name) for (enum shape name = SHAPE_POINTY; (name) <= SHAPE_SQUARE; (name)++)

#define assert_tile_equal(a, b)                \
    do {                                       \
        struct tile got = (a), wanted = (b);   \
        assert_int_equal(got.col, wanted.col); \
        assert_int_equal(got.row, wanted.row); \
    } while (0)

/* Has the kernels run on the baseline (0), AVX2 (1) or the widest set that the processor has. */
enum { ORACLE_SIMD_LEVELS = 3 };
void oracle_use_simd(int level);

/* Returns the neighbour, or `tile` itself if the shape lacks that direction. */
struct tile oracle_step(const struct grid *grid, struct tile tile, enum direction direction);

/* Whether two tiles share a side. */
bool oracle_touch(const struct grid *grid, struct tile a, struct tile b);

/* Returns the distance between two centres, where a side's neighbour is 1 away. */
double oracle_distance(const struct grid *grid, struct tile a, struct tile b);

/* Returns the cost of one move, or 0 if it is not allowed. */
int oracle_move_cost(const struct grid *grid, const struct plane *floor, struct tile tile,
                     enum direction direction);

/* Returns the cost of walking from `from` to each slot, or -1. The caller frees the array. */
int *oracle_costs(const struct grid *grid, const struct plane *floor, struct tile from);

/* Returns each slot's island, numbered in reading order, or -1. The caller frees the array. */
int *oracle_islands(const struct grid *grid, const struct plane *floor, int *count);

int oracle_count_islands(const struct grid *grid, const struct plane *floor);
bool oracle_connected(const struct grid *grid, const struct plane *floor, struct tile a,
                      struct tile b);

struct grid oracle_random_grid(enum shape shape, int longest_side, struct rng *rng);
struct plane oracle_random_plane(const struct grid *grid, int percent, struct rng *rng);
