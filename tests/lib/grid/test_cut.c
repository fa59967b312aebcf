/* The minimum cut agrees with trying every small set of tiles. */
#include "grid/cut.h"
#include "support/oracle.h"

/* Two places of two tiles each, among some open tiles. */
struct puzzle {
    struct grid grid;
    struct plane open, cuttable;
    struct tile sources[2], sinks[2];
};

static bool is_parted(const struct puzzle *puzzle)
{
    for (int i = 0; i < 4; i++)
        if (oracle_connected(&puzzle->grid, &puzzle->open, puzzle->sources[i / 2],
                             puzzle->sinks[i % 2]))
            return false;
    return true;
}

/* Whether closing `count` more tiles, after one in reading order, parts the two places. */
static bool some_cut_parts(struct puzzle *puzzle, int count, struct tile tile)
{
    if (count == 0)
        return is_parted(puzzle);
    bool parts = false;
    while (!parts && tile_exists(tile = plane_next(&puzzle->cuttable, tile))) {
        plane_put(&puzzle->open, tile, false);
        parts = some_cut_parts(puzzle, count - 1, tile);
        plane_put(&puzzle->open, tile, true);
    }
    return parts;
}

static void the_cut_parts_and_no_smaller_one_does(void **state)
{
    (void)state;
    enum { MOST = 3 };
    struct rng rng = {5};
    int sizes[MOST + 1] = {0};
    for (int trial = 0; trial < 600; trial++) {
        struct puzzle puzzle = {grid_make((enum shape)(trial % 3), 9, 7),
                                .sources = {{1, 2}, {2, 4}}, .sinks = {{7, 3}, {7, 1 + trial % 5}}};
        puzzle.open = oracle_random_plane(&puzzle.grid, 55 + trial % 35, &rng);
        puzzle.cuttable = oracle_random_plane(&puzzle.grid, trial % 2 ? 100 : 60, &rng);
        plane_keep(&puzzle.cuttable, &puzzle.open);
        for (int i = 0; i < 4; i++) {
            struct tile end = i < 2 ? puzzle.sources[i] : puzzle.sinks[i - 2];
            plane_put(&puzzle.open, end, true);
            plane_put(&puzzle.cuttable, end, false);
        }
        struct tile cut[CUT_MOST_TILES];
        int count = cut_find(&(struct cut_params){&puzzle.grid,
                                                  &puzzle.open,
                                                  &puzzle.cuttable,
                                                  {puzzle.sources, 2, 2},
                                                  {puzzle.sinks, 2, 2},
                                                  MOST},
                             cut);
        int least = 0;
        while (least <= MOST && !some_cut_parts(&puzzle, least, (struct tile){0, 0}))
            least++;
        assert_int_equal(count, least <= MOST ? least : 0);
        for (int i = 0; i < count; i++) {
            assert_true(plane_get(&puzzle.cuttable, cut[i]));
            plane_put(&puzzle.open, cut[i], false);
        }
        assert_true(count == 0 || is_parted(&puzzle));
        sizes[count]++;
        plane_free(&puzzle.open);
        plane_free(&puzzle.cuttable);
    }
    assert_true(sizes[0] && sizes[1] && sizes[2] && sizes[3]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_cut_parts_and_no_smaller_one_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
