/* Outlines and masks agree with looking at each tile and its neighbours. */
#include <math.h>
#include <stdlib.h>

#include "grid/outline.h"
#include "grid/plane.h"
#include "support/oracle.h"

static bool is_set(const struct grid *grid, const struct plane *set, struct tile tile)
{
    return grid_contains(grid, tile) && plane_get(set, tile);
}

static void assert_each_side_is_traced_once(const struct grid *grid, const struct plane *set,
                                            const struct outlines *outlines)
{
    uint8_t(*times)[MOST_SIDES] = calloc(grid_slots(grid), sizeof *times);
    for (size_t i = 0; i < outlines->edges.count; i++) {
        struct outline_edge edge = outlines->edges.items[i];
        for (int j = 0; j < edge.length; j++)
            times[grid_slot(grid, outline_tile(edge, j))][edge.side]++;
    }
    EACH_TILE(grid, 0, tile)
        for (int side = 0; side < grid->facts->side_count; side++) {
            struct tile beyond = oracle_step(grid, tile, grid->facts->neighbours[side]);
            assert_int_equal(times[grid_slot(grid, tile)][side],
                             is_set(grid, set, tile) && !is_set(grid, set, beyond));
        }
    free(times);
}

/* Adds 1 to each tile that a polygon goes round clockwise, or -1. Returns its signed area. */
static double wind(const struct grid *grid, const struct vector *corners, int count, int *windings)
{
    double area = 0;
    for (int i = 0; i < count; i++) {
        struct vector a = corners[i], b = corners[(i + 1) % count], c = corners[(i + 2) % count];
        assert_true(fabs((b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x)) > 0.1);
        area += (a.x * b.y - b.x * a.y) / 2;
        EACH_TILE(grid, 0, tile) {
            struct vector centre = geometry_centre(grid, tile);
            double y = centre.y + 0.01;
            if ((a.y < y) != (b.y < y) && a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x) > centre.x)
                windings[grid_slot(grid, tile)] += b.y > a.y ? 1 : -1;
        }
    }
    return area;
}

static void assert_rings_enclose_the_set(const struct grid *grid, const struct plane *set,
                                         const struct outlines *outlines)
{
    int *windings = calloc(grid_slots(grid), sizeof *windings), outer_rings = 0;
    struct vector *corners = calloc(outlines->edges.count + 1, sizeof *corners);
    double total = 0;
    for (size_t i = 0; i < outlines->ends.count; i++) {
        int count = outlines_corners(outlines, outlines_ring(outlines, i), corners);
        double area = wind(grid, corners, count, windings);
        outer_rings += area > 0;
        total += area;
    }
    EACH_TILE(grid, 0, tile)
        assert_int_equal(windings[grid_slot(grid, tile)], plane_get(set, tile));
    double tile_area = grid->shape == SHAPE_SQUARE ? 1 : sqrt(3) / 2;
    assert_true(fabs(total - tile_area * plane_count(set)) < 1e-6);
    assert_int_equal(outer_rings, oracle_count_islands(grid, set));
    free(corners);
    free(windings);
}

/* Most grids are small, and every fourth is a strip that is wider than a word. */
static struct grid some_grid(enum shape shape, int trial, struct rng *rng)
{
    return trial % 4 ? oracle_random_grid(shape, 16, rng) : grid_make(shape, 60 + trial * 2, 5);
}

static void rings_enclose_exactly_the_set(void **state)
{
    (void)state;
    struct rng rng = {30};
    EACH_SHAPE(shape)
        for (int trial = 0; trial <= 40; trial++) {
            struct grid grid = some_grid(shape, trial, &rng);
            struct plane set = oracle_random_plane(&grid, trial * 100 / 40, &rng);
            struct outlines outlines = outlines_find(&grid, &set);
            assert_each_side_is_traced_once(&grid, &set, &outlines);
            assert_rings_enclose_the_set(&grid, &set, &outlines);
            outlines_free(&outlines);
            plane_free(&set);
        }
}

static void a_mask_has_a_bit_for_each_wall_clockwise(void **state)
{
    (void)state;
    struct rng rng = {31};
    EACH_SHAPE(shape)
        for (int trial = 0; trial < 20; trial++) {
            struct grid grid = some_grid(shape, trial, &rng);
            struct plane open = oracle_random_plane(&grid, 50, &rng);
            uint8_t masks[GRID_MAX_SIDE];
            EACH_TILE(&grid, 0, tile) {
                int wanted = 0, bit = 0;
                for (enum direction direction = NORTH; direction <= NORTH_WEST; direction++) {
                    struct tile next = oracle_step(&grid, tile, direction);
                    if (!tile_same(next, tile))
                        wanted |= !is_set(&grid, &open, next) << bit++;
                }
                if (tile.col == 0)
                    mask_row(&grid, &open, tile.row, masks);
                assert_int_equal(masks[tile.col], wanted);
            }
            plane_free(&open);
        }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rings_enclose_exactly_the_set),
        cmocka_unit_test(a_mask_has_a_bit_for_each_wall_clockwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
