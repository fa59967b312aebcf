/*
 * A trace is the work behind one step of an algorithm, such as the way that a walker wanders before
 * it sticks. An algorithm makes one only when it is asked, and making one changes no map.
 */
#ifndef HEXCAVE_ALGORITHMS_TRACE_H
#define HEXCAVE_ALGORITHMS_TRACE_H

#include "base/alloc.h"
#include "grid/grid.h"

enum { TRACE_MOST_MOVES = 1 << 22, TRACE_MOST_AHEAD = 5 };

struct trace_move {
    struct tile tile; /* where the walker is after the move */
    bool back;        /* it has given up the tile that it was on */
};

/* A zeroed struct is an empty trace. */
struct trace {
    LIST_OF(struct trace_move) moves;

    /* The tiles that a digger will come to next, and roughly the direction in which they lie. */
    struct tile ahead[TRACE_MOST_AHEAD];
    int ahead_count;
    enum direction heading;

    char caption[80]; /* what is happening, in words */
};

void trace_free(struct trace *trace);

static inline bool trace_is_full(const struct trace *trace)
{
    return trace->moves.count >= TRACE_MOST_MOVES;
}

/* Adds one move, unless the trace is full. */
void trace_add(struct trace *trace, struct tile tile, bool back);

/* Adds the moves of a straight line from the last tile, if there is one, to an interior tile. */
void trace_go_to(struct trace *trace, const struct grid *grid, struct tile tile);

#endif
