#include "algorithms/trace.h"

#include <stdlib.h>

#include "grid/line.h"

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
    struct tile from = trace->moves.items[trace->moves.count - 1].tile;
    for (struct tile at = from; !tile_same(at, tile) && !trace_is_full(trace);) {
        at = line_next(grid, from, tile, at);
        trace_add(trace, at, false);
    }
}
