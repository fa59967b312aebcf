/* Life and Wolfram's codes against a tile-by-tile oracle, and life against Golly. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "grid/automaton.h"
#include "support/worlds.h"

static const int widths[] = {5, 63, 64, 65, 66, 127, 129, 255, 256, 257, 258, 511, 512, 513, 1025};

static int live_neighbours(const struct grid *grid, const struct plane *live, struct tile tile)
{
    int count = 0;
    for (enum direction way = NORTH; way <= NORTH_WEST; way++) {
        struct tile next = oracle_step(grid, tile, way);
        count += !tile_same(next, tile) && plane_get(live, next);
    }
    return count;
}

/* With `rule.given` false, `rule.birth` is a Wolfram code. */
static struct plane next_by_hand(const struct grid *grid, struct rule rule, const struct plane *now)
{
    struct plane next = plane_make(grid);
    EACH_TILE(grid, 1, tile) {
        bool self = plane_get(now, tile);
        int bit = rule.given ? live_neighbours(grid, now, tile)
                             : 4 * plane_get(now, oracle_step(grid, tile, NORTH_WEST)) + 2 * self +
                                   plane_get(now, oracle_step(grid, tile, NORTH_EAST));
        plane_put(&next, tile, (rule.given && self ? rule.survival : rule.birth) >> bit & 1);
    }
    return next;
}

static void check_step(const struct grid *grid, struct rule rule, struct rng *rng)
{
    struct plane now = oracle_random_plane(grid, 10 + rng_below(rng, 81), rng);
    struct plane expected = next_by_hand(grid, rule, &now);
    for (int level = 0; level < ORACLE_SIMD_LEVELS; level++) {
        struct plane next = plane_clone(&now);
        oracle_use_simd(level);
        if (rule.given)
            automaton_life(grid, rule.birth, rule.survival, &now, &next);
        else
            automaton_wolfram(grid, rule.birth, false, &now, &next);
        assert_true(plane_same(&next, &expected));
        plane_free(&next);
    }
    plane_free(&now);
    plane_free(&expected);
}

static void life_follows_any_rule(void **state)
{
    (void)state;
    struct rng rng = {1};
    EACH_SHAPE(shape) {
        for (int trial = 0; trial < 40 * COUNT_OF(widths); trial++) {
            struct grid grid = grid_make(shape, widths[trial % COUNT_OF(widths)], 5 + trial % 4);
            unsigned counts = (unsigned)rng_next(&rng), mask = shape == SHAPE_SQUARE ? 511 : 127;
            check_step(&grid, (struct rule){counts & mask, counts >> 9 & mask, .given = true},
                       &rng);
        }
    }
}

static void all_256_codes_are_right(void **state)
{
    (void)state;
    struct rng rng = {2};
    EACH_SHAPE(shape) {
        for (unsigned code = 0; code < 256; code++) {
            for (int i = (int)code % 3; i < COUNT_OF(widths); i += 3) {
                struct grid grid = grid_make(shape, widths[i], 5 + i % 2);
                check_step(&grid, (struct rule){.birth = code}, &rng);
            }
        }
    }
}

static void limits_count_live_and_dead_neighbours(void **state)
{
    (void)state;
    EACH_SHAPE(shape) {
        for (int trial = 0; trial < 200; trial++) {
            int birth = trial % 10, death = trial / 10 % 10;
            struct world before = worlds_make(
                "seed=%d grid.shape=%s life.birth_limit=%d life.death_limit=%d life.alive=%s "
                "life.generations=0",
                trial, shape_names[shape], birth, death, trial < 100 ? "floor" : "wall");
            struct world after = world_clone(&before);
            struct error error = {0};
            assert_true(
                world_seek(&after, 0, (struct moment){0, 1}, &(struct build_context){0}, &error));

            const struct plane *live = state_live(&before.layers[0].state);
            EACH_TILE(&before.grid, 1, tile) {
                int count = live_neighbours(&before.grid, live, tile);
                int dead = (shape == SHAPE_SQUARE ? 8 : 6) - count;
                bool lives = plane_get(live, tile) ? dead < death : count >= birth;
                assert_int_equal(plane_get(&after.layers[0].state.floor, tile),
                                 lives == (trial < 100));
            }
            world_free(&before);
            world_free(&after);
        }
    }
}

static void code_90_leaves_sierpinskis_triangle(void **state)
{
    (void)state;
    struct world world =
        worlds_make("grid.shape=square grid.width=35 grid.height=18 start=[17,1] algorithm=wolfram "
                    "wolfram.code=90 "
                    "wolfram.fill=0 wolfram.trail=true wolfram.generations=15 join.method=none");
    EACH_TILE(&world.grid, 1, tile) {
        int n = tile.row - 1, twice_k = tile.col - 17 + n;
        bool odd_binomial = twice_k >= 0 && twice_k % 2 == 0 && (twice_k / 2 & ~n) == 0;
        assert_int_equal(plane_get(&world.layers[0].map.walkable, tile), odd_binomial);
    }
    world_free(&world);
}

enum { GOLLY_SIDE = 200 };

/* The live tiles on Golly's sheared grid, cropped, as a line of `b` and `o` for each row. */
static char *as_golly_sees_it(const struct grid *grid, const struct plane *live)
{
    static char cells[GOLLY_SIDE][GOLLY_SIDE];
    memset(cells, 'b', sizeof cells);
    int left = GOLLY_SIDE, top = GOLLY_SIDE, bottom = 0, ends[GOLLY_SIDE] = {0};
    PLANE_EACH(live, tile) {
        int x = tile.col + (grid->shape == SHAPE_POINTY ? (tile.row + 1) / 2 : 0);
        int y = tile.row + (grid->shape == SHAPE_FLAT ? tile.col / 2 : 0);
        cells[y][x] = 'o';
        ends[y] = MAX(ends[y], x + 1);
        left = MIN(left, x);
        top = MIN(top, y);
        bottom = MAX(bottom, y);
    }
    char *text = shell_format("%*s", (int)sizeof cells + GOLLY_SIDE, ""), *end = text;
    for (int y = top; y <= bottom; y++)
        end +=
            sprintf(end, "%.*s%c", MAX(ends[y] - left, 0), &cells[y][left], y < bottom ? '$' : '!');
    return text;
}

/* Spells out the runs of the pattern in a file. */
static char *read_pattern(const char *path)
{
    const char *runs = shell_ok("grep -v '^[#x]' %s | tr -d '\\n'", path);
    char *text = shell_format("%*s", GOLLY_SIDE * GOLLY_SIDE, ""), *end = text;
    for (char *item; *runs; runs = item + 1) {
        long count = strtol(runs, &item, 10);
        for (long i = 0; i < MAX(count, 1); i++)
            *end++ = *item;
    }
    *end = '\0';
    return text;
}

static void life_agrees_with_golly(void **state)
{
    (void)state;
    shell_need("bgolly");
    static const char *const rules[] = {"B2/S34", "B245/S3", "B3/S23", "B36/S125", "B1/S1"};
    enum { GENERATIONS = 24 };
    struct rng rng = {3};
    EACH_SHAPE(shape) {
        for (int i = 0; i < COUNT_OF(rules); i++) {
            struct grid grid = grid_make(shape, 100, 90);
            struct plane planes[2] = {plane_make(&grid), plane_make(&grid)};
            EACH_TILE(&grid, GENERATIONS + 2, tile) /* Golly has no ring to run into */
                plane_put(&planes[0], tile, rng_below(&rng, 2));
            shell_write("in.rle", shell_format("x = 0, y = 0, rule = %s%s\n%s\n", rules[i],
                                               shape == SHAPE_SQUARE ? "" : "H",
                                               as_golly_sees_it(&grid, &planes[0])));
            shell_ok("bgolly -q -q -m %d -o out.rle in.rle", GENERATIONS);

            struct rule rule;
            assert_true(rule_parse(rules[i], &rule));
            for (int step = 0; step < GENERATIONS; step++)
                automaton_life(&grid, rule.birth, rule.survival, &planes[step % 2],
                               &planes[1 - step % 2]);
            if (plane_count(&planes[0]) > 0)
                assert_string_equal(as_golly_sees_it(&grid, &planes[0]), read_pattern("out.rle"));
            else
                assert_string_equal("!", read_pattern("out.rle"));
            plane_free(&planes[0]);
            plane_free(&planes[1]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(life_follows_any_rule),
        cmocka_unit_test(all_256_codes_are_right),
        cmocka_unit_test(limits_count_live_and_dead_neighbours),
        cmocka_unit_test(code_90_leaves_sierpinskis_triangle),
        SHELL_TEST(life_agrees_with_golly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
