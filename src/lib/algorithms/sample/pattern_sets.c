#include "algorithms/sample/pattern_sets.h"

#include <stdlib.h>
#include <string.h>

#include "base/simd.h"

enum {
    WORD_BITS = 64,
    MOST_WORDS = MAX_PATTERNS / WORD_BITS,
    MOST_TABLED_WORDS = 24,
    STRIP_WORDS = 4
};
enum { NIBBLE_BITS = 4, NIBBLE_VALUES = 16, NIBBLES_PER_WORD = WORD_BITS / NIBBLE_BITS };

static void add_bit(uint64_t *bits, int pattern)
{
    bits[(unsigned)pattern / WORD_BITS] |= (uint64_t)1 << (unsigned)pattern % WORD_BITS;
}

/* Runs a statement for each pattern of a set. A `break` would leave only the inner loop. */
#define EACH_PATTERN(sets, set, name)                                                      \
    for (size_t index = 0; index < (sets)->bits.words; index++)                            \
        for (uint64_t word = interner_get(&(sets)->bits, set)[index], (name) = 0;          \
             word && ((name) = index * WORD_BITS + (unsigned)__builtin_ctzll(word), true); \
             word &= word - 1)

/*
 * Adds the patterns that can lie on a side of those in a set, and returns how many the set has. To
 * avoid branches, it walks along all of their lists of neighbours together, by way of a queue.
 */
static int add_neighbours(const struct pattern_sets *sets, int set, int side,
                          uint64_t *restrict bits)
{
    const struct pattern *patterns = sets->patterns->items;
    int16_t queue[MAX_PATTERNS + 1];
    bool listed[MAX_PATTERNS];
    memset(listed, 0, (size_t)sets->patterns->count);
    int size = 0, queued = 0;
    EACH_PATTERN(sets, set, pattern) {
        int first = patterns[pattern].first[side];
        queue[queued] = (int16_t)first;
        queued += !listed[first];
        listed[first] = true;
        size++;
    }
    for (int i = 0; i < queued; i++) {
        int pattern = queue[i], next = patterns[pattern].next[side];
        add_bit(bits, pattern);
        queue[queued] = (int16_t)next;
        queued += next != NO_PATTERN;
    }
    return size;
}

/*
 * Unless there are very many patterns, a table gives the neighbours of any subset of four patterns
 * in a row, so that those of a set are found without a branch for each of its patterns. There is
 * one table for each side and each strip of the result that fits into a few registers.
 */
struct nibble {
    uint64_t neighbours[NIBBLE_VALUES][STRIP_WORDS];
};

static size_t strip_count(const struct pattern_sets *sets)
{
    return (sets->bits.words + STRIP_WORDS - 1) / STRIP_WORDS;
}

static size_t table_start(const struct pattern_sets *sets, int side, size_t strip)
{
    return ((size_t)side * strip_count(sets) + strip) * sets->bits.words * NIBBLES_PER_WORD;
}

static void add_to_tables(struct pattern_sets *sets, size_t pattern, int side)
{
    uint64_t bits[MOST_TABLED_WORDS] = {0};
    add_neighbours(sets, (int)pattern, side, bits);
    for (size_t strip = 0; strip < strip_count(sets); strip++) {
        /* The values with this pattern as their highest are those below it, with it added. */
        struct nibble *nibble =
            &sets->nibbles[table_start(sets, side, strip) + pattern / NIBBLE_BITS];
        for (int bit = 1 << pattern % NIBBLE_BITS, below = 0; below < bit; below++)
            for (size_t i = 0; i < STRIP_WORDS; i++)
                nibble->neighbours[bit + below][i] =
                    nibble->neighbours[below][i] | bits[strip * STRIP_WORDS + i];
    }
}

static void make_tables(struct pattern_sets *sets)
{
    const struct patterns *patterns = sets->patterns;
    sets->nibbles = alloc_zeroed(table_start(sets, patterns->sides, 0), sizeof *sets->nibbles);
    for (int side = 0; side < patterns->sides; side++)
        for (size_t pattern = 0; pattern < (size_t)patterns->count; pattern++)
            add_to_tables(sets, pattern, side);
}

struct look_up {
    const struct pattern_sets *sets;
    int set, side;
    uint64_t *result;
};

SIMD_INLINE void look_up_neighbours(const struct look_up *job)
{
    const struct pattern_sets *sets = job->sets;
    const uint64_t *bits = interner_get(&sets->bits, job->set);
    for (size_t strip = 0; strip < strip_count(sets); strip++) {
        const struct nibble *nibble = &sets->nibbles[table_start(sets, job->side, strip)];
        uint64_t found[STRIP_WORDS] = {0};
        for (size_t index = 0; index < sets->bits.words; index++) {
            uint64_t word = bits[index];
            UNROLL(16)
            for (int n = 0; n < NIBBLES_PER_WORD; n++, nibble++, word >>= NIBBLE_BITS)
                for (int i = 0; i < STRIP_WORDS; i++)
                    found[i] |= nibble->neighbours[word % NIBBLE_VALUES][i];
        }
        memcpy(job->result + strip * STRIP_WORDS, found, sizeof found);
    }
}

SIMD_DISPATCH(look_up_neighbours_fast, look_up_neighbours, const struct look_up *)

static int number_of(struct pattern_sets *sets, const uint64_t *bits)
{
    int set = interner_add(&sets->bits, bits);
    if ((size_t)set == sets->sets.count)
        LIST_ADD(sets->sets,
                 (struct pattern_set){{NO_SET, NO_SET, NO_SET, NO_SET, NO_SET, NO_SET}, 0, 0});
    sets->effort += 16 + 2 * (int64_t)sets->bits.words;
    return set;
}

struct pattern_sets *pattern_sets_make(const struct patterns *patterns)
{
    struct pattern_sets *sets = alloc_zeroed(1, sizeof *sets);
    sets->patterns = patterns;
    sets->round = 1;
    sets->bits.words = (size_t)(patterns->count + WORD_BITS - 1) / WORD_BITS;
    uint64_t bits[MOST_WORDS] = {0};
    uint64_t *of_kind = alloc_zeroed(MAX_KINDS * sets->bits.words, sizeof *of_kind);
    for (int pattern = 0; pattern < patterns->count; pattern++) {
        add_bit(of_kind + patterns->items[pattern].kind * sets->bits.words, pattern);
        add_bit(bits, pattern);
        number_of(sets, bits);
        bits[pattern / WORD_BITS] = 0;
    }
    sets->full = sets->empty = number_of(sets, bits);
    for (size_t kind = 0; kind < MAX_KINDS; kind++) {
        sets->of_kind[kind] = number_of(sets, of_kind + kind * sets->bits.words);
        sets->full = pattern_sets_union(sets, sets->full, sets->of_kind[kind]);
    }
    free(of_kind);
    if (sets->bits.words <= MOST_TABLED_WORDS)
        make_tables(sets);
    return sets;
}

void pattern_sets_free(struct pattern_sets *sets)
{
    interner_free(&sets->bits);
    free(sets->sets.items);
    free(sets->nibbles);
    free(sets);
}

size_t pattern_sets_size(const struct pattern_sets *sets)
{
    enum { OVERHEAD = 48 }; /* a set's entry and its share of the hash table */
    return sets->sets.count * (sets->bits.words * sizeof(uint64_t) + OVERHEAD);
}

int pattern_sets_import(struct pattern_sets *sets, const struct pattern_sets *other, int set)
{
    return number_of(sets, interner_get(&other->bits, set));
}

int pattern_sets_union(struct pattern_sets *sets, int a, int b)
{
    uint64_t bits[MOST_WORDS];
    for (size_t i = 0; i < sets->bits.words; i++)
        bits[i] = interner_get(&sets->bits, a)[i] | interner_get(&sets->bits, b)[i];
    return number_of(sets, bits);
}

int pattern_sets_without(struct pattern_sets *sets, int set, int pattern)
{
    uint64_t bits[MOST_WORDS];
    for (size_t i = 0; i < sets->bits.words; i++)
        bits[i] = interner_get(&sets->bits, set)[i] & ~interner_get(&sets->bits, pattern)[i];
    return number_of(sets, bits);
}

int pattern_sets_find_common(struct pattern_sets *sets, int a, int b)
{
    const uint64_t *first = interner_get(&sets->bits, a), *second = interner_get(&sets->bits, b);
    uint64_t bits[MOST_WORDS], only_a = 0, only_b = 0;
    for (size_t i = 0; i < sets->bits.words; i++) {
        bits[i] = first[i] & second[i];
        only_a |= first[i] & ~second[i];
        only_b |= second[i] & ~first[i];
    }
    sets->effort += (int64_t)sets->bits.words;
    return !only_a ? a : !only_b ? b : number_of(sets, bits);
}

int pattern_sets_find_beside(struct pattern_sets *sets, int set, int side)
{
    uint64_t bits[MOST_WORDS];
    if (sets->nibbles) {
        look_up_neighbours_fast(&(struct look_up){sets, set, side, bits});
        sets->effort += (int64_t)(strip_count(sets) * sets->bits.words) * 4;
    } else {
        memset(bits, 0, sets->bits.words * sizeof *bits);
        sets->effort += 4 * (int64_t)add_neighbours(sets, set, side, bits);
    }
    int beside = number_of(sets, bits);
    sets->sets.items[set].neighbours[side] = beside;
    return beside;
}

int pattern_sets_pick(struct pattern_sets *sets, int set, const int *weights, struct rng *rng)
{
    struct pattern_set *known = &sets->sets.items[set];
    if (known->round != sets->round) {
        known->round = sets->round;
        known->weight = 0;
        EACH_PATTERN(sets, set, pattern)
            known->weight += weights[pattern];
    }
    int left = rng_below(rng, known->weight);
    EACH_PATTERN(sets, set, pattern) {
        left -= weights[pattern];
        if (left < 0)
            return (int)pattern;
    }
    return NO_PATTERN;
}
