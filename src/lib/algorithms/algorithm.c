#include "algorithms/algorithm.h"

#include "base/integer.h"

struct rng algorithm_rng(const struct run *run, const char *own_seed)
{
    struct rng layer = value_layer_seed(own_seed ? own_seed : run->seed, run->layer);
    return rng_branch(rng_branch_text(layer, "stage"), (uint64_t)run->state.at.stage);
}

struct plane algorithm_deep_rock(const struct run *run)
{
    /* One generation of the rule B0/S finds the walls that have no open neighbour. */
    struct plane deep = plane_make(run->grid);
    automaton_life(run->grid, 1, 0, &run->state.floor, &deep);
    plane_keep(&deep, run->rock);
    return deep;
}

struct plane *algorithm_live(struct run *run)
{
    return run->state.live.words ? &run->state.live : run->floor;
}

unsigned algorithm_read_neighbours(struct run *run, const struct grid *grid, enum edge edge,
                                   struct tile tile, unsigned read, struct rule_inputs *inputs)
{
    unsigned cells = edge_neighbourhood(grid, edge, algorithm_live(run), tile);
    for (int i = 0; i < grid->facts->neighbour_count; i++) {
        unsigned bit = neighbourhood_bit(grid, grid->facts->neighbours[i]);
        if (read & bit) {
            inputs->tiles[inputs->count] = grid_side(grid, tile, i);
            inputs->alive[inputs->count++] = cells & bit;
        }
    }
    return cells;
}

int algorithm_default_fill(const struct grid *grid, int permille, int wear)
{
    int64_t edge = 2 * (grid->width + grid->height - 4), interior = grid_interior(grid);
    int64_t percent = (permille + 5 + 10 * wear * edge * edge / (interior * interior)) / 10;
    return (int)MIN(percent, 100) * (SHARE_WHOLE / 100);
}

/*
 * Each tile has a random 16-bit number, a bit in each of sixteen words, and is set if that is below
 * the share. So a higher share only adds tiles, and a larger grid only adds to the edges.
 */
void algorithm_scatter(struct plane *plane, int share, struct rng rng)
{
    int64_t threshold = ((int64_t)share * FIXED_ONE + SHARE_WHOLE / 2) / SHARE_WHOLE;
    uint64_t interior[PLANE_MAX_STRIDE];
    plane_interior_mask(plane, interior);
    for (int row = 1; row < plane->height - 1; row++) {
        struct rng stream = rng_branch(rng, (uint64_t)row);
        for (int i = 0; i < plane->stride && interior[i]; i++) {
            uint64_t below = 0;
            for (int bit = 0; bit < 16; bit++) {
                uint64_t lower = rng_next(&stream);
                below = threshold >> bit & 1 ? below | lower : below & lower;
            }
            plane_row(plane, row)[i] = threshold == FIXED_ONE ? interior[i] : below & interior[i];
        }
    }
}

void trace_free(struct trace *trace)
{
    free(trace->moves.items);
    *trace = (struct trace){0};
}

void trace_add(struct trace *trace, struct tile tile, bool back)
{
    if (!trace_is_full(trace))
        LIST_ADD(trace->moves, (struct trace_move){tile, back});
}

void trace_go_to(struct trace *trace, const struct grid *grid, struct tile tile)
{
    if (!trace->moves.count)
        trace_add(trace, tile, false);
    struct tile from = LIST_LAST(trace->moves).tile;
    for (struct tile at = from; !tile_same(at, tile) && !trace_is_full(trace);) {
        at = line_next(grid, from, tile, at);
        trace_add(trace, at, false);
    }
}
