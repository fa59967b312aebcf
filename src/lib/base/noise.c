/*
 * Between two rows of the lattice, a sample is a weighted sum of four terms that depend only on its
 * column, with weights that depend only on its row. So the terms are made once for each lattice
 * row, and a sample costs four 16-bit multiplications an octave.
 */
#include "base/noise.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/integer.h"
#include "base/simd.h"

enum {
    LANES = 32,                       /* loops of a fixed length are the ones compilers vectorise */
    FINEST_STEP = FIXED_ONE * 7 / 10, /* at a whole wavelength, all samples would be alike */
    HALF_RANGE = 4096,                /* of a sum of octaves; the rare rest is clipped */
};

/* The noise's value on one row of the lattice, and its slope away from it, for LANES columns. */
struct edge {
    int16_t value[LANES], slope[LANES];
};

/* The state of one octave over LANES columns. */
struct strip {
    uint16_t cell[LANES];
    int16_t blend[2][LANES], ramp[2][LANES]; /* weights of the lattice points left and right */
    struct edge edges[2];                    /* by the parity of their lattice rows */
};

struct octave {
    struct rng rng;
    struct strip *strips;
    int cells;
    int y, step_y;
    int next_edge; /* the first lattice row that is not yet made */
};

struct noise {
    struct noise_params params;
    int strip_count;
    struct octave octaves[NOISE_MAX_OCTAVES];
    uint32_t *corners; /* for each cell of a lattice row, the gradients at its two ends */
    uint8_t *samples;
};

/* Perlin's fade curve, 6t^5 - 15t^4 + 10t^3. */
static int fade(int64_t t)
{
    int64_t cube = t * t * t >> 24, rest = (t * (6 * t - 15 * (int64_t)FIXED_ONE) >> 16) + 655360;
    return (int)MIN(cube * rest >> 24, FIXED_ONE - 1);
}

int noise_along(struct rng rng, int64_t position)
{
    position += rng_below(&rng, FIXED_ONE); /* the noise is 0 on whole numbers */
    uint64_t cell = (uint64_t)position >> 16;
    int64_t t = position & (FIXED_ONE - 1), blend = fade(t);
    int64_t left = (int64_t)(rng_branch(rng, cell).state >> 47) - FIXED_ONE;
    int64_t right = (int64_t)(rng_branch(rng, cell + 1).state >> 47) - FIXED_ONE;
    return (int)((left * t * (FIXED_ONE - blend) + right * (t - FIXED_ONE) * blend) >> 31);
}

/* The weights, in 15 bits, of the gradients before and after a sample that is `t` of the way. */
struct weights {
    int16_t blend[2], ramp[2];
};

static struct weights weights_at(int t)
{
    int64_t after = fade(t), before = FIXED_ONE - 1 - after;
    return (struct weights){
        .blend = {(int16_t)(before >> 1), (int16_t)(after >> 1)},
        .ramp = {(int16_t)(before * t >> 17), (int16_t)(after * (t - FIXED_ONE) >> 17)},
    };
}

static struct octave octave_make(const struct noise *noise, int number)
{
    struct rng rng = rng_branch(noise->params.rng, (uint64_t)number);
    int x = rng_below(&rng, FIXED_ONE), step_x = MIN(noise->params.step_x << number, FINEST_STEP);
    struct octave octave = {
        .strips = alloc_array((size_t)noise->strip_count, sizeof(struct strip)),
        .y = rng_below(&rng, FIXED_ONE),
        .step_y = MIN(noise->params.step_y << number, FINEST_STEP),
    };
    for (int col = 0; col < noise->strip_count * LANES; col++, x += step_x) {
        struct strip *strip = &octave.strips[col / LANES];
        struct weights weights = weights_at(x % FIXED_ONE);
        strip->cell[col % LANES] = (uint16_t)(x / FIXED_ONE);
        for (int side = 0; side < 2; side++) {
            strip->blend[side][col % LANES] = weights.blend[side];
            strip->ramp[side][col % LANES] = weights.ramp[side];
        }
    }
    octave.cells = x / FIXED_ONE + 1;
    octave.rng = rng;
    return octave;
}

struct noise *noise_make(struct noise_params params)
{
    struct noise *noise = alloc_zeroed(1, sizeof *noise);
    noise->params = params;
    noise->strip_count = (params.width + LANES - 1) / LANES;
    size_t padded = (size_t)noise->strip_count * LANES;
    noise->corners = alloc_array(padded + 4, sizeof *noise->corners);
    noise->samples = alloc_array(padded, 1);
    for (int i = 0; i < params.octaves; i++)
        noise->octaves[i] = octave_make(noise, i);
    return noise;
}

void noise_free(struct noise *noise)
{
    for (int i = 0; i < noise->params.octaves; i++)
        free(noise->octaves[i].strips);
    free(noise->corners);
    free(noise->samples);
    free(noise);
}

SIMD_INLINE int16_t times(int16_t a, int16_t b)
{
    return (int16_t)(a * b >> 16);
}

/*
 * Picks the gradients along a row of the lattice. A gradient is 16 random bits: all of them are its
 * x, and the lower eight its y.
 */
SIMD_INLINE void pick_gradients(struct rng rng, int cells, uint32_t *corners)
{
    uint64_t bits = rng_next(&rng);
    for (int cell = 0; cell < cells; cell += 4) {
        uint64_t more = rng_next(&rng);
        corners[cell] = (uint32_t)bits;
        corners[cell + 1] = (uint32_t)(bits >> 16);
        corners[cell + 2] = (uint32_t)(bits >> 32);
        corners[cell + 3] = (uint32_t)(bits >> 48 | more << 16);
        bits = more;
    }
}

SIMD_INLINE struct edge make_edge(const struct strip *strip, const uint32_t *corners)
{
    uint32_t pairs[LANES];
    for (int i = 0; i < LANES; i++)
        pairs[i] = corners[strip->cell[i]];

    struct edge edge;
    for (int i = 0; i < LANES; i++) {
        int16_t left = (int16_t)pairs[i], right = (int16_t)(pairs[i] >> 16);
        int16_t left_y = (int16_t)((uint16_t)left << 8), right_y = (int16_t)((uint16_t)right << 8);
        edge.value[i] = (int16_t)(times(left, strip->ramp[0][i]) + times(right, strip->ramp[1][i]));
        edge.slope[i] =
            (int16_t)(times(left_y, strip->blend[0][i]) + times(right_y, strip->blend[1][i]));
    }
    return edge;
}

/* Makes the lattice rows above and below the next row of samples, and returns their weights. */
SIMD_INLINE struct weights advance(struct noise *noise, int number)
{
    struct octave *octave = &noise->octaves[number];
    int above = octave->y / FIXED_ONE;
    for (; octave->next_edge <= above + 1; octave->next_edge++) {
        pick_gradients(rng_branch(octave->rng, (uint64_t)octave->next_edge), octave->cells,
                       noise->corners);
        for (int i = 0; i < noise->strip_count; i++)
            octave->strips[i].edges[octave->next_edge & 1] =
                make_edge(&octave->strips[i], noise->corners);
    }

    struct weights full = weights_at(octave->y % FIXED_ONE), by_parity;
    for (int side = 0; side < 2; side++) {
        by_parity.blend[(above + side) & 1] = (int16_t)(full.blend[side] >> number);
        by_parity.ramp[(above + side) & 1] = (int16_t)(full.ramp[side] >> number);
    }
    octave->y += octave->step_y;
    return by_parity;
}

SIMD_INLINE void add_edge(int16_t sums[LANES], const struct edge *edge, int16_t blend, int16_t ramp)
{
    for (int i = 0; i < LANES; i++)
        sums[i] = (int16_t)(sums[i] + times(edge->value[i], blend) + times(edge->slope[i], ramp));
}

SIMD_INLINE void quantise(uint8_t *samples, const int16_t sums[LANES], int16_t levels)
{
    for (int i = 0; i < LANES; i++) {
        int16_t clipped = (int16_t)CLAMP(sums[i], -HALF_RANGE, HALF_RANGE - 1);
        samples[i] = (uint8_t)(1 + times((int16_t)((clipped + HALF_RANGE) * 4), levels));
    }
}

SIMD_INLINE void make_row(struct noise *noise)
{
    struct weights weights[NOISE_MAX_OCTAVES];
    int octaves = noise->params.octaves;
    for (int i = 0; i < octaves; i++)
        weights[i] = advance(noise, i);

    for (ptrdiff_t strip = 0; strip < noise->strip_count; strip++) {
        int16_t sums[LANES] = {0};
        for (int i = 0; i < octaves; i++) {
            const struct edge *edges = noise->octaves[i].strips[strip].edges;
            add_edge(sums, &edges[0], weights[i].blend[0], weights[i].ramp[0]);
            add_edge(sums, &edges[1], weights[i].blend[1], weights[i].ramp[1]);
        }
        quantise(noise->samples + strip * LANES, sums, (int16_t)(2 * noise->params.levels));
    }
}

SIMD_DISPATCH(make_row_fast, make_row, struct noise *)

void noise_next_row(struct noise *noise, uint8_t *samples)
{
    make_row_fast(noise);
    memcpy(samples, noise->samples, (size_t)noise->params.width);
}
