#include <stdlib.h>

#include "base/alloc.h"
#include "base/rng.h"
#include "grid/geometry.h"
#include "grid/sight.h"
#include "support/shell.h"

enum { WIDTH = 19, HEIGHT = 16 };

struct view {
    bool seen[HEIGHT][WIDTH];
};

static struct view look_past_doors(const struct grid *grid, const struct plane *clear,
                                   const struct plane *walkable, struct tile from, int radius)
{
    struct view view = {0};
    struct sight sight = {0};
    sight_look(&sight, grid, clear, walkable, from, radius);
    for (size_t i = 0; i < sight.tiles.count; i++) {
        struct tile tile = sight.tiles.items[i];
        assert_true(grid_contains(grid, tile));
        assert_true(i == 0 || tile_before(sight.tiles.items[i - 1], tile));
        view.seen[tile.row][tile.col] = true;
    }
    sight_free(&sight);
    return view;
}

static struct view look(const struct grid *grid, const struct plane *floor, struct tile from,
                        int radius)
{
    return look_past_doors(grid, floor, floor, from, radius);
}

static struct plane scatter(const struct grid *grid, struct rng *rng, int percent_wall)
{
    struct plane floor = plane_make(grid);
    for (int row = 1; row < HEIGHT - 1; row++)
        for (int col = 1; col < WIDTH - 1; col++)
            plane_put(&floor, (struct tile){col, row}, rng_below(rng, 100) >= percent_wall);
    return floor;
}

/* How much of the line between two centres is inside walls, by sampling the true shapes. */
static double share_in_walls(const struct grid *grid, const struct plane *floor, struct tile a,
                             struct tile b)
{
    enum { SAMPLES = 400 };
    struct vector p = geometry_centre(grid, a), q = geometry_centre(grid, b);
    int inside = 0;
    for (int i = 0; i < SAMPLES; i++) {
        double t = (i + 0.5) / SAMPLES;
        for (int nudge = -1; nudge <= 1; nudge += 2) {
            struct vector at = {p.x + (q.x - p.x) * t + nudge * 0.02 * (q.y - p.y) / WIDTH,
                                p.y + (q.y - p.y) * t - nudge * 0.02 * (q.x - p.x) / WIDTH};
            inside += !plane_get(floor, geometry_locate(grid, at));
        }
    }
    return inside / (2.0 * SAMPLES);
}

static void sight_is_symmetric_at_doors_too(void **state)
{
    (void)state;
    struct rng rng = {1};
    struct view *views = alloc_array((size_t)WIDTH * HEIGHT, sizeof *views);
    for (int round = 0; round < 60; round++) {
        struct grid grid = grid_make((enum shape)(round % 3), WIDTH, HEIGHT);
        struct plane floor = scatter(&grid, &rng, 5 + round * 2 / 3);
        struct plane clear = scatter(&grid, &rng, round % 2 * 15); /* the rest are doors */
        plane_keep(&clear, &floor);
        int radius = 1 + rng_below(&rng, 25), pairs = 0;
        PLANE_EACH(&floor, a)
            views[a.row * WIDTH + a.col] = look_past_doors(&grid, &clear, &floor, a, radius);
        PLANE_EACH(&floor, a) {
            PLANE_EACH(&floor, b) {
                bool sees = views[a.row * WIDTH + a.col].seen[b.row][b.col];
                assert_int_equal(sees, views[b.row * WIDTH + b.col].seen[a.row][a.col]);
                pairs += sees;
            }
        }
        assert_true(pairs > 2 * plane_count(&floor));
        plane_free(&clear);
        plane_free(&floor);
    }
    free(views);
}

static void a_clear_line_is_seen(void **state)
{
    (void)state;
    struct rng rng = {2};
    for (int round = 0; round < 12; round++) {
        struct grid grid = grid_make((enum shape)(round % 3), WIDTH, HEIGHT);
        struct plane floor = scatter(&grid, &rng, 15);
        struct tile from = grid_centre(&grid);
        plane_put(&floor, from, true);
        struct view view = look(&grid, &floor, from, 99);
        PLANE_EACH(&floor, to) {
            if (share_in_walls(&grid, &floor, from, to) == 0)
                assert_true(view.seen[to.row][to.col]);
        }
        plane_free(&floor);
    }
}

static void an_empty_room_is_lit_to_the_radius(void **state)
{
    (void)state;
    struct rng rng = {3};
    for (int round = 0; round < 36; round++) {
        struct grid grid = grid_make((enum shape)(round % 3), WIDTH, HEIGHT);
        struct plane floor = scatter(&grid, &rng, 0);
        struct tile from = grid_centre(&grid);
        int radius = 1 + round / 3;
        struct view view = look(&grid, &floor, from, radius);
        PLANE_EACH(&floor, to) {
            struct vector p = geometry_centre(&grid, from), q = geometry_centre(&grid, to);
            double square = (p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y);
            assert_int_equal(view.seen[to.row][to.col], square < (radius + 0.5) * (radius + 0.5));
        }
        if (radius >= from.col)
            assert_true(view.seen[from.row][0]);
        plane_free(&floor);
    }
}

static void every_wall_of_a_room_is_seen_from_anywhere_in_it(void **state)
{
    (void)state;
    struct grid grid = grid_make(SHAPE_SQUARE, WIDTH, HEIGHT);
    struct plane floor = scatter(&grid, &(struct rng){5}, 0);
    PLANE_EACH(&floor, from) {
        struct view view = look(&grid, &floor, from, 99);
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            assert_true(view.seen[i / WIDTH][i % WIDTH]);
    }
    plane_free(&floor);
}

/* A beam that is wider than a word is split, which must leave no seam. */
static void a_wide_hall_is_seen_whole(void **state)
{
    (void)state;
    for (enum shape shape = SHAPE_POINTY; shape <= SHAPE_SQUARE; shape++) {
        struct grid grid = grid_make(shape, 256, 201);
        struct plane floor = plane_make(&grid), unseen = plane_make(&grid);
        plane_invert(&floor);
        plane_invert(&unseen);
        struct sight sight = {0};
        sight_look(&sight, &grid, &floor, &floor, (struct tile){70, 190}, INT32_MAX);
        for (size_t i = 0; i < sight.tiles.count; i++)
            if (grid_is_interior(&grid, sight.tiles.items[i]))
                plane_put(&unseen, sight.tiles.items[i], false);
        assert_int_equal(plane_count(&unseen), 0);
        sight_free(&sight);
        plane_free(&floor);
        plane_free(&unseen);
    }
}

/* Islands meet only at squares' corners, if at all, and that must not let light through. */
static void light_stays_on_its_island(void **state)
{
    (void)state;
    struct rng rng = {4};
    for (int round = 0; round < 300; round++) {
        struct grid grid = grid_make((enum shape)(round % 3), WIDTH, HEIGHT);
        struct plane floor = scatter(&grid, &rng, 40), island = plane_make(&grid);
        struct tile from = grid_centre(&grid);
        plane_put(&floor, from, true);
        plane_put(&island, from, true);
        for (int before = 0; before != plane_count(&island);) {
            before = plane_count(&island);
            PLANE_EACH(&island, tile) {
                for (int side = 0; side < grid.facts->side_count; side++)
                    if (plane_get(&floor, grid_side(&grid, tile, side)))
                        plane_put(&island, grid_side(&grid, tile, side), true);
            }
        }
        struct view view = look(&grid, &floor, from, 99);
        plane_remove(&floor, &island);
        PLANE_EACH(&floor, tile)
            assert_false(view.seen[tile.row][tile.col]);
        plane_free(&floor);
        plane_free(&island);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sight_is_symmetric_at_doors_too),
        cmocka_unit_test(a_clear_line_is_seen),
        cmocka_unit_test(an_empty_room_is_lit_to_the_radius),
        cmocka_unit_test(every_wall_of_a_room_is_seen_from_anywhere_in_it),
        cmocka_unit_test(a_wide_hall_is_seen_whole),
        cmocka_unit_test(light_stays_on_its_island),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
