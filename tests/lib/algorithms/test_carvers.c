/* The algorithms that carve: the drunkard's walk, worms and aggregation. */
#include <math.h>
#include <stdlib.h>

#include "grid/grid.h"
#include "support/worlds.h"

static void step_to(struct world *world, struct timeline *timeline, int step)
{
    struct build_context build = {.timeline = timeline};
    assert_true(world_seek(world, 0, (struct moment){0, step}, &build, &(struct error){0}));
}

static void a_walk_goes_from_the_start_by_sides_and_never_crosses_itself(void **state)
{
    (void)state;
    struct timeline *timeline = timeline_make(TIMELINE_BUDGET);
    for (int seed = 0; seed < 12; seed++) {
        struct world world = worlds_make(
            "seed=%d grid.shape=%s algorithm=walk walk.revisit=false walk.size=150 start=random",
            seed, shape_names[seed % 3]);
        const struct state *walk = &world.layers[0].state;
        assert_int_equal(plane_count(&walk->floor), 150);
        struct tile last = world.layers[0].map.start;
        for (int step = 0; step < 150; step++, last = walk->head) {
            step_to(&world, timeline, step);
            assert_int_equal(plane_count(&walk->floor), step + 1);
            assert_true(step ? oracle_touch(&world.grid, last, walk->head)
                             : tile_same(last, walk->head));
        }
        world_free(&world);
    }
    timeline_free(timeline);
}

static void more_attempts_never_give_a_shorter_walk(void **state)
{
    (void)state;
    for (int seed = 0; seed < 10; seed++) {
        for (int attempts = 1, longest = 0; attempts < 2000; attempts *= 3) {
            struct world world = worlds_make(
                "seed=%d algorithm=walk walk.revisit=false walk.size=703 walk.attempts=%d", seed,
                attempts);
            int length = plane_count(&world.layers[0].state.floor);
            assert_in_range(length, longest, 702);
            longest = length;
            world_free(&world);
        }
    }
}

static void chained_worms_are_one_cave(void **state)
{
    (void)state;
    for (int seed = 0; seed < 150; seed++) {
        struct world world = worlds_make(
            "seed=%d grid.shape=%s algorithm=worms worms.origin=chained worms.radius=%d", seed,
            shape_names[seed % 3], seed % 2);
        assert_int_equal(oracle_count_islands(&world.grid, &world.layers[0].state.floor), 1);
        world_free(&world);
    }
}

static void worms_go_every_way_and_bend_even_at_a_frequency_of_one(void **state)
{
    (void)state;
    int quarters[4] = {0}, bent = 0;
    for (int seed = 0; seed < 200; seed++) {
        struct world world = worlds_make(
            "seed=%d grid.shape=square grid.width=99 grid.height=99 algorithm=worms worms.count=1 "
            "worms.origin=chained worms.length=40 worms.radius=0 worms.frequency=1",
            seed);
        struct tile from = grid_centre(&world.grid), to = world.layers[0].state.head;
        quarters[2 * (to.row > from.row) + (to.col > from.col)]++;
        bent += abs(to.col - from.col) + abs(to.row - from.row) < 39;
        world_free(&world);
    }
    for (int i = 0; i < COUNT_OF(quarters); i++)
        assert_in_range(quarters[i], 30, 70);
    assert_true(bent > 50);
}

enum dla_mode { DLA_INWARD, DLA_OUTWARD, DLA_CENTRAL };

enum { RING, WALL, FLOOR };

/* One walker as the manual has it, a step at a time. Returns the slot that it opens. */
static int plain_walker(const struct grid *grid, const uint8_t *ground, enum dla_mode mode,
                        struct rng *rng)
{
    struct tile centre = grid_centre(grid), from = centre;
    while (mode != DLA_OUTWARD && ground[grid_slot(grid, from)] == FLOOR)
        from = grid_random_tile(grid, rng);
    uint64_t dice = 0; /* One random number is enough for several steps. */
    for (int at = grid_slot(grid, from), sides = grid->facts->side_count, step = 0;; step++) {
        dice = step % 16 ? dice / (unsigned)sides : rng_next(rng);
        int next = mode == DLA_CENTRAL
                       ? grid_slot(grid, line_next(grid, from, centre, grid_slot_tile(grid, at)))
                       : at + grid->offsets[at & 1][dice % (unsigned)sides];
        if (ground[next] == ground[at])
            at = next;
        else if (ground[next] != RING)
            return mode == DLA_OUTWARD ? next : at;
    }
}

/* Returns a new plane of so many tiles, grown from the centre by plain walkers. */
static struct plane grow_plainly(const struct grid *grid, enum dla_mode mode, int tiles,
                                 struct rng *rng)
{
    struct plane floor = plane_make(grid);
    plane_invert(&floor);
    SCOPED_MEMORY uint8_t *ground = plane_unpack(&floor, grid);
    plane_invert(&floor);
    for (int i = 0; i < tiles; i++) {
        int slot = i ? plain_walker(grid, ground, mode, rng) : grid_slot(grid, grid_centre(grid));
        ground[slot] = FLOOR;
        plane_put(&floor, grid_slot_tile(grid, slot), true);
    }
    return floor;
}

enum { SPREAD, WIDENESS, CONTACTS, TIPS, MEASURES };

struct tally {
    double sums[MEASURES], squares[MEASURES];
};

static void tally_shape(struct tally *tally, const struct grid *grid, const struct plane *floor)
{
    double measures[MEASURES] = {0};
    struct tile centre = grid_centre(grid);
    PLANE_EACH(floor, tile) {
        int contacts = 0;
        for (int side = 0; side < grid->facts->side_count; side++)
            contacts += plane_get(floor, grid_side(grid, tile, side));
        measures[SPREAD] += oracle_distance(grid, centre, tile);
        measures[WIDENESS] += abs(tile.col - centre.col) - abs(tile.row - centre.row);
        measures[CONTACTS] += contacts;
        measures[TIPS] += contacts == 1;
    }
    for (int i = 0; i < MEASURES; i++) {
        tally->sums[i] += measures[i];
        tally->squares[i] += measures[i] * measures[i];
    }
}

static void walkers_that_jump_make_the_shapes_of_those_that_walk(void **state)
{
    (void)state;
    enum { MAPS = 30 };
    struct rng rng = {1};
    for (int trial = 0; trial < 9; trial++) {
        enum dla_mode mode = (enum dla_mode)(trial / 3);
        struct tally jumping = {0}, walking = {0};
        for (int seed = 0; seed < MAPS; seed++) {
            struct world world =
                worlds_make("seed=%d grid.shape=%s grid.width=65 grid.height=65 algorithm=dla "
                            "dla.core=0 dla.fill=%d%% dla.mode=%s",
                            seed, shape_names[trial % 3], mode == DLA_OUTWARD ? 25 : 10,
                            SETTING(dla.mode)->choices[mode]);
            struct plane floor =
                grow_plainly(&world.grid, mode, plane_count(&world.layers[0].state.floor), &rng);
            tally_shape(&jumping, &world.grid, &world.layers[0].state.floor);
            tally_shape(&walking, &world.grid, &floor);
            assert_int_equal(world.layers[0].islands, 1);
            plane_free(&floor);
            world_free(&world);
        }
        for (int i = 0; i < MEASURES; i++) {
            double a = jumping.sums[i] / MAPS, b = walking.sums[i] / MAPS;
            double variance = (jumping.squares[i] + walking.squares[i]) / MAPS - a * a - b * b;
            if (fabs(a - b) > 4 * sqrt(variance / MAPS))
                fail_msg("trial %d, measure %d: %.1f with jumps, %.1f without", trial, i, a, b);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_goes_from_the_start_by_sides_and_never_crosses_itself),
        cmocka_unit_test(more_attempts_never_give_a_shorter_walk),
        cmocka_unit_test(chained_worms_are_one_cave),
        cmocka_unit_test(worms_go_every_way_and_bend_even_at_a_frequency_of_one),
        cmocka_unit_test(walkers_that_jump_make_the_shapes_of_those_that_walk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
