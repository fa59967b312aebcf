/*
 * Breadth-first search by sides, from any tiles and to a limited depth. Resetting it takes time in
 * proportion to what it reached, so one flood can make many small searches on a large map.
 */
#ifndef HEXCAVE_GRID_FLOOD_H
#define HEXCAVE_GRID_FLOOD_H

#include "grid/fan.h"
#include "grid/plane.h"

enum { FLOOD_CLOSED = -2, FLOOD_UNSEEN = -1, FLOOD_NO_LIMIT = INT32_MAX, FLOOD_NO_GOAL = 0 };

struct flood {
    const struct grid *grid;
    int32_t *steps; /* by slot: the steps from the nearest source, or one of the two marks above */
    struct fans fans;
    int *queue; /* a step of grid/fan.h onto each slot that it has reached, nearest first */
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

#endif
