/* What a seed means: the random streams, whole-number maths and noise. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/integer.h"
#include "base/noise.h"
#include "support/oracle.h"

static void the_generator_is_splitmix64(void **state)
{
    (void)state;
    static const uint64_t reference[] = {6457827717110365317U, 3203168211198807973U,
                                         9817491932198370423U, 4593380528125082431U,
                                         16408922859458223821U};
    struct rng rng = {1234567};
    for (int i = 0; i < COUNT_OF(reference); i++)
        assert_int_equal(rng_next(&rng), reference[i]);
    assert_int_equal(rng_next(&(struct rng){0}), 0xE220A8397B1DCDAFU);
}

static void neighbouring_branches_draw_evenly_and_apart(void **state)
{
    (void)state;
    enum { SIDES = 6, EXPECTED = 1000 };
    int pairs[SIDES][SIDES] = {0};
    for (uint64_t seed = 0; seed < (uint64_t)SIDES * SIDES * EXPECTED; seed++) {
        struct rng a = rng_branch((struct rng){seed}, 1), b = rng_branch((struct rng){seed + 1}, 0);
        pairs[rng_below(&a, SIDES)][rng_below(&b, SIDES)]++;
    }
    for (int i = 0; i < SIDES * SIDES; i++)
        assert_in_range(pairs[i / SIDES][i % SIDES], EXPECTED - 130, EXPECTED + 130);
}

static void roots_and_quotients_round_down(void **state)
{
    (void)state;
    for (int64_t root = 1; root < INT32_MAX; root += 1 + root / 50) {
        assert_int_equal(integer_root(root * root), root);
        assert_int_equal(integer_root(root * root - 1), root - 1);
    }
    for (int dividend = -20; dividend <= 20; dividend++)
        assert_true(integer_floor(dividend, 7) == (int64_t)floor(dividend / 7.0));
}

static void sines_are_within_a_thousandth(void **state)
{
    (void)state;
    for (int angle = -TURN; angle <= 2 * TURN; angle++) {
        double radians = 2 * M_PI * angle / TURN;
        assert_true(fabs(integer_sine(angle) / (double)FIXED_ONE - sin(radians)) < 0.001);
        assert_true(fabs(integer_cosine(angle) / (double)FIXED_ONE - cos(radians)) < 0.001);
    }
}

static double fade(double t)
{
    return t * t * t * (t * (6 * t - 15) + 10);
}

/* What the gradient at a point of the lattice gives a sample that is (x, y) from it. */
static double corner(struct rng octave, int cell, int edge, double x, double y)
{
    struct rng rng = rng_branch(octave, (uint64_t)edge);
    uint64_t bits = 0;
    for (int i = 0; i <= cell / 4; i++)
        bits = rng_next(&rng);
    bits >>= 16 * (cell % 4);
    return (int16_t)bits / 32768.0 * x + (int8_t)bits / 128.0 * y;
}

/* Perlin's noise as the textbooks have it, from -1 to 1 or a little more. */
static double perlin(struct noise_params params, int col, int row)
{
    double sum = 0;
    for (int octave = 0; octave < params.octaves; octave++) {
        struct rng rng = rng_branch(params.rng, (uint64_t)octave);
        int finest = FIXED_ONE * 7 / 10;
        int at_x = rng_below(&rng, FIXED_ONE) + col * MIN(params.step_x << octave, finest);
        int at_y = rng_below(&rng, FIXED_ONE) + row * MIN(params.step_y << octave, finest);
        double x = at_x % FIXED_ONE / (double)FIXED_ONE, y = at_y % FIXED_ONE / (double)FIXED_ONE;
        for (int right = 0; right < 2; right++)
            for (int down = 0; down < 2; down++)
                sum += corner(rng, at_x / FIXED_ONE + right, at_y / FIXED_ONE + down, x - right,
                              y - down) *
                       fade(right ? x : 1 - x) * fade(down ? y : 1 - y) / (1 << octave);
    }
    return 2 * sum;
}

static uint8_t *make_noise(struct noise_params params, int height)
{
    uint8_t *samples = alloc_array((size_t)params.width, (size_t)height);
    struct noise *noise = noise_make(params);
    for (ptrdiff_t row = 0; row < height; row++)
        noise_next_row(noise, samples + row * params.width);
    noise_free(noise);
    return samples;
}

static void noise_is_perlins_on_every_instruction_set(void **state)
{
    (void)state;
    enum { HEIGHT = 40 };
    struct rng rng = {1};
    for (int trial = 0; trial < 64; trial++) {
        struct noise_params params = {.rng = {rng_next(&rng)}, .levels = trial % 2 ? 255 : 8};
        params.width = 1 + rng_below(&rng, 100);
        params.step_x = FIXED_ONE / (1 + rng_below(&rng, 40));
        params.step_y = FIXED_ONE / (1 + rng_below(&rng, 40));
        params.octaves = 1 + trial / 2 % NOISE_MAX_OCTAVES;

        uint8_t *samples = make_noise(params, HEIGHT);
        for (int i = 0; i < params.width * HEIGHT; i++) {
            double share = (perlin(params, i % params.width, i / params.width) + 1) / 2;
            assert_in_range(samples[i], 1, params.levels);
            assert_true(fabs(samples[i] - 0.5 - CLAMP(share, 0, 1) * params.levels) <
                        0.5 + params.levels / 200.0);
        }
        for (int level = 0; level < ORACLE_SIMD_LEVELS; level++) {
            oracle_use_simd(level);
            uint8_t *again = make_noise(params, HEIGHT);
            assert_memory_equal(again, samples, (size_t)params.width * HEIGHT);
            free(again);
        }
        free(samples);
    }
}

static void noise_is_not_flat_at_a_frequency_of_one(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 20; seed++) {
        uint8_t *samples =
            make_noise((struct noise_params){{seed}, 64, FIXED_ONE, FIXED_ONE, 1, 8}, 64);
        assert_non_null(memchr(samples, 2, 4096));
        assert_non_null(memchr(samples, 7, 4096));
        free(samples);

        int changes = 0;
        for (int64_t at = 0; at < 100; at++)
            changes += noise_along((struct rng){seed}, at * FIXED_ONE) !=
                       noise_along((struct rng){seed}, (at + 1) * FIXED_ONE);
        assert_true(changes > 90);
    }
}

static void noise_along_a_line_is_smooth_and_bounded(void **state)
{
    (void)state;
    int last = noise_along((struct rng){3}, 0), lowest = 0, highest = 0;
    for (int64_t at = 0; at < (int64_t)500 * FIXED_ONE; at += FIXED_ONE / 64) {
        int value = noise_along((struct rng){3}, at);
        assert_true(abs(value - last) < FIXED_ONE / 16 && abs(value) <= FIXED_ONE);
        lowest = MIN(lowest, value);
        highest = MAX(highest, value);
        last = value;
    }
    assert_true(lowest < -FIXED_ONE * 3 / 4 && highest > FIXED_ONE * 3 / 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generator_is_splitmix64),
        cmocka_unit_test(neighbouring_branches_draw_evenly_and_apart),
        cmocka_unit_test(roots_and_quotients_round_down),
        cmocka_unit_test(sines_are_within_a_thousandth),
        cmocka_unit_test(noise_is_perlins_on_every_instruction_set),
        cmocka_unit_test(noise_is_not_flat_at_a_frequency_of_one),
        cmocka_unit_test(noise_along_a_line_is_smooth_and_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
