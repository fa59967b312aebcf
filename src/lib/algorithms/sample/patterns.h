/*
 * The patterns of a swatch are the different windows that occur in it. A window is a tile and all
 * that lie within some moves of it. Two patterns can be neighbours if they agree where they
 * overlap.
 */
#ifndef HEXCAVE_ALGORITHMS_SAMPLE_PATTERNS_H
#define HEXCAVE_ALGORITHMS_SAMPLE_PATTERNS_H

#include "algorithms/sample/swatch.h"

enum { MAX_PATTERNS = 4096, MAX_WINDOW_RADIUS = 2, NO_PATTERN = -1 };
enum { MOST_WINDOW_TILES = (2 * MAX_WINDOW_RADIUS + 1) * (2 * MAX_WINDOW_RADIUS + 1) };

struct pattern {
    enum tile_kind kind; /* of its middle tile */
    int weight;          /* how often it occurs */

    /*
     * The patterns that can be its neighbour on a side form a linked list, which begins at
     * `first[side]` and goes on through each one's `next[side]` until NO_PATTERN. Two such lists
     * are either the same or have no pattern in common.
     */
    int16_t first[MOST_SIDES], next[MOST_SIDES];
};

struct patterns {
    int sides, count;
    struct pattern *items;
    int weight; /* of them all */
    int window_size;
    uint8_t (*windows)[MOST_WINDOW_TILES]; /* by pattern: the kinds of its tiles */
};

/*
 * Finds the patterns, with their turned and mirrored forms if `turn`. Returns false if there are
 * more than MAX_PATTERNS. Call patterns_free() afterwards in either case.
 */
bool patterns_find(struct patterns *patterns, const struct swatch *swatch, int radius, bool turn);
void patterns_free(struct patterns *patterns);

#endif
