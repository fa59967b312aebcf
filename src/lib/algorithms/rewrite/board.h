/*
 * The map as rewrite rules see it: a symbol for each tile, in an array where the way from one tile
 * to another is the same offset everywhere. It has a margin of wall, so no rule needs to check
 * bounds. It logs every change, from which the matches are kept up to date.
 */
#ifndef HEXCAVE_ALGORITHMS_REWRITE_BOARD_H
#define HEXCAVE_ALGORITHMS_REWRITE_BOARD_H

#include "algorithms/rewrite/rules.h"
#include "algorithms/state.h"

/* This is added to the symbol of a tile that no rule may write, such as those of the ring. */
enum { CELL_FIXED = SYMBOLS };

struct board {
    const struct grid *grid;
    uint8_t *cells;
    int count;                  /* of cells */
    int origin;                 /* the cell of the tile [0, 0] */
    struct point unit;          /* the offset of one step along each axis of the lattice */
    int neighbours[DIRECTIONS]; /* offsets, in the order of the grid's */

    /* Each change as its cell << SYMBOL_BITS | its new symbol, and the rule that made it. */
    uint32_t *changes;
    uint8_t *change_rules;
    size_t change_count, change_capacity;
    uint32_t *fired; /* by rule; whoever runs the rules provides it */
};

/* Makes a board of the state's kinds, on which the rules may write only the `writable` tiles. */
struct board board_make(const struct grid *grid, const struct rule_set *set,
                        const struct state *state, const struct plane *writable);
void board_free(struct board *board);

static inline int board_offset(const struct board *board, struct point cell)
{
    return cell.x * board->unit.x + cell.y * board->unit.y;
}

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

void board_grow_log(struct board *board, size_t more);

/* Makes room in the log for so many calls of board_write(). */
static inline void board_reserve(struct board *board, size_t more)
{
    if (board->change_count + more > board->change_capacity)
        board_grow_log(board, more);
}

/* Gives a symbol to a cell that is not fixed, and logs that if it is a change. */
static inline void board_write(struct board *board, int cell, int symbol, int rule)
{
    size_t count = board->change_count;
    uint8_t *cells = board->cells, *rules = board->change_rules;
    board->changes[count] = (uint32_t)cell << SYMBOL_BITS | (uint32_t)symbol;
    board->change_count = count + (cells[cell] != symbol);
    rules[count] = (uint8_t)rule;
    cells[cell] = (uint8_t)symbol;
}

#endif
