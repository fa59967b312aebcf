/*
 * Bit slicing: each bit of a vector is another tile, neighbours are shifted rows, and counting them
 * is done by adders made of logic gates. The rule is a polynomial in those bits over GF(2), so any
 * rule costs the same and none needs a branch. A rule that depends on where the neighbours are is a
 * polynomial in the neighbours themselves.
 */
#include "grid/automaton.h"

#include "base/simd.h"

typedef uint64_t bits __attribute__((vector_size(PLANE_VECTOR_WORDS * sizeof(uint64_t))));

enum { TERMS = 32 };

enum family { LIFE, TABLE, WOLFRAM_FIELD, WOLFRAM_ROWS };

struct job {
    const struct grid *grid;
    const struct plane *now;
    struct plane *next;
    enum family family;
    bits terms[TERMS]; /* all ones or all zeros; term n is the product of the inputs in n's bits */
    uint64_t interior[PLANE_MAX_STRIDE];

    /* A table has too many terms for that. Each entry here has a bit for each of four. */
    const uint8_t *quartets;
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

/* Returns each tile's neighbour in a direction that the grid has. */
SIMD_INLINE bits neighbour(enum direction direction, enum stagger stagger, const uint64_t *here,
                           ptrdiff_t stride)
{
    bool north = direction == NORTH_WEST || direction <= NORTH_EAST, west = direction > SOUTH;
    const uint64_t *beyond = north ? here - stride : here + stride;
    if (direction == NORTH || direction == SOUTH)
        return load(beyond);
    if (direction == EAST || direction == WEST)
        return west ? west_of(here) : east_of(here);
    if (stagger == COLUMNS_DROPPED) {
        const uint64_t *for_even = north ? here : beyond, *for_odd = north ? beyond : here;
        return west ? west_by_column(for_even, for_odd) : east_by_column(for_even, for_odd);
    }
    if (stagger == (west ? ROW_SHIFTED : ROW_UNSHIFTED))
        return load(beyond);
    return west ? west_of(beyond) : east_of(beyond);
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

/*
 * Horner's scheme for a table's polynomial. `pairs` has all sixteen polynomials of the first two
 * inputs, and each level of the scheme takes in one more input.
 */
#define HORNER_LEVEL(name, lower, input)                                                  \
    SIMD_INLINE bits name(const uint8_t *quartets, const bits *pairs, const bits *inputs) \
    {                                                                                     \
        return lower(quartets, pairs, inputs) ^                                           \
               (lower(quartets + (1 << (input)) / 4, pairs, inputs) & inputs[input]);     \
    }

SIMD_INLINE bits horner_2(const uint8_t *quartets, const bits *pairs, const bits *inputs)
{
    (void)inputs;
    return pairs[*quartets];
}

HORNER_LEVEL(horner_3, horner_2, 2)
HORNER_LEVEL(horner_4, horner_3, 3)
HORNER_LEVEL(horner_5, horner_4, 4)
HORNER_LEVEL(horner_6, horner_5, 5)
HORNER_LEVEL(horner_7, horner_6, 6)
HORNER_LEVEL(horner_8, horner_7, 7)
HORNER_LEVEL(horner_9, horner_8, 8)

/* Evaluates a table's polynomial. Its inputs are the tile itself, and then its neighbours. */
SIMD_INLINE bits by_table(const uint8_t *quartets, enum stagger stagger, const uint64_t *here,
                          ptrdiff_t stride)
{
    bool flat = stagger == COLUMNS_DROPPED;
    bits inputs[] = {
        load(here),
        neighbour(NORTH_EAST, stagger, here, stride),
        neighbour(SOUTH_EAST, stagger, here, stride),
        neighbour(SOUTH_WEST, stagger, here, stride),
        neighbour(NORTH_WEST, stagger, here, stride),
        neighbour(flat ? NORTH : EAST, stagger, here, stride),
        neighbour(flat ? SOUTH : WEST, stagger, here, stride),
        neighbour(NORTH, stagger, here, stride),
        neighbour(SOUTH, stagger, here, stride),
    };
    bits a = inputs[0], b = inputs[1], none = {0};
    const bits pairs[] = {none,  ~none,    a,      ~a,     b,      ~b,     a ^ b, ~(a ^ b),
                          a & b, ~(a & b), a & ~b, ~a | b, ~a & b, a | ~b, a | b, ~(a | b)};
    return stagger == SQUARES ? horner_9(quartets, pairs, inputs)
                              : horner_7(quartets, pairs, inputs);
}

SIMD_INLINE bits next_tiles(const struct job *job, enum family family, enum stagger stagger,
                            const uint64_t *here, ptrdiff_t stride)
{
    if (family == LIFE)
        return life(job->terms, stagger, here - stride, here, here + stride);
    if (family == TABLE)
        return by_table(job->quartets, stagger, here, stride);
    return of_three(job->terms, neighbour(NORTH_EAST, stagger, here, stride),
                    load(family == WOLFRAM_ROWS ? here - stride : here),
                    neighbour(NORTH_WEST, stagger, here, stride));
}

SIMD_INLINE void step_row(const struct job *restrict job, int row, enum family family,
                          enum stagger stagger)
{
    const ptrdiff_t stride = job->now->stride;
    const uint64_t *here = plane_row(job->now, row);
    uint64_t *restrict next = plane_row(job->next, row);
    for (int i = 0; i < stride; i += PLANE_VECTOR_WORDS) {
        bits live = next_tiles(job, family, stagger, here + i, stride) & load(job->interior + i);
        memcpy(next + i, &live, sizeof live);
    }
}

/* These calls pass a constant family and stagger, so that the compiler makes a loop for each. */
SIMD_INLINE void step_family(const struct job *job, enum family family)
{
    for (int row = 1; row < job->grid->height - 1; row++) {
        if (job->grid->shape == SHAPE_SQUARE || family == WOLFRAM_ROWS)
            step_row(job, row, family, SQUARES);
        else if (job->grid->shape == SHAPE_FLAT)
            step_row(job, row, family, COLUMNS_DROPPED);
        else if (row % 2)
            step_row(job, row, family, ROW_SHIFTED);
        else
            step_row(job, row, family, ROW_UNSHIFTED);
    }
}

SIMD_INLINE void step_rows(const struct job *job)
{
    if (job->family == LIFE)
        step_family(job, LIFE);
    else if (job->family == TABLE)
        step_family(job, TABLE);
    else if (job->family == WOLFRAM_FIELD)
        step_family(job, WOLFRAM_FIELD);
    else
        step_family(job, WOLFRAM_ROWS);
}

SIMD_DISPATCH(step_rows_fast, step_rows, const struct job *)

/*
 * The Moebius transform: turns a truth table, whose bit n is the result when the inputs spell n in
 * binary, into the coefficients of its polynomial.
 */
static uint32_t coefficients(uint32_t table)
{
    static const uint32_t without_input[] = {0x55555555, 0x33333333, 0x0F0F0F0F, 0x00FF00FF,
                                             0xFFFF};
    for (int input = 0; input < 5; input++)
        table ^= (table & without_input[input]) << (1 << input);
    return table;
}

/* Steps the automaton by a truth table of up to five inputs. */
static void step(struct job *job, uint32_t table)
{
    table = coefficients(table);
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
    step(&(struct job){grid, now, next, .family = LIFE}, table);
}

void automaton_table(const struct grid *grid, const struct outcomes *outcomes,
                     const struct plane *now, struct plane *next)
{
    /* The neighbours that the grid has are the kernel's inputs, in this order. */
    static const enum direction order[] = {NORTH_EAST, SOUTH_EAST, SOUTH_WEST, NORTH_WEST,
                                           EAST,       WEST,       NORTH,      SOUTH};
    unsigned neighbourhoods[NEIGHBOURHOODS] = {0, NEIGHBOURHOOD_SELF};
    int terms = 2;
    for (int i = 0; i < DIRECTIONS; i++) {
        if (!grid_has_direction(grid, order[i]))
            continue;
        unsigned cell = neighbourhood_bit(grid, order[i]);
        for (int term = 0; term < terms; term++)
            neighbourhoods[terms + term] = neighbourhoods[term] | cell;
        terms *= 2;
    }

    uint8_t quartets[NEIGHBOURHOODS / 4] = {0};
    for (int term = 0; term < terms; term++)
        quartets[term / 4] |= (uint8_t)(outcomes_get(outcomes, neighbourhoods[term]) << term % 4);
    for (int i = 0; i < terms / 4; i++)
        quartets[i] = coefficients(quartets[i]) & 0xF;
    for (int input = 1; input < terms / 4; input *= 2)
        for (int i = input; i < terms / 4; i = (i + 1) | input)
            quartets[i] ^= quartets[i - input];
    step(&(struct job){grid, now, next, TABLE, .quartets = quartets}, 0);
}

void automaton_wolfram(const struct grid *grid, unsigned code, bool rows, const struct plane *now,
                       struct plane *next)
{
    struct job job = {grid, now, next, .family = rows ? WOLFRAM_ROWS : WOLFRAM_FIELD};
    step(&job, code);
    for (int i = 0; rows && i < now->stride; i++)
        plane_row(next, 1)[i] = plane_row(now, 1)[i] & job.interior[i];
}

struct ageing {
    const struct plane *now;
    struct plane *next, *ages;
    int oldest;
};

SIMD_INLINE void age_tiles(const struct ageing *job)
{
    const int planes = automaton_age_planes(job->oldest), oldest = job->oldest;
    const uint64_t *now = job->now->words;
    uint64_t *next = job->next->words, *ages[AGE_PLANES];
    for (int bit = 0; bit < planes; bit++)
        ages[bit] = job->ages[bit].words;

    for (size_t i = 0, end = plane_words(job->now); i < end; i += PLANE_VECTOR_WORDS) {
        bits dying = {0}, expiring = ~dying;
        for (int bit = 0; bit < planes; bit++) {
            dying |= load(ages[bit] + i);
            if (oldest >> bit & 1)
                expiring &= load(ages[bit] + i);
        }
        bits live = load(next + i) & ~dying, carry = dying | (load(now + i) & ~live);
        memcpy(next + i, &live, sizeof live);
        for (int bit = 0; bit < planes; bit++) {
            bits digit = load(ages[bit] + i), sum = (digit ^ carry) & ~expiring;
            carry &= digit;
            memcpy(ages[bit] + i, &sum, sizeof sum);
        }
    }
}

SIMD_DISPATCH(age_tiles_fast, age_tiles, const struct ageing *)

void automaton_age(const struct plane *now, struct plane *next, struct plane *ages, int oldest)
{
    age_tiles_fast(&(struct ageing){now, next, ages, oldest});
}

/* Edges */

const char *const edge_names[] = {"dead", "alive", "wrap", NULL};

/* Returns how many lengths must be added to bring a column or a row into 1 to `length`. */
static int laps_to(int place, int length)
{
    return (place < 1) - (place > length);
}

/*
 * Returns the interior tile that a tile of the ring stands for. With an odd number of staggered
 * rows or columns, the far side fits only if it is moved along by half a tile.
 */
static struct tile wrapped(const struct grid *grid, struct tile tile)
{
    const struct shape_facts *facts = grid->facts;
    int width = grid->width - 2, height = grid->height - 2;
    int across = laps_to(tile.col, width), down = laps_to(tile.row, height);
    struct point point = grid_point(grid, tile);
    point.x += across * width * facts->scale.x + down * (height & facts->odd_row_shift);
    point.y += down * height * facts->scale.y + across * (width & facts->even_col_drop);
    tile = grid_point_tile(grid, point);
    return (struct tile){tile.col + laps_to(tile.col, width) * width,
                         tile.row + laps_to(tile.row, height) * height};
}

static bool ring_is_alive(const struct grid *grid, enum edge edge, const struct plane *live,
                          struct tile tile)
{
    return edge == EDGE_WRAP ? plane_get(live, wrapped(grid, tile)) : edge == EDGE_ALIVE;
}

unsigned edge_neighbourhood(const struct grid *grid, enum edge edge, const struct plane *live,
                            struct tile tile)
{
    unsigned cells = plane_get(live, tile) ? NEIGHBOURHOOD_SELF : 0;
    for (int i = 0; i < grid->facts->neighbour_count; i++) {
        enum direction direction = grid->facts->neighbours[i];
        struct tile next = grid_step(grid, tile, direction);
        if (grid_is_interior(grid, next) ? plane_get(live, next)
                                         : ring_is_alive(grid, edge, live, next))
            cells |= neighbourhood_bit(grid, direction);
    }
    return cells;
}

void edge_fill_ring(const struct grid *grid, enum edge edge, struct plane *live)
{
    for (int row = 0; edge != EDGE_DEAD && row < grid->height; row++) {
        bool whole_row = row == 0 || row == grid->height - 1;
        for (struct tile tile = {0, row}; tile.col < grid->width;
             tile.col += whole_row ? 1 : grid->width - 1)
            plane_put(live, tile, ring_is_alive(grid, edge, live, tile));
    }
}

void edge_clear_ring(enum edge edge, struct plane *live)
{
    if (edge == EDGE_DEAD)
        return;
    memset(plane_row(live, 0), 0, (size_t)live->stride * sizeof *live->words);
    memset(plane_row(live, live->height - 1), 0, (size_t)live->stride * sizeof *live->words);
    for (int row = 1; row < live->height - 1; row++) {
        plane_put(live, (struct tile){0, row}, false);
        plane_put(live, (struct tile){live->width - 1, row}, false);
    }
}

/* Morphology */

/* Returns the bits for the counts of neighbours from `least` to `most`. */
static unsigned counts(int least, int most)
{
    return (2U << most) - (1U << least);
}

static struct plane apply(const struct grid *grid, const struct plane *plane, unsigned birth,
                          unsigned survival)
{
    struct plane result = plane_make(grid);
    automaton_life(grid, birth, survival, plane, &result);
    return result;
}

struct plane morphology_erode(const struct grid *grid, const struct plane *plane)
{
    int all = grid->facts->neighbour_count;
    return apply(grid, plane, 0, counts(all, all));
}

struct plane morphology_dilate(const struct grid *grid, const struct plane *plane)
{
    int all = grid->facts->neighbour_count;
    return apply(grid, plane, counts(1, all), counts(0, all));
}

struct plane morphology_edge(const struct grid *grid, const struct plane *plane)
{
    return apply(grid, plane, 0, counts(0, grid->facts->neighbour_count - 1));
}

struct plane morphology_smooth(const struct grid *grid, const struct plane *plane)
{
    int all = grid->facts->neighbour_count;
    return apply(grid, plane, counts(all / 2 + 1, all), counts(all / 2, all));
}
