/* Tiles, their neighbours and geometry, planes and lines. */
#include <math.h>
#include <stdlib.h>

#include "algorithms/algorithm.h"
#include "grid/clearance.h"
#include "grid/geometry.h"
#include "grid/grid.h"
#include "support/oracle.h"

static void assert_near(double a, double b)
{
    assert_true(fabs(a - b) < 1e-9);
}

static void odd_rows_lie_right_and_even_columns_low(void **state)
{
    (void)state;
    struct grid pointy = grid_make(SHAPE_POINTY, 9, 9), flat = grid_make(SHAPE_FLAT, 9, 9);
    assert_tile_equal(grid_step(&pointy, (struct tile){3, 3}, SOUTH_EAST), ((struct tile){4, 4}));
    assert_tile_equal(grid_step(&pointy, (struct tile){3, 4}, SOUTH_EAST), ((struct tile){3, 5}));
    assert_tile_equal(grid_step(&flat, (struct tile){4, 3}, SOUTH_EAST), ((struct tile){5, 4}));
    assert_tile_equal(grid_step(&flat, (struct tile){3, 3}, SOUTH_EAST), ((struct tile){4, 3}));
}

static void conversions_hold_on_both_sides_of_zero(void **state)
{
    (void)state;
    EACH_SHAPE(shape) {
        struct grid grid = grid_make(shape, 13, 13);
        EACH_TILE(&grid, 0, shifted) {
            struct tile tile = {shifted.col - 6, shifted.row - 6}, other = {3, -2};
            assert_tile_equal(grid_point_tile(&grid, grid_point(&grid, tile)), tile);
            for (enum direction way = NORTH; way <= NORTH_WEST; way++)
                assert_tile_equal(grid_step(&grid, tile, way), oracle_step(&grid, tile, way));

            double distance = oracle_distance(&grid, tile, other);
            struct vector a = geometry_centre(&grid, tile), b = geometry_centre(&grid, other);
            assert_near(grid_separation(&grid, tile, other), 4 * distance * distance);
            assert_near(hypot(a.x - b.x, a.y - b.y), distance);
        }
    }
}

static void slots_are_in_reading_order_and_offsets_lead_to_neighbours(void **state)
{
    (void)state;
    static const int sides[][2] = {{5, 5},   {6, 40},   {39, 21}, {255, 6},
                                   {256, 7}, {5, 4096}, {4096, 5}};
    EACH_SHAPE(shape) {
        for (int i = 0; i < COUNT_OF(sides); i++) {
            struct grid grid = grid_make(shape, sides[i][0], sides[i][1]);
            int last = -1;
            EACH_TILE(&grid, 0, tile) {
                int slot = grid_slot(&grid, tile);
                assert_in_range(slot, last + 1, grid_slots(&grid) - 1);
                assert_tile_equal(grid_slot_tile(&grid, slot), tile);
                last = slot;
                for (int n = 0; grid_is_interior(&grid, tile) && n < grid.facts->neighbour_count;
                     n++)
                    assert_tile_equal(grid_slot_tile(&grid, slot + grid.offsets[slot & 1][n]),
                                      oracle_step(&grid, tile, grid.facts->neighbours[n]));
            }
        }
    }
}

static void a_position_lies_in_the_tile_with_the_nearest_centre(void **state)
{
    (void)state;
    struct rng rng = {1};
    EACH_SHAPE(shape) {
        struct grid grid = grid_make(shape, 9, 9);
        for (int trial = 0; trial < 5000; trial++) {
            struct vector position = {rng_below(&rng, 20000) / 1000.0 - 10, 0};
            position.y = rng_below(&rng, 20000) / 1000.0 - 10;
            struct tile tile = geometry_locate(&grid, position);
            struct vector own = geometry_centre(&grid, tile);
            for (enum direction way = NORTH; way <= NORTH_WEST; way++) {
                struct vector other = geometry_centre(&grid, oracle_step(&grid, tile, way));
                assert_true(hypot(position.x - own.x, position.y - own.y) <=
                            hypot(position.x - other.x, position.y - other.y) + 1e-9);
            }
        }
    }
}

static void the_extent_is_the_box_around_all_corners(void **state)
{
    (void)state;
    EACH_SHAPE(shape) {
        struct grid grid = grid_make(shape, 7, 6);
        struct vector least = {INFINITY, INFINITY}, most = {0, 0};
        EACH_TILE(&grid, 0, tile) {
            struct vector centre = geometry_centre(&grid, tile);
            for (int side = 0; side < grid.facts->side_count; side++) {
                struct vector corner = geometry_corner(&grid, side);
                struct vector normal = geometry_normal(&grid, side);
                assert_near(corner.x * normal.x + corner.y * normal.y, 0.5);
                corner = (struct vector){centre.x + corner.x, centre.y + corner.y};
                least = (struct vector){fmin(least.x, corner.x), fmin(least.y, corner.y)};
                most = (struct vector){fmax(most.x, corner.x), fmax(most.y, corner.y)};
            }
        }
        assert_near(hypot(least.x, least.y), 0);
        assert_near(most.x, geometry_extent(&grid).x);
        assert_near(most.y, geometry_extent(&grid).y);
    }
}

static void planes_keep_to_the_interior_at_widths_around_a_word(void **state)
{
    (void)state;
    static const int widths[] = {5, 63, 64, 65, 66, 128, 129, 255, 256, 257, 258, 513};
    struct rng rng = {2};
    for (int i = 0; i < COUNT_OF(widths); i++) {
        struct grid grid = grid_make(SHAPE_POINTY, widths[i], 6);
        struct plane plane = oracle_random_plane(&grid, 40, &rng), inverse = plane_clone(&plane);
        plane_invert(&inverse);
        assert_int_equal(plane_count(&plane) + plane_count(&inverse), grid_interior(&grid));

        uint8_t *bytes = plane_unpack(&plane, &grid);
        struct tile last = {0, 0};
        EACH_TILE(&grid, 0, tile) {
            assert_int_equal(bytes[grid_slot(&grid, tile)], plane_get(&plane, tile));
            assert_int_equal(plane_get(&plane, tile) + plane_get(&inverse, tile),
                             grid_is_interior(&grid, tile));
            if (plane_get(&plane, tile)) {
                last = plane_next(&plane, last);
                assert_tile_equal(last, tile);
            }
        }
        assert_false(tile_exists(plane_next(&plane, last)));

        plane_add(&plane, &inverse);
        plane_put_span(&plane, 2, 2, grid.width - 2, false);
        assert_int_equal(plane_count(&plane), grid_interior(&grid) - (grid.width - 3));
        free(bytes);
        plane_free(&plane);
        plane_free(&inverse);
    }
}

static void lines_are_straight_and_shortest_and_skip_no_tile(void **state)
{
    (void)state;
    struct rng rng = {3};
    EACH_SHAPE(shape) {
        for (int trial = 0; trial < 3000; trial++) {
            struct grid grid = oracle_random_grid(shape, 40, &rng);
            struct tile from = grid_random_tile(&grid, &rng), to = grid_random_tile(&grid, &rng);
            struct vector a = geometry_centre(&grid, from), b = geometry_centre(&grid, to);
            int left = shape == SHAPE_SQUARE ? abs(from.col - to.col) + abs(from.row - to.row)
                                             : grid_moves(&grid, from, to);
            struct tile at = from;
            for (; left > 0; left--) {
                struct tile next = line_next(&grid, from, to, at);
                assert_true(oracle_touch(&grid, at, next) && grid_is_interior(&grid, next));
                struct vector p = geometry_centre(&grid, next);
                double area = (p.x - a.x) * (b.y - a.y) - (p.y - a.y) * (b.x - a.x);
                assert_true(fabs(area) / oracle_distance(&grid, from, to) < 0.71);
                at = next;
            }
            assert_tile_equal(at, to);
        }
    }
}

static void clearance_is_never_too_large_and_seldom_much_too_small(void **state)
{
    (void)state;
    struct rng rng = {4};
    struct grid grid = grid_make(SHAPE_SQUARE, 700, 500);
    struct plane set = plane_make(&grid);
    struct clearance *grown = clearance_make(&set);
    for (int added = 0; added < 40; added++) {
        struct tile tile = grid_random_tile(&grid, &rng);
        plane_put(&set, tile, true);
        clearance_add(grown, tile);

        struct clearance *fresh = clearance_make(&set);
        for (int trial = 0; trial < 100; trial++, tile = grid_random_tile(&grid, &rng)) {
            double nearest = INFINITY;
            PLANE_EACH(&set, other)
                nearest = fmin(nearest, oracle_distance(&grid, tile, other));
            int clear = clearance_at(grown, tile);
            assert_true(clear <= nearest && clear >= nearest / 3);
            assert_int_equal(clearance_at(fresh, tile), clear);
        }
        clearance_free(fresh);
    }
    clearance_free(grown);
    plane_free(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(odd_rows_lie_right_and_even_columns_low),
        cmocka_unit_test(conversions_hold_on_both_sides_of_zero),
        cmocka_unit_test(slots_are_in_reading_order_and_offsets_lead_to_neighbours),
        cmocka_unit_test(a_position_lies_in_the_tile_with_the_nearest_centre),
        cmocka_unit_test(the_extent_is_the_box_around_all_corners),
        cmocka_unit_test(planes_keep_to_the_interior_at_widths_around_a_word),
        cmocka_unit_test(lines_are_straight_and_shortest_and_skip_no_tile),
        cmocka_unit_test(clearance_is_never_too_large_and_seldom_much_too_small),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
