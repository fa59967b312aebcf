#include "algorithms/sample/pattern_sets.h"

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

static int number_of(struct pattern_sets *sets, const uint64_t *bits)
{
    int set = interner_add(&sets->bits, bits);
    if ((size_t)set == sets->sets.count)
        LIST_ADD(sets->sets,
                 (struct pattern_set){{NO_SET, NO_SET, NO_SET, NO_SET, NO_SET, NO_SET}, 0, 0});
    sets->effort += 16 + 2 * (int64_t)sets->bits.words;
    return set;
}

int pattern_sets_union(struct pattern_sets *sets, int a, int b)
{
    uint64_t bits[MOST_WORDS];
    for (size_t i = 0; i < sets->bits.words; i++)
        bits[i] = interner_get(&sets->bits, a)[i] | interner_get(&sets->bits, b)[i];
    return number_of(sets, bits);
}

/* Notes the overlaps that a set offers on a side, and then asks each pattern for its own. */
static void match_overlaps(const struct pattern_sets *sets, int set, int side, uint64_t *bits)
{
    const struct patterns *patterns = sets->patterns;
    uint8_t offered[2 * MAX_PATTERNS + 1];
    memset(offered, 0, (size_t)patterns->overlap_count + 1);
    const uint16_t *overlaps = patterns->overlaps[side];
    EACH_PATTERN(sets, set, pattern)
        offered[overlaps[pattern]] = 1;

    overlaps = patterns->overlaps[(side + patterns->sides / 2) % patterns->sides];
    for (size_t i = 0; i < sets->bits.words; i++, overlaps += WORD_BITS) {
        uint64_t low = 0, high = 0; /* Two halves need not wait for each other. */
        UNROLL(32)
        for (int bit = WORD_BITS / 2 - 1; bit >= 0; bit--) {
            low = 2 * low + offered[overlaps[bit]];
            high = 2 * high + offered[overlaps[bit + WORD_BITS / 2]];
        }
        bits[i] = high << WORD_BITS / 2 | low;
    }
}

static void tabulate_nibbles(struct pattern_sets *sets)
{
    sets->by_nibble = alloc_zeroed((size_t)sets->patterns->sides, sizeof *sets->by_nibble);
    for (int side = 0; side < sets->patterns->sides; side++) {
        for (int pattern = 0; pattern < sets->patterns->count; pattern++) {
            uint64_t beside[FEW_WORDS] = {0},
                     (*row)[FEW_WORDS] = sets->by_nibble[side][pattern / 4];
            match_overlaps(sets, pattern, side, beside);
            for (int bit = 1 << pattern % 4, lower = 0; lower < bit; lower++)
                for (int i = 0; i < FEW_WORDS; i++)
                    row[bit + lower][i] = row[lower][i] | beside[i];
        }
    }
}

struct pattern_sets *pattern_sets_make(const struct patterns *patterns)
{
    struct pattern_sets *sets = alloc_zeroed(1, sizeof *sets);
    sets->patterns = patterns;
    sets->bits.words = (size_t)(patterns->count + WORD_BITS - 1) / WORD_BITS;
    uint64_t bits[MOST_WORDS] = {0};
    SCOPED_MEMORY uint64_t *of_kind = alloc_zeroed(MAX_KINDS * sets->bits.words, sizeof *of_kind);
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
    sets->lasting = sets->bits.count;
    if (sets->bits.words <= FEW_WORDS)
        tabulate_nibbles(sets);
    return sets;
}

void pattern_sets_free(struct pattern_sets *sets)
{
    interner_free(&sets->bits);
    free(sets->sets.items);
    free(sets->by_nibble);
    free(sets);
}

void pattern_sets_trim(struct pattern_sets *sets, int *used, size_t count, size_t *most)
{
    enum { OVERHEAD = 48 }; /* a set's entry and its share of the hash table */
    size_t size = sets->bits.words * sizeof(uint64_t) + OVERHEAD;
    if (sets->sets.count * size <= *most)
        return;
    SCOPED(interner_free) struct interner old = sets->bits;
    sets->bits = (struct interner){.words = old.words};
    sets->sets.count = 0;
    memset(sets->cache, 0, sizeof sets->cache);
    for (int set = 0; set < sets->lasting; set++)
        number_of(sets, interner_get(&old, set));
    for (size_t i = 0; i < count; i++)
        if (used[i] >= sets->lasting)
            used[i] = number_of(sets, interner_get(&old, used[i]));
    *most = MAX(*most, 2 * sets->sets.count * size);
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
    const uint64_t *words = interner_get(&sets->bits, set);
    if (sets->by_nibble) {
        uint64_t sum[FEW_WORDS] = {0};
        for (size_t i = 0; i < sets->bits.words; i++) {
            UNROLL(16)
            for (size_t n = 0; n < WORD_NIBBLES; n++) {
                const uint64_t *row =
                    sets->by_nibble[side][i * WORD_NIBBLES + n][words[i] >> 4 * n & 15];
                UNROLL(4)
                for (int k = 0; k < FEW_WORDS; k++)
                    sum[k] |= row[k];
            }
        }
        memcpy(bits, sum, sizeof sum);
    } else {
        match_overlaps(sets, set, side, bits);
    }
    sets->effort += sets->patterns->count / 4;
    int beside = number_of(sets, bits);
    return sets->sets.items[set].neighbours[side] = beside;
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
    return 0;
}
