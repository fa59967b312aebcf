/*
 * Steps for breadth-first searches that cross tiles' sides. A search that has stepped onto a tile
 * need only go on straight ahead and to either hand, since it has already seen the other neighbours
 * from the tile before. Those three ways are the step's fan. On hexes this halves the work.
 *
 * A step is one int, which holds the slot that it arrives at and the side that it heads for.
 */
#pragma once

#include "grid/plane.h"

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

enum { FLOOD_CLOSED = -2, FLOOD_UNSEEN = -1, FLOOD_NO_LIMIT = INT32_MAX, FLOOD_NO_GOAL = 0 };

/*
 * A flood is such a search from any tiles and to a limited depth. Resetting it takes time in
 * proportion to what it reached, so one flood can make many small searches on a large map.
 */
struct flood {
    const struct grid *grid;
    int32_t *steps; /* by slot: the steps from the nearest source, or one of the two marks above */
    struct fans fans;
    int *queue; /* a step onto each slot that it has reached, nearest first */
    int count;  /* of those */
    int spread; /* how many of those it has gone on from */
};

/* The flood can enter the tiles of `open`. Set a slot's `steps` to open or close it later. */
struct flood flood_make(const struct grid *grid, const struct plane *open);
void flood_free(struct flood *flood);

/* Adds a source, unless its slot is closed or has been reached. */
void flood_add(struct flood *flood, struct tile source);

/* Goes on until it is `most` steps from the sources, or has reached the slot `goal`. */
void flood_spread(struct flood *flood, int most, int goal);

/* Forgets the search. The slots that it reached get `mark`: FLOOD_UNSEEN, or FLOOD_CLOSED. */
void flood_reset(struct flood *flood, int mark);

/* Returns one of the `count` slots that it has reached, nearest first. */
static inline int flood_slot(const struct flood *flood, int index)
{
    return fan_slot(flood->queue[index]);
}

static inline bool flood_has_reached(const struct flood *flood, struct tile tile)
{
    return flood->steps[grid_slot(flood->grid, tile)] >= 0;
}
