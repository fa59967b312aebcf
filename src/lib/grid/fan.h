/*
 * Steps for breadth-first searches that cross tiles' sides. A search that has stepped onto a tile
 * need only go on straight ahead and to either hand, since it has already seen the other neighbours
 * from the tile before. Those three ways are the step's fan. On hexes this halves the work.
 *
 * A step is one int, which holds the slot that it arrives at and the side that it heads for.
 */
#ifndef HEXCAVE_GRID_FAN_H
#define HEXCAVE_GRID_FAN_H

#include "grid/grid.h"

enum { FAN_WAYS = 3, FAN_SIDE_BITS = 3 };

/* A fan depends only on a step's lowest bits, which are its side and whether its slot is odd. */
enum { FAN_KINDS = 2 << FAN_SIDE_BITS };

struct fans {
    struct {
        int onward[FAN_WAYS]; /* from the step to those of its fan, in the order of their sides */
        int back;             /* from its slot to the one that it came from */
    } of[FAN_KINDS];
    int pitch;     /* the grid's */
    int starts[2]; /* two sides whose fans together have every side, in order */
};

struct fans fans_make(const struct grid *grid);

static inline int fan_slot(int step)
{
    return step >> FAN_SIDE_BITS;
}

/* A search starts from a slot with two steps, for which `half` is 0 and 1. */
static inline int fan_start(const struct fans *fans, int slot, int half)
{
    return slot << FAN_SIDE_BITS | fans->starts[half];
}

/* Returns one of the steps that go on from `step`. */
static inline int fan_onward(const struct fans *fans, int step, int way)
{
    return step + fans->of[step & (FAN_KINDS - 1)].onward[way];
}

/* Returns the slot that a step came from. */
static inline int fan_origin(const struct fans *fans, int step)
{
    return fan_slot(step) + fans->of[step & (FAN_KINDS - 1)].back;
}

/* Calls grid_prefetch_around() for a step that lies some way on in a queue. */
PREFETCHES static inline void fan_prefetch(const struct fans *fans, const int *queue,
                                           const int *end, const void *array, size_t size)
{
    enum { AHEAD = 48 };
    if (end - queue > AHEAD)
        grid_prefetch_around(fans->pitch, fan_slot(queue[AHEAD]), array, size);
}

/*
 * Goes on from `count` steps to those slots for which `unseen` is 1, and makes it 0 for them. The
 * steps onto them are written to `next`, which needs room for one more. Returns how many they are.
 */
size_t fans_spread(const struct fans *fans, const int *steps, size_t count, uint8_t *unseen,
                   int *next);

#endif
