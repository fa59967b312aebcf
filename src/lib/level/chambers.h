/*
 * Divides a cave into chambers, with the borders at the necks between them. Chambers depend only on
 * which tiles are wall, so a pool belongs to the chamber that it lies in.
 */
#pragma once

#include "tiles/tile_map.h"

enum { NO_CHAMBER = -1 };

struct chambers {
    LIST_OF(struct tile) centres; /* a tile in the middle of the widest part of each */
    int *labels;                  /* by slot: the chamber's index, or NO_CHAMBER */
};

/* A passage belongs to the nearest chamber along it. With `with_walls`, so does every wall. */
struct chambers chambers_find(const struct grid *grid, const struct tile_map *map, bool with_walls);
void chambers_free(struct chambers *chambers);

/* Returns how many chambers_find() would give, more quickly. */
int chambers_count(const struct grid *grid, const struct tile_map *map);

struct chamber_facts {
    int size;                /* in tiles */
    int distance;            /* the least of its tiles' distances, or -1 if none has one */
    LIST_OF(int) neighbours; /* the chambers that it touches, in order */
};

/*
 * Returns the facts of each chamber, given a distance or -1 for each slot. The caller frees them,
 * and the `items` of their neighbours.
 */
struct chamber_facts *chambers_describe(const struct chambers *chambers, const struct grid *grid,
                                        const int *distances);
