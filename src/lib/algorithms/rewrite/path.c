#include "algorithms/rewrite/path.h"

#include <stdlib.h>

void path_search_free(struct path_search *search)
{
    free(search->marks);
    free(search->reached.items);
    *search = (struct path_search){0};
}

/* The distances of neighbours differ by at most one, so three marks tell which is nearer. */
static uint8_t mark_of(int distance)
{
    return (uint8_t)(1 + distance % 3);
}

/* Reaches the cells beside those from `first` to before `end` that the way may cross. */
static void spread(struct path_search *search, const struct board *board,
                   const struct rewrite_step *step, size_t first, size_t end, uint8_t mark)
{
    for (size_t i = first; i < end; i++) {
        for (int side = 0; side < board->grid->facts->side_count; side++) {
            int cell = search->reached.items[i] + board->neighbours[side],
                value = board->cells[cell];
            if (!search->marks[cell] && value < CELL_FIXED &&
                symbol_set_has(step->path.over, value)) {
                search->marks[cell] = mark;
                LIST_ADD(search->reached, cell);
            }
        }
    }
}

/* Whether a cell touches a tile where the way may end. One where it may begin is not such a tile.
 */
static bool is_beside_goal(const struct board *board, const struct rewrite_step *step,
                           struct symbol_set from, int cell)
{
    for (int side = 0; side < board->grid->facts->side_count; side++) {
        int symbol = board->cells[cell + board->neighbours[side]] % SYMBOLS;
        if (symbol_set_has(step->path.to, symbol) && !symbol_set_has(from, symbol))
            return true;
    }
    return false;
}

/* Returns a side that leads to a cell with the mark. It is `before` if that will do for `straight`.
 */
static int choose_side(const struct path_search *search, const struct board *board, int cell,
                       uint8_t mark, int preferred, struct rng *rng)
{
    int sides[MOST_SIDES] = {0}, count = 0;
    for (int side = 0; side < board->grid->facts->side_count; side++) {
        if (search->marks[cell + board->neighbours[side]] != mark)
            continue;
        if (side == preferred)
            return side;
        sides[count++] = side;
    }
    return sides[rng_below(rng, count)];
}

static void draw_back(const struct path_search *search, struct board *board,
                      const struct rewrite_step *step, int cell, int distance, struct rng *rng)
{
    board->fired[step->first_rule]++;
    board_reserve(board, (size_t)distance);
    for (int side = -1; distance > 0; distance--) {
        board_write(board, cell, step->path.draw, step->first_rule);
        side = choose_side(search, board, cell, mark_of(distance - 1),
                           step->path.straight ? side : -1, rng);
        cell += board->neighbours[side];
    }
}

bool path_draw(struct path_search *search, struct board *board, const struct rewrite_step *step,
               const struct matcher *from, struct rng *rng)
{
    struct symbol_set origins = from->set->rules.items[step->first_rule].tiles.items[0].from;
    if (!search->marks)
        search->marks = alloc_zeroed((size_t)board->count, 1);
    search->reached.count = 0;
    for (size_t i = 0; i < from->matches.count; i++) {
        LIST_ADD(search->reached, match_cell(from, from->matches.items[i]));
        search->marks[search->reached.items[i]] = mark_of(0);
    }

    int last = 0, choices = 0, distance = 0;
    for (size_t first = 0; first < search->reached.count && !choices;) {
        size_t end = search->reached.count;
        spread(search, board, step, first, end, mark_of(++distance));
        for (size_t i = first = end; i < search->reached.count; i++)
            if (is_beside_goal(board, step, origins, search->reached.items[i]) &&
                rng_below(rng, ++choices) == 0)
                last = search->reached.items[i];
    }
    size_t changes = board->change_count;
    if (choices)
        draw_back(search, board, step, last, distance, rng);
    for (size_t i = 0; i < search->reached.count; i++)
        search->marks[search->reached.items[i]] = 0;
    search->work += search->reached.count * (size_t)board->grid->facts->side_count;
    return board->change_count > changes;
}
