#include "algorithms/rewrite/board.h"

#include <stdlib.h>
#include <string.h>

#include "grid/grid.h"

/* Returns a distance that is greater than any between two tiles that one rule reads. */
static int widest_reach(const struct rule_set *set)
{
    int farthest = 0; /* from a rule's first tile, on hexes or on squares */
    for (size_t i = 0; i < set->rules.count; i++) {
        for (size_t j = 0; j < set->rules.items[i].tiles.count; j++) {
            struct point cell = set->rules.items[i].tiles.items[j].cell;
            farthest = MAX(farthest, MAX(MAX(abs(cell.x), abs(cell.y)), abs(cell.x - cell.y)));
        }
    }
    return 2 * farthest + 2;
}

static void copy_row(struct board *board, const struct state *state, const struct plane *writable,
                     int row)
{
    uint8_t kinds[GRID_MAX_SIDE], is_writable[GRID_MAX_SIDE];
    int width = board->grid->width;
    plane_unpack_row(&state->floor, row, kinds);
    plane_unpack_row(writable, row, is_writable);
    if (kind_planes_next(&state->kinds, TILE_FLOOR) != NO_KIND)
        for (int col = 1; col < width - 1; col++)
            kinds[col] = (uint8_t)state_get(state, (struct tile){col, row});
    for (int col = 0; col < width; col++)
        kinds[col] |= is_writable[col] ? 0 : CELL_FIXED;

    uint8_t *first = &board->cells[board_cell(board, (struct tile){0, row})];
    if (board->grid->shape != SHAPE_FLAT)
        memcpy(first, kinds, (size_t)width);
    else
        for (int col = 0; col < width; col++)
            first[col * board->unit.x + col / 2] = kinds[col];
}

struct board board_make(const struct grid *grid, const struct rule_set *set,
                        const struct state *state, const struct plane *writable)
{
    _Static_assert(TILE_WALL == 0 && TILE_FLOOR == 1, "a plane of floor unpacks to kinds");
    bool by_columns = grid->shape == SHAPE_FLAT;
    int margin = widest_reach(set), lines = by_columns ? grid->width : grid->height;
    int stride = (by_columns ? grid->height : grid->width) + margin;
    struct board board = {grid, .count = (lines + 2 * margin) * (stride + 1),
                          .origin = margin * (stride + 1),
                          .unit = {by_columns ? stride : 1, by_columns ? 1 : stride}};
    board.cells =
        memset(alloc_array((size_t)board.count, 1), TILE_WALL | CELL_FIXED, (size_t)board.count);
    for (int i = 0; i < grid->facts->neighbour_count; i++)
        board.neighbours[i] = board_offset(&board, lattice_step(grid, grid->facts->neighbours[i]));
    for (int row = 1; row < grid->height - 1; row++)
        copy_row(&board, state, writable, row);
    return board;
}

void board_free(struct board *board)
{
    free(board->cells);
    free(board->changes);
    free(board->change_rules);
    *board = (struct board){0};
}

int board_cell(const struct board *board, struct tile tile)
{
    return board->origin + board_offset(board, lattice_cell(board->grid, tile));
}

void board_grow_log(struct board *board, size_t more)
{
    /* Most rules change most tiles once, and memory that is never touched costs nothing. */
    size_t capacity = MAX(2 * board->change_capacity, (size_t)board->count);
    board->change_capacity = MAX(capacity, board->change_count + more);
    board->changes = alloc_resize(board->changes, board->change_capacity, sizeof *board->changes);
    board->change_rules = alloc_resize(board->change_rules, board->change_capacity, 1);
}
