/*
 * Bit slicing: each bit of a vector is another tile, neighbours are shifted rows, and counting them
 * is done by adders made of logic gates. The rule is a polynomial in those bits over GF(2), so any
 * rule costs the same and none needs a branch.
 */
#include "grid/automaton.h"

#include <string.h>

#include "base/simd.h"

typedef uint64_t bits __attribute__((vector_size(PLANE_VECTOR_WORDS * sizeof(uint64_t))));

enum { TERMS = 32 };

struct job {
    const struct grid *grid;
    const struct plane *now;
    struct plane *next;
    bool wolfram;
    bits terms[TERMS]; /* all ones or all zeros; term n is the product of the inputs in n's bits */
    uint64_t interior[PLANE_MAX_STRIDE];
};

/* Where the tiles of a row find their diagonal neighbours. */
enum stagger { ROW_UNSHIFTED, ROW_SHIFTED, COLUMNS_DROPPED, SQUARES };

SIMD_INLINE bits load(const uint64_t *words)
{
    bits vector;
    memcpy(&vector, words, sizeof vector);
    return vector;
}

SIMD_INLINE bits west_of(const uint64_t *words)
{
    return load(words) << 1 | load(words - 1) >> 63;
}

SIMD_INLINE bits east_of(const uint64_t *words)
{
    return load(words) >> 1 | load(words + 1) << 63;
}

/*
 * On flat hexes, odd and even columns have their diagonal neighbours in different rows. This takes
 * each column's western neighbour from the row that suits it.
 */
SIMD_INLINE bits west_by_column(const uint64_t *for_even, const uint64_t *for_odd)
{
    const uint64_t even = UINT64_MAX / 3;
    return (west_of(for_even) & even) | (load(for_odd) & even) << 1;
}

SIMD_INLINE bits east_by_column(const uint64_t *for_even, const uint64_t *for_odd)
{
    const uint64_t even = UINT64_MAX / 3;
    return (load(for_even) >> 1 & even) | (east_of(for_odd) & ~even);
}

struct sum {
    bits low, high;
};

SIMD_INLINE struct sum add(bits a, bits b, bits c)
{
    bits either = a ^ b;
    return (struct sum){either ^ c, (a & b) | (either & c)};
}

SIMD_INLINE bits of_two(const bits *terms, bits a, bits b)
{
    return terms[0] ^ (terms[1] & a) ^ ((terms[2] ^ (terms[3] & a)) & b);
}

SIMD_INLINE bits of_three(const bits *terms, bits a, bits b, bits c)
{
    return of_two(terms, a, b) ^ (of_two(terms + 4, a, b) & c);
}

/*
 * Evaluates a life rule's polynomial. Its inputs are the tile itself, and then the bits of its
 * count of live neighbours.
 */
SIMD_INLINE bits life(const bits *terms, enum stagger stagger, const uint64_t *above,
                      const uint64_t *here, const uint64_t *below)
{
    bits fifth, sixth, self = load(here);
    if (stagger == COLUMNS_DROPPED) {
        fifth = west_by_column(below, above);
        sixth = east_by_column(below, above);
    } else {
        fifth = stagger == ROW_SHIFTED ? east_of(above) : west_of(above);
        sixth = stagger == ROW_SHIFTED ? east_of(below) : west_of(below);
    }
    struct sum first = add(load(above), load(below), west_of(here));
    struct sum second = add(east_of(here), fifth, sixth);

    if (stagger != SQUARES) {
        bits one = first.low ^ second.low;
        struct sum twos = add(first.high, second.high, first.low & second.low);
        /* The count is never 7, so the two terms with all of its bits are left out. */
        bits with_four =
            of_two(terms + 8, self, one) ^ ((terms[12] ^ (terms[13] & self)) & twos.low);
        return of_three(terms, self, one, twos.low) ^ (with_four & twos.high);
    }
    bits seventh = east_of(above), eighth = east_of(below);
    struct sum ones = add(first.low, second.low, seventh ^ eighth);
    struct sum twos = add(first.high, second.high, seventh & eighth);
    bits two = twos.low ^ ones.high, carry = twos.low & ones.high;
    return of_three(terms, self, ones.low, two) ^
           (of_three(terms + 8, self, ones.low, two) & (twos.high ^ carry)) ^
           ((terms[16] ^ (terms[17] & self)) & twos.high & carry);
}

SIMD_INLINE bits wolfram(const bits *terms, enum stagger stagger, const uint64_t *above,
                         const uint64_t *here)
{
    if (stagger == COLUMNS_DROPPED)
        return of_three(terms, east_by_column(here, above), load(here),
                        west_by_column(here, above));
    bits north_west = stagger == ROW_SHIFTED ? load(above) : west_of(above);
    bits north_east = stagger == ROW_UNSHIFTED ? load(above) : east_of(above);
    return of_three(terms, north_east, load(here), north_west);
}

SIMD_INLINE void step_row(const struct job *restrict job, int row, enum stagger stagger)
{
    const ptrdiff_t stride = job->now->stride;
    const uint64_t *here = plane_row(job->now, row);
    uint64_t *restrict next = plane_row(job->next, row);
    for (int i = 0; i < stride; i += PLANE_VECTOR_WORDS, here += PLANE_VECTOR_WORDS) {
        bits live = job->wolfram ? wolfram(job->terms, stagger, here - stride, here)
                                 : life(job->terms, stagger, here - stride, here, here + stride);
        live &= load(job->interior + i);
        memcpy(next + i, &live, sizeof live);
    }
}

/* Each call below passes a constant stagger, so that the compiler makes a separate loop for it. */
SIMD_INLINE void step_rows(const struct job *job)
{
    for (int row = 1; row < job->grid->height - 1; row++) {
        if (job->grid->shape == SHAPE_SQUARE)
            step_row(job, row, SQUARES);
        else if (job->grid->shape == SHAPE_FLAT)
            step_row(job, row, COLUMNS_DROPPED);
        else if (row % 2)
            step_row(job, row, ROW_SHIFTED);
        else
            step_row(job, row, ROW_UNSHIFTED);
    }
}

SIMD_DISPATCH(step_rows_fast, step_rows, const struct job *)

/*
 * Steps the automaton by a truth table, whose bit n is the result when the inputs spell n in
 * binary.
 */
static void step(struct job *job, uint32_t table)
{
    /* The Moebius transform turns the truth table into the coefficients of its polynomial. */
    static const uint32_t without_input[] = {0x55555555, 0x33333333, 0x0F0F0F0F, 0x00FF00FF,
                                             0xFFFF};
    for (int input = 0; input < 5; input++)
        table ^= (table & without_input[input]) << (1 << input);
    for (int term = 0; term < TERMS; term++)
        job->terms[term] = (bits){0} - (table >> term & 1);

    plane_interior_mask(job->now, job->interior);
    step_rows_fast(job);
}

void automaton_life(const struct grid *grid, unsigned birth, unsigned survival,
                    const struct plane *now, struct plane *next)
{
    uint32_t table = 0;
    for (int count = 0; count <= DIRECTIONS; count++)
        table |= ((birth >> count & 1) | (survival >> count & 1) << 1) << 2 * count;
    step(&(struct job){.grid = grid, .now = now, .next = next}, table);
}

void automaton_wolfram(const struct grid *grid, unsigned code, const struct plane *now,
                       struct plane *next)
{
    step(&(struct job){.grid = grid, .now = now, .next = next, .wolfram = true}, code);
}
