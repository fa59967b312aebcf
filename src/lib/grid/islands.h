/* Finds the connected components of a plane, which are called islands, a run of tiles at a time. */
#pragma once

#include "grid/plane.h"

struct span {
    int16_t first, last; /* columns, both included */
    int island;
};

/* Islands are numbered from 0 in the reading order of their first tiles. */
struct islands {
    int count;
    int *sizes;         /* tiles in each */
    struct span *spans; /* in reading order */
    int *row_starts;    /* a row's spans are from [row] to just before [row + 1] */
};

/* Declares `row` and `name`, and runs a statement for each span in reading order. */
#define ISLANDS_EACH_SPAN(islands, grid, row, name)                                     \
    for (int(row) = 1; (row) < (grid)->height - 1; (row)++)                             \
        for (const struct span *(name) = (islands)->spans + (islands)->row_starts[row]; \
             (name) < (islands)->spans + (islands)->row_starts[(row) + 1]; (name)++)

struct islands islands_find(const struct grid *grid, const struct plane *plane);
void islands_free(struct islands *islands);

/* The same as islands_find(), except that squares which touch at a corner are one island too. */
struct islands islands_find_touching(const struct grid *grid, const struct plane *plane);

/*
 * These two keep up with a change to the plane, which is quicker than finding the islands again.
 * The first forgets each island for which `chosen[island]` is true. The second takes in an interior
 * tile that was not set.
 */
void islands_drop(struct islands *islands, const struct grid *grid, const bool *chosen);
void islands_add_tile(struct islands *islands, const struct grid *grid, struct tile tile);

/* Returns, for each island, its own tile that is nearest to its centroid. The caller frees them. */
struct tile *islands_centres(const struct islands *islands, const struct grid *grid);

/* Clears every island of a plane but the one that has `tile`. */
void islands_keep_one(const struct grid *grid, struct plane *plane, struct tile tile);

/* Sets `marks[island]` to `value` for each island that has one of the tiles. */
void islands_mark(const struct islands *islands, const struct plane *tiles, bool *marks,
                  bool value);

/* Sets or clears, in a plane, the tiles of each island for which `chosen[island]` is true. */
void islands_put(const struct islands *islands, const struct grid *grid, const bool *chosen,
                 struct plane *plane, bool value);

/* Returns the number of the island that holds `tile`, or -1. */
int islands_at(const struct islands *islands, struct tile tile);
