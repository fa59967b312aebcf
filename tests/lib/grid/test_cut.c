/* The minimum cut agrees with trying every small set of tiles. */
#include "grid/cut.h"
#include "support/oracle.h"

/* Whether closing `count` more tiles, from `first` on in reading order, parts `a` from `b`. */
static bool some_cut_parts(const struct grid *grid, struct plane *open, struct tile a,
                           struct tile b, int count, int first)
{
    if (count == 0)
        return !oracle_connected(grid, open, a, b);
    for (int i = first; i < grid->width * grid->height; i++) {
        struct tile tile = {i % grid->width, i / grid->width};
        if (!plane_get(open, tile) || tile_same(tile, a) || tile_same(tile, b))
            continue;
        plane_put(open, tile, false);
        bool parts = some_cut_parts(grid, open, a, b, count - 1, i + 1);
        plane_put(open, tile, true);
        if (parts)
            return true;
    }
    return false;
}

static void the_cut_parts_and_no_smaller_one_does(void **state)
{
    (void)state;
    enum { MOST = 3 };
    struct rng rng = {5};
    int sizes[MOST + 1] = {0};
    for (int trial = 0; trial < 240; trial++) {
        struct grid grid = grid_make((enum shape)(trial % 3), 9, 6);
        struct plane open = oracle_random_plane(&grid, 60 + trial % 35, &rng);
        struct tile a = {1, 2}, b = {7, 3}, cut[CUT_MOST_TILES];
        plane_put(&open, a, true);
        plane_put(&open, b, true);
        int count = cut_find(&(struct cut_params){&grid, &open, &open, &a, &b, 1, 1, MOST}, cut);

        int least = 0;
        while (least <= MOST && !some_cut_parts(&grid, &open, a, b, least, 0))
            least++;
        assert_int_equal(count, least <= MOST ? least : 0);
        for (int i = 0; i < count; i++)
            plane_put(&open, cut[i], false);
        assert_true(count == 0 || !oracle_connected(&grid, &open, a, b));
        sizes[count]++;
        plane_free(&open);
    }
    assert_true(sizes[0] && sizes[1] && sizes[2] && sizes[3]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_cut_parts_and_no_smaller_one_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
