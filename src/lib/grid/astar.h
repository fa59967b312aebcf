/*
 * The textbook A*, which expands one tile at a time so that it can be watched. Routes are found by
 * the much faster route.h instead, with the same costs.
 */
#pragma once

#include "grid/route.h"

/* An entry of the open set. A tile has several if its cost was lowered while it waited. */
struct astar_entry {
    uint32_t f, h;
    int slot;
};

struct astar {
    struct grid grid;
    struct plane floor;
    struct tile from, goal;
    struct plane open, closed; /* the tiles that wait to be expanded, and those that have been */
    int open_count, closed_count;
    struct tile current;              /* the tile that was last expanded, or NO_TILE */
    uint32_t *costs;                  /* g, by slot; only for the open and the closed tiles */
    uint8_t *came_by;                 /* the direction of the move that gave each its cost */
    LIST_OF(struct astar_entry) heap; /* a binary heap, with the next to be expanded first */
};

/* Starts a search between two interior tiles, with only `from` open. It takes over `floor`. */
struct astar astar_start(const struct grid *grid, struct plane floor, struct tile from,
                         struct tile goal);
void astar_free(struct astar *astar); /* accepts a zeroed struct too */

/* Expands the open tile with the least f. Returns false if the search has ended. */
bool astar_expand(struct astar *astar);

static inline bool astar_has_arrived(const struct astar *astar)
{
    return tile_same(astar->current, astar->goal);
}

/* Returns g: the cost of the best way to a tile that is known so far, or UNREACHED. */
uint32_t astar_cost(const struct astar *astar, struct tile tile);

/* Returns h: the cost from a tile to the goal if there were no walls. */
uint32_t astar_estimate(const struct astar *astar, struct tile tile);

/* Sets the tiles of the best way from the start to `current`, and returns how many moves it has. */
int astar_put_way(const struct astar *astar, struct plane *way);
