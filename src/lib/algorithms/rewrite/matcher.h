/*
 * Finds where the rules of one step match, and keeps that list up to date from the board's log, so
 * that a turn costs as much as it changes, whatever the size of the map.
 *
 * The list has every match exactly once. It may also have stale ones, which matched once and no
 * longer do. Those are removed only when they are drawn, which leaves the draw even among the rest.
 */
#ifndef HEXCAVE_ALGORITHMS_REWRITE_MATCHER_H
#define HEXCAVE_ALGORITHMS_REWRITE_MATCHER_H

#include "algorithms/rewrite/board.h"

/* What one cell of a match must hold: `accepts` has 1 for each value of the cell that will do. */
struct test {
    int offset;
    const uint8_t *accepts;
};

/* A cell that a match claims, and the symbol that it writes there, or NO_SYMBOL. */
struct write {
    int offset, symbol;
};

enum { QUICK_TESTS = 3 };

/* A rule in one of its turns and mirror images. Its offsets are from a cell that it writes. */
struct variant {
    struct test
        quick[QUICK_TESTS];  /* its first tests; those that it does not need accept anything */
    bool elaborate;          /* those alone do not decide whether it matches */
    bool may_change_nothing; /* its cells could already hold all that it writes */
    int rule;
    int counted; /* the offset of the cell whose neighbours the rule counts */
    LIST_OF(struct test) tests;
    LIST_OF(struct write) writes; /* those with a symbol come first */
    int change_count;             /* how many have one */
};

/* A way in which a cell that takes some symbol may complete a match. */
struct trigger {
    uint32_t match;                      /* when added to the cell << shift */
    struct test others[QUICK_TESTS - 1]; /* by their offsets from the cell */
    bool elaborate;
};

/* A zeroed struct is valid for matcher_free(). */
struct matcher {
    const struct rule_set *set;
    LIST_OF(struct variant) variants;
    LIST_OF(struct symbol_filter *) filters;
    LIST_OF(struct trigger) triggers;
    uint32_t first_trigger[SYMBOLS + 1]; /* by symbol */

    int shift; /* a match is its cell << shift | its variant */
    LIST_OF(uint32_t) matches;
    uint8_t *listed; /* a bit for each possible match; NULL until the first update */
    size_t changes_seen;
    uint64_t work; /* how many places it has tried */
};

/* Works out the variants of a step's rules, which is quick. */
void matcher_make(struct matcher *matcher, const struct board *board, const struct rule_set *set,
                  const struct rewrite_step *step);
void matcher_free(struct matcher *matcher);

/* Returns how many matches there could be, each of which costs a bit from the first update on. */
static inline uint64_t matcher_places(const struct matcher *matcher, const struct board *board)
{
    return (uint64_t)board->count << matcher->shift;
}

/* Lists every match on the board. It fails if there are more than `most`. Call it once. */
bool matcher_begin(struct matcher *matcher, const struct board *board, size_t most);

/* Brings the list up to date, and removes all that is stale. */
void matcher_update(struct matcher *matcher, const struct board *board);

/* Applies up to `most` matches, each drawn evenly, and ends a turn after each. Returns how many. */
int matcher_apply_random(struct matcher *matcher, struct board *board, struct rng *rng, int most,
                         uint32_t *turn_ends);

bool variant_matches(const struct matcher *matcher, const struct board *board,
                     const struct variant *variant, int cell);

static inline const struct variant *match_variant(const struct matcher *matcher, uint32_t match)
{
    return &matcher->variants.items[match & ((1U << matcher->shift) - 1)];
}

static inline int match_cell(const struct matcher *matcher, uint32_t match)
{
    return (int)(match >> matcher->shift);
}

static inline void match_apply(const struct matcher *matcher, struct board *board, uint32_t match)
{
    const struct variant *variant = match_variant(matcher, match);
    const struct write *write = variant->writes.items, *end = write + variant->change_count;
    int cell = match_cell(matcher, match), rule = variant->rule;
    board->fired[rule]++;
    board_reserve(board, (size_t)variant->change_count);
    for (; write < end; write++)
        board_write(board, cell + write->offset, write->symbol, rule);
}

#endif
