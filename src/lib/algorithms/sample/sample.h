/* The inside of `sample`: the patterns of a drawing, sets of them, and the wave that picks them. */
#pragma once

#include "algorithms/sample/swatch.h"

/*
 * Numbers bit strings of one length, from 0 in the order in which they first appear. Start with a
 * struct that is zeroed but for `words`.
 */
struct interner {
    size_t words; /* in each string */
    int count;
    LIST_OF(uint64_t) strings;
    struct interner_place {
        uint32_t hash;
        int ordinal; /* the string's number plus 1, or 0 if the place is free */
    } * table;
    size_t table_size;
};

void interner_free(struct interner *interner);

/* Returns the number of a string. A new one is copied in, which may move the others. */
int interner_add(struct interner *interner, const uint64_t *string);

static inline const uint64_t *interner_get(const struct interner *interner, int number)
{
    return interner->strings.items + (size_t)number * interner->words;
}

/*
 * The patterns of a swatch are the different windows that occur in it. A window is a tile and all
 * that lie within some moves of it. Two patterns can be neighbours if they agree where they
 * overlap.
 */

enum { MAX_PATTERNS = 4096, MAX_WINDOW_RADIUS = 2 };
enum { MOST_WINDOW_TILES = (2 * MAX_WINDOW_RADIUS + 1) * (2 * MAX_WINDOW_RADIUS + 1) };

/* The kinds of the tiles in a window, or in a part of one. Unused tiles are zero. */
union picture {
    uint8_t kinds[MOST_WINDOW_TILES];
    uint64_t words[(MOST_WINDOW_TILES + 7) / 8];
};

struct pattern {
    union picture picture;
    enum tile_kind kind; /* of its middle tile */
    int weight;          /* how often it occurs */
};

struct patterns {
    int sides, count;
    struct pattern *items;
    int weight; /* of them all */
    int window_size;

    /*
     * By side and pattern, the number of the part that it shares with a neighbour there. The
     * neighbour has the same number on its opposite side. Past the last pattern it is 0, for none.
     */
    uint16_t (*overlaps)[MAX_PATTERNS];
    int overlap_count; /* the highest of those numbers */
};

/*
 * Finds the patterns, with their turned and mirrored forms if `turn`. Returns false if there are
 * more than MAX_PATTERNS. Call patterns_free() afterwards in either case.
 */
bool patterns_find(struct patterns *patterns, const struct swatch *swatch, int radius, bool turn);
void patterns_free(struct patterns *patterns);

/*
 * Wave function collapse: gives each tile a pattern, so that all neighbours agree. Each tile holds
 * the set of patterns that it could still have. In reading order, a tile picks one at random, and
 * whatever that rules out is removed from the tiles around it.
 */

/* A tile is given a kind that it should have if the patterns allow, or else one of these. */
enum { WAVE_ANY_KIND = MAX_KINDS, WAVE_LEFT_OUT };

struct wave_job {
    const struct grid *grid;
    const struct patterns *patterns;
    struct rng rng;
    const struct progress *progress;

    /* On entry a wish for each interior tile, by slot; once solved, the kind of each that is in. */
    uint8_t *kinds;
    int choices; /* once solved, the tiles at which there was more than one pattern to pick from */
};

/* Returns false if it finds no way, or is cancelled. Only the latter is reported to `error`. */
bool wave_solve(struct wave_job *job, struct error *error);
