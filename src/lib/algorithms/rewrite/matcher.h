/* The inside of `rewrite`: its board, the matches on it, and the machine that applies them. */
#pragma once

#include "algorithms/rewrite/rewrite.h"

/* This is added to the symbol of a tile that no rule may write, such as those of the ring. */
enum { CELL_FIXED = SYMBOLS, CELL_VALUES = 2 * SYMBOLS };

/*
 * The map as the rules see it: a symbol for each tile, in an array where the way from one tile to
 * another is the same offset everywhere. It has a margin of wall, so no rule needs to check bounds.
 */
struct board {
    const struct grid *grid;
    uint8_t *cells;
    int count;                  /* of cells */
    int origin;                 /* the cell of the tile [0, 0] */
    struct point unit;          /* the offset of one step along each axis of the lattice */
    int neighbours[DIRECTIONS]; /* offsets, in the order of the grid's */

    LIST_OF(struct rewrite_change) log; /* the latest changes, which the matchers follow */
    uint32_t fired[MOST_RULES];
    uint64_t work; /* how many places have been tried */
};

/* Makes a board of the state's kinds. It borrows the record. */
struct board board_make(const struct rewrite_record *record, const struct state *state);
void board_free(struct board *board);

int board_cell(const struct board *board, struct tile tile);

/* Returns the tile of a cell that is inside the ring. */
static inline struct tile board_tile(const struct board *board, int cell)
{
    /* Flat hexes are stored by columns, since those are their straight lines. */
    enum shape shape = board->grid->shape;
    unsigned stride = (unsigned)MAX(board->unit.x, board->unit.y), sheared = shape != SHAPE_SQUARE;
    unsigned index = (unsigned)(cell - board->origin), line = 2 * index / (2 * stride + sheared);
    int along = (int)(index - line * stride - (line + (shape == SHAPE_POINTY)) / 2 * sheared);
    return shape == SHAPE_FLAT ? (struct tile){(int)line, along} : (struct tile){along, (int)line};
}

/* Gives a symbol to a cell that is not fixed, and logs that if it is a change. */
static inline void board_write(struct board *board, int cell, int symbol, int rule)
{
    uint8_t *cells = board->cells;
    if (cells[cell] != symbol)
        LIST_ADD(board->log,
                 (struct rewrite_change){cell, cells[cell], (uint8_t)symbol, (uint8_t)rule, false});
    cells[cell] = (uint8_t)symbol;
}

/* A tile of a rule that has been turned. `accepts` has 1 for each value of a cell that will do. */
struct placed_tile {
    const uint8_t *accepts;
    int offset;
    uint8_t to; /* this and the next are those of the rule's tile */
    bool claimed;
};

enum { QUICK_TILES = 3 };

/* A rule in one of its turns and mirror images. A match lies on the cell at its offset 0. */
struct variant {
    struct placed_tile quick[QUICK_TILES]; /* from that at offset 0 on, and repeated if need be */
    LIST_OF(struct placed_tile) tiles;     /* all that matter */
    int rule;
    int counted;    /* the offset of the cell whose neighbours the rule counts */
    bool elaborate; /* The quick tiles do not decide whether it matches. */
    uint64_t hash;  /* the same for two variants that look alike */
};

/*
 * A matcher lists where some rules match, and keeps that up to date from the board's log, so that a
 * turn costs as much as it changes, whatever the size of the map.
 *
 * The list has every match exactly once. It may also have stale ones, which matched once and no
 * longer do. Those are removed only when they are drawn, which leaves the draw even among the rest.
 */
struct matcher {
    const struct rule_set *set;
    LIST_OF(struct variant) variants;
    LIST_OF(uint8_t *) tables; /* what the variants' tiles accept, in a block for each rule */
    LIST_OF(struct trigger) triggers;
    uint32_t first_trigger[SYMBOLS + 1]; /* by symbol */

    int shift; /* a match is its cell << shift | its variant */
    LIST_OF(uint32_t) matches;
    uint64_t *listed; /* a bit for each possible match; NULL until matcher_begin() */
    size_t words;     /* of that */
    size_t changes_seen;
};

/* Works out the variants of the rules from `first` to before `end`, which is quick. */
void matcher_make(struct matcher *matcher, const struct board *board, const struct rule_set *set,
                  int first, int end);
void matcher_free(struct matcher *matcher); /* accepts a zeroed struct too */

/* Lists every match on the board. It fails if there are more than `most`. Call it once. */
bool matcher_begin(struct matcher *matcher, struct board *board, size_t most);

/* The first adds the matches that the log has made. The second also removes all that are stale. */
void matcher_follow(struct matcher *matcher, struct board *board);
void matcher_update(struct matcher *matcher, struct board *board);

/* Applies up to `most` matches, each drawn evenly, and ends a turn after each. Returns how many. */
int matcher_apply_random(struct matcher *matcher, struct board *board, struct rng *rng, int most);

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
    int cell = match_cell(matcher, match), rule = variant->rule;
    board->fired[rule]++;
    for (const struct placed_tile *tile = variant->tiles.items, *end = tile + variant->tiles.count;
         tile < end; tile++)
        if (tile->to != NO_SYMBOL)
            board_write(board, cell + tile->offset, tile->to, rule);
}

/* Is given the oldest `count` changes of the log, before they are dropped from it. */
typedef void log_reader(void *context, const struct board *board, size_t count);

/*
 * Puts down the origin, which counts as a turn of NO_RULE, and runs the record's steps to their
 * end. It fails if the rules do not end within the limits, or if the work is cancelled.
 */
bool machine_run(const struct rewrite_record *record, struct board *board, log_reader *read,
                 void *context, const struct progress *progress, struct error *error);
